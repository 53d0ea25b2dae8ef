"""Texts as TF-IDF vectors of character n-grams."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from taxoweave_alignment.fused.kernels import Array
from taxoweave_alignment.fused.matrices import Sparse, unit_rows, with_values
from taxoweave_alignment.fused.parameters import DEFAULT_PARAMETERS
from taxoweave_shared.numeric.ngrams import BagsOfWords, ngrams
from taxoweave_shared.text.tokens import plain

# Terms are hashed to columns, so the two sides need no common vocabulary.
COLUMNS = 1 << 18


def short_grams(word: str) -> list[str]:
    """For labels, where a typo or a compound must still match."""
    return [*ngrams(word, 3), f" {word} "]


def long_grams(word: str) -> list[str]:
    """For running text, where short n-grams are everywhere."""
    return ngrams(word, 5)


def bags_of_words(texts: Iterable[str], numbers: bool = True) -> BagsOfWords:
    """Return the words of `texts` without their accents, and without numerals unless `numbers`."""
    return BagsOfWords(texts, lambda word: plain(word) if numbers or not word.isdigit() else "")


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

    def tf_idf(self, terms: Sparse) -> Sparse:
        """Return the counts `terms` as TF-IDF rows of unit length, with a logarithmic TF."""
        concepts = self.concepts + DEFAULT_PARAMETERS.idf_pseudo_count
        idf = np.log(concepts / (self.counts[terms.indices] + 1), dtype=np.float32)
        return unit_rows(with_values(terms, np.log1p(terms.data) * idf))
