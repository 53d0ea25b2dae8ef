"""The words that reviewers write beside a pair."""

from typing import Literal

from taxoweave_shared.errors import InvalidInput

Verdict = Literal["accept", "reject", "unsure", "no match"]

_SPELLINGS: dict[Verdict, tuple[str, ...]] = {
    "accept": ("accept", "accepted", "a", "yes", "y", "ok", "true", "1", "valid"),
    "reject": ("reject", "rejected", "r", "no", "n", "false", "0"),
    "unsure": ("unsure", "u", "maybe", "?"),
    "no match": ("no match", "not valid", "invalid", "none"),
}
_VERDICTS = {word: verdict for verdict, words in _SPELLINGS.items() for word in words}


def read_verdict(text: str) -> Verdict:
    word = " ".join(text.lower().replace("_", " ").replace("-", " ").split())
    if word not in _VERDICTS:
        raise InvalidInput(f"the verdict {text!r} is not accept, reject, unsure or no match")
    return _VERDICTS[word]
