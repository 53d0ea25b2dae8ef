"""Texts as counts over a vocabulary, with a model's vector for each of its entries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from taxoweave_embeddings.models import Model
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.numeric.sparse import incidence
from taxoweave_shared.numeric.vectors import Matrix, unit
from taxoweave_shared.text.languages import language_of_texts
from taxoweave_shared.text.tokens import words

_LANGUAGE_SAMPLE = 2000


@dataclass(frozen=True)
class Bags:
    counts: csr_array
    """A row for each bag, and a column for each entry."""
    entries: list[str]
    vectors: Matrix
    """Zero for an entry that the model does not know."""

    @classmethod
    def of(cls, bags: Iterable[Iterable[str]], model: Model) -> Self:
        numbers: dict[str, int] = {}
        rows = [[numbers.setdefault(entry, len(numbers)) for entry in bag] for bag in bags]
        counts = incidence(rows, len(numbers))
        counts.sum_duplicates()
        return cls(counts, list(numbers), model.embed(list(numbers)))

    @classmethod
    def of_labels(cls, taxonomy: Taxonomy, model: Model) -> Self:
        return cls.of(([label.text for label in concept.labels] for concept in taxonomy), model)

    @classmethod
    def of_texts(cls, texts: Sequence[str], model: Model, without: Sequence[str] = ()) -> Self:
        """The texts' content words, less those of each one's entry in `without`."""
        language = language_of_texts(texts[:: 1 + len(texts) // _LANGUAGE_SAMPLE])
        stop_words, stem = language.stop_words, language.stem

        def content(at: int) -> list[str]:
            own = set(map(stem, words(without[at]))) if without else ()
            return [w for w in words(texts[at]) if w not in stop_words and stem(w) not in own]

        return cls.of(map(content, range(len(texts))), model)

    def centroids(self) -> Matrix:
        return unit(self.counts @ self.vectors)

    def by_rank(self, scores: csr_array, weights: Matrix) -> Matrix:
        """For each row of scores, its best known entries' vectors, summed with falling weights."""
        cells = scores.tocoo()
        known = np.asarray(self.vectors.any(axis=1))[cells.col]
        rows, columns, values = cells.row[known], cells.col[known], cells.data[known]
        order = np.lexsort((columns, -values, rows))
        rows, columns = rows[order], columns[order]
        ranks = np.arange(len(rows)) - np.searchsorted(rows, rows)
        best = ranks < len(weights)
        weighted = csr_array((weights[ranks[best]], (rows[best], columns[best])), scores.shape)
        return np.asarray(weighted @ self.vectors)


def context_vectors(model: Model, uses: Sequence[tuple[str, str]]) -> Matrix:
    """For each word and a text, the mean of the text's other content words."""
    return Bags.of_texts([text for _, text in uses], model, [word for word, _ in uses]).centroids()
