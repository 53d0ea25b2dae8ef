"""Texts as TF-IDF vectors of character n-grams, which need no stemmer and so suit any language."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np
import regex

from taxoweave_alignment.fused.kernels import Array
from taxoweave_alignment.fused.matrices import Sparse, incidence, unit_rows, with_values
from taxoweave_shared.text.tokens import words

# Terms are hashed to columns, so the two sides need no common vocabulary.
COLUMNS = 1 << 18
_ACCENT = regex.compile(r"[\u0300-\u036f]")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]")


def short_grams(word: str) -> list[str]:
    """For labels, where a typo or a compound must still match."""
    return [*_grams(word, 3), f" {word} "]


def long_grams(word: str) -> list[str]:
    """For running text, where short n-grams are everywhere."""
    return _grams(word, 5)


def _grams(word: str, size: int) -> list[str]:
    if not word.isascii() and _UNSPACED.search(word):
        size = 2
    padded = f" {word} "
    return [padded[at : at + size] for at in range(max(1, len(padded) - size + 1))]


class Words:
    """How often each word occurs in each text."""

    def __init__(self, texts: Iterable[str], numbers: bool = True) -> None:
        column: dict[str, int] = {}
        rows = [[column.setdefault(word, len(column)) for word in words(text)] for text in texts]
        self._counts = incidence(rows, len(column))
        self._words = [_plain(word) if numbers or not word.isdigit() else "" for word in column]

    def terms(self, cut: Callable[[str], Sequence[str]]) -> Sparse:
        """How often each term occurs in each text. A word is cut into terms only once."""
        hashed = [
            [crc32(term.encode()) % COLUMNS for term in cut(word)] if word else []
            for word in self._words
        ]
        return self._counts @ incidence(hashed, COLUMNS)


def _plain(word: str) -> str:
    if word.isascii():
        return word
    return unicodedata.normalize(
        "NFC", _ACCENT.sub("", unicodedata.normalize("NFD", word.casefold()))
    )


@dataclass(frozen=True)
class Frequencies:
    """In how many concepts each term occurs."""

    counts: Array
    concepts: int

    @staticmethod
    def of(terms: Sparse) -> "Frequencies":
        return Frequencies(np.bincount(terms.indices, minlength=COLUMNS), terms.shape[0])

    def __add__(self, other: "Frequencies") -> "Frequencies":
        return Frequencies(self.counts + other.counts, self.concepts + other.concepts)

    def weigh(self, terms: Sparse) -> Sparse:
        """Rows of unit length, in which a repeated term counts less than twice."""
        rarity = np.log((self.concepts + 10) / (self.counts[terms.indices] + 1), dtype=np.float32)
        return unit_rows(with_values(terms, np.log1p(terms.data) * rarity))
