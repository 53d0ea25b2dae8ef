"""A word model, whatever trained it: its vectors, and how it gives one to any text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from taxoweave_shared.numeric.neighbours import Index
from taxoweave_shared.numeric.vectors import Matrix, VectorTable, unit
from taxoweave_shared.platform.store.arrays import load_arrays, save_arrays
from taxoweave_shared.platform.store.artifacts import Store
from taxoweave_shared.text.tokens import fold, phrase, words


@dataclass(frozen=True)
class Subwords:
    """fastText's hashed character n-grams."""

    min_n: int
    max_n: int
    buckets: Matrix

    def ngrams(self, word: str) -> Matrix:
        from gensim.models.fasttext import ft_ngram_hashes

        return np.asarray(
            self.buckets[ft_ngram_hashes(word, self.min_n, self.max_n, len(self.buckets))]
        )


@dataclass(frozen=True)
class Model:
    words: list[str]
    counts: NDArray[np.int64]
    """Zero where the model's file did not say."""
    vectors: Matrix
    subwords: Subwords | None = None
    index: Index | None = None

    @classmethod
    def given(cls, vectors: dict[str, list[float]]) -> "Model":
        matrix = np.array(list(vectors.values()), np.float32)
        return cls(list(vectors), np.ones(len(vectors), np.int64), matrix)

    @cached_property
    def table(self) -> VectorTable:
        """The vocabulary, with vectors of unit length."""
        return VectorTable(self.words, unit(self.vectors))

    def find(self, text: str) -> int | None:
        """A text's row in the vocabulary: as spelt, as training would spell it, or in any case."""
        row = self.table.row
        found = row[text] if text in row else row.get(phrase(text))
        return self._folded.get(fold(text)) if found is None and self._folded else found

    @cached_property
    def _folded(self) -> dict[str, int]:
        """Imported keys such as `New_York`. Of several spellings, the first is the usual one."""
        folded: dict[str, int] = {}
        for row, word in enumerate(self.words):
            if " " in word or word != word.lower():
                folded.setdefault(fold(word), row)
        return folded

    def embed(self, texts: Sequence[str]) -> Matrix:
        """A text's own vector if it has one, else the mean of its words', else zero."""
        word_vector = lru_cache(maxsize=None)(self._word_vector)
        matrix = np.zeros((len(texts), self.vectors.shape[1]), np.float32)
        for vector, text in zip(matrix, texts, strict=True):
            if (row := self.find(text)) is not None:
                vector += self.vectors[row]
            else:
                vector += sum(map(word_vector, words(text)))
        return unit(matrix)

    def _word_vector(self, word: str) -> Matrix:
        if (row := self.table.row.get(word, self._folded.get(word))) is not None:
            return np.asarray(self.table.matrix[row])
        if self.subwords:
            return unit(self.subwords.ngrams(word).sum(axis=0))
        return np.zeros(self.vectors.shape[1], np.float32)


class _Header(Struct):
    words: list[str]
    ngram_lengths: tuple[int, int] | None = None
    search_effort: tuple[int, int] | None = None


def save_model(store: Store, model: Model) -> str:
    header = _Header(model.words)
    arrays: dict[str, NDArray[Any]] = {"counts": model.counts, "vectors": model.vectors}
    if subwords := model.subwords:
        header.ngram_lengths = subwords.min_n, subwords.max_n
        arrays["buckets"] = subwords.buckets
    if index := model.index:
        header.search_effort = index.probes, index.candidates
        arrays["index"] = index.codes
    return save_arrays(store, "model", header, arrays)


@lru_cache(maxsize=2)
def load_model(store: Store, artifact: str) -> Model:
    header, arrays = load_arrays(store, "model", artifact, _Header)
    subwords = header.ngram_lengths and Subwords(*header.ngram_lengths, arrays["buckets"])
    index = header.search_effort and Index(arrays["index"], *header.search_effort)
    return Model(header.words, arrays["counts"], arrays["vectors"], subwords, index)
