"""A corpus's function words and inflections."""

import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

from msgspec import Struct

from taxoweave_shared.text.tokens import words

_STEM_LETTERS = 3
_LEAST_SHARE = 0.01
"""A language whose function words are rarer than this is not the text's language."""


class Language(Struct, frozen=True):
    conjunctions: tuple[str, ...] = ()
    links: tuple[str, ...] = ()
    """Function words that may stand inside a term."""
    others: tuple[str, ...] = ()
    endings: tuple[tuple[str, str], ...] = ()

    @property
    def stop_words(self) -> frozenset[str]:
        return frozenset((*self.conjunctions, *self.links, *self.others))

    def stem(self, word: str) -> str:
        """What a word shares with its forms of another case, accent, number or gender."""
        word = _unaccented(word.lower())
        for ending, base in self.endings:
            if word.endswith(ending) and len(word) - len(ending) + len(base) >= _STEM_LETTERS:
                return word.removesuffix(ending) + base
        return word


def language_of(counts: Mapping[str, int]) -> Language | None:
    """The language whose function words are commonest among these lower-case words."""

    def share(language: Language) -> float:
        return sum(counts.get(word, 0) for word in language.stop_words) / total

    total = sum(counts.values()) or 1
    best = max(languages().values(), key=share)
    return best if share(best) >= _LEAST_SHARE else None


def language_of_texts(texts: Iterable[str]) -> Language:
    """Bare labels may have no function word at all. English plurals are then the best guess."""
    counts = Counter(word for text in texts for word in words(text))
    return language_of(counts) or languages()["en"]


@cache
def languages() -> dict[str, Language]:
    table = tomllib.loads(files(__package__).joinpath("languages.toml").read_text("utf-8"))
    return {
        code: Language(
            tuple(entry["conjunctions"].split()),
            tuple(entry["links"].split()),
            tuple(entry["others"].split()),
            tuple((ending, base) for ending, base in entry["endings"]),
        )
        for code, entry in table.items()
    }


def _unaccented(word: str) -> str:
    if word.isascii():
        return word
    letters = unicodedata.normalize("NFKD", word)
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
