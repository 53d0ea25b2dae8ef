"""The words that reviewers write beside a pair."""

from collections.abc import Iterable
from typing import Literal

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.text.tokens import fold

Verdict = Literal["accept", "reject", "unsure", "no match"]

_SPELLINGS: dict[Verdict, str] = {
    "accept": "accept, accepted, approved, correct, valid, a, yes, y, ok, true, 1",
    "reject": "reject, rejected, incorrect, wrong, r, no, n, false, 0",
    "unsure": "unsure, u, maybe, ?",
    "no match": "no match, not valid, invalid, none",
}
_TELLING = ("accept", "approved", "reject", "incorrect", "wrong")
_VERDICTS = {word: verdict for verdict, words in _SPELLINGS.items() for word in words.split(", ")}


def are_verdicts(texts: Iterable[str]) -> bool:
    """Yes and no alone may answer any question, such as whether a match is partial."""
    found = set(map(_word, filter(None, texts)))
    return found <= _VERDICTS.keys() and any(word.startswith(_TELLING) for word in found)


def read_verdict(text: str) -> Verdict:
    if (word := _word(text)) not in _VERDICTS:
        raise InvalidInput(f"the verdict {text!r} is not accept, reject, unsure or no match")
    return _VERDICTS[word]


def _word(text: str) -> str:
    return fold(text.replace("-", " "))
