"""Texts as vectors of hashed character n-grams, which need no stemmer and so suit any language."""

from collections.abc import Callable, Iterable
from zlib import crc32

import numpy as np
import regex
from scipy.sparse import csr_array

from taxoweave_shared.numeric.sparse import incidence
from taxoweave_shared.numeric.vectors import VectorTable, unit
from taxoweave_shared.text.tokens import words

_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]")


def ngrams(word: str, size: int) -> list[str]:
    """Return the n-grams of `size` characters of a padded `word`, or bigrams in East Asian scripts.

    >>> ngrams("cook", 3)
    [' co', 'coo', 'ook', 'ok ']
    """
    if not word.isascii() and _UNSPACED.search(word):
        size = 2
    padded = f" {word} "
    return [padded[at : at + size] for at in range(max(1, len(padded) - size + 1))]


class BagsOfWords:
    """How often each word occurs in each of `texts`, so that a word is cut into n-grams once.

    `normalise` gives the form of a word that is cut, or an empty string to leave the word out.
    """

    def __init__(self, texts: Iterable[str], normalise: Callable[[str], str] = str) -> None:
        column: dict[str, int] = {}
        rows = [[column.setdefault(word, len(column)) for word in words(text)] for text in texts]
        self._counts = incidence(rows, len(column))
        self._words = [normalise(word) for word in column]

    def hashed(self, analyser: Callable[[str], Iterable[str]], columns: int) -> csr_array:
        """Return each text's counts of the n-grams that `analyser` gives, hashed to `columns`."""
        hashes = [
            [crc32(gram.encode()) % columns for gram in analyser(word)] if word else []
            for word in self._words
        ]
        return self._counts @ incidence(hashes, columns)


def spelling_vectors(texts: Iterable[str], dimensions: int = 512) -> VectorTable:
    """Return a dense unit vector of 3-grams and 4-grams for each text, in place of an encoder's.

    >>> cook, cooks, pilot = spelling_vectors(["cook", "Cooks", "pilot"]).matrix
    >>> round(float(cook @ cooks), 1), round(float(cook @ pilot), 1)
    (0.6, 0.0)
    """
    distinct = list(dict.fromkeys(texts))
    counts = BagsOfWords(distinct).hashed(lambda w: ngrams(w, 3) + ngrams(w, 4), 2 * dimensions)
    # Half the n-grams count negatively, so that collisions cancel out (Weinberger et al., 2009).
    signed = counts[:, :dimensions] - counts[:, dimensions:]
    return VectorTable(distinct, unit(np.asarray(signed.toarray())))
