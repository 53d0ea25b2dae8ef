"""A short list of targets for each source, at a cost that hardly grows with the target's size."""

from collections.abc import Callable

import numpy as np

from taxoweave_alignment.fused.kernels import Array
from taxoweave_alignment.fused.matrices import (
    Sparse,
    heaviest,
    identity,
    pruned_product,
    scatter,
    top_of_product,
    with_values,
)
from taxoweave_alignment.fused.parameters import DEFAULT_PARAMETERS
from taxoweave_alignment.fused.profiles import Profile
from taxoweave_shared.numeric import neighbours
from taxoweave_shared.numeric.sparse import incidence
from taxoweave_shared.text.tokens import fold

Search = Callable[[Sparse | Array], tuple[Array, Array]]


class Index:
    """A target's profile, with the means to search it."""

    def __init__(self, target: Profile) -> None:
        self.target = target
        offered = target.hierarchy.offered
        self._of_concept = identity(len(target))[offered]
        self._only_offered = self._of_concept.T.tocsr() @ self._of_concept
        self._of_label = (target.label_bags[offered].T @ self._of_concept).tocsr()
        self._of_word: dict[str, list[int]] = {}
        for row, label in enumerate(target.labels):
            self._of_word.setdefault(fold(label), []).append(row)
        self._searches = {
            space: [
                searcher(rows) for rows in (views.labels, views.text[offered], views.path[offered])
            ]
            for space, views in target.spaces.items()
        }

    def candidates(self, source: Profile, count: int, hints: Sparse | None = None) -> Array:
        """Return the positions of `count` targets for each `source` concept, by rank fusion.

        `hints` are further votes, with a row for each source and a column for each target.
        """
        votes = self._same_label(source) @ self._of_label
        for space, (labels, texts, paths) in self._searches.items():
            views = source.spaces[space]
            votes += (
                _reciprocal_ranks(*labels(views.names), len(self.target.labels)) @ self._of_label
            )
            for search, queries in ((texts, views.text), (paths, views.path)):
                votes += (
                    _reciprocal_ranks(*search(queries), self._of_concept.shape[0])
                    @ self._of_concept
                )
        if hints is not None:
            votes += hints
        # A concept with no counterpart belongs with its ancestors', or above its near misses.
        best = pruned_product(
            votes, self.target.hierarchy.itself, DEFAULT_PARAMETERS.propagated_candidates
        )
        votes += source.hierarchy.above @ best + best @ self.target.hierarchy.above
        # The faintest of votes fills the list of a source that resembles nothing.
        filler = np.tile(self.target.hierarchy.offered[:count], (len(source), 1))
        votes += scatter(filler, np.full(filler.shape, 1e-6), len(self.target))
        return top_of_product(votes, self._only_offered, filler.shape[1])[0]

    def _same_label(self, source: Profile) -> Sparse:
        rows = [
            self._of_word.get(fold(label), [])[: DEFAULT_PARAMETERS.hits] for label in source.labels
        ]
        return source.label_bags @ incidence(rows, len(self.target.labels))


def _reciprocal_ranks(hits: Array, scores: Array, width: int) -> Sparse:
    ranks = np.arange(hits.shape[1]) + DEFAULT_PARAMETERS.fusion_offset
    return scatter(np.maximum(hits, 0), (scores > 0) / ranks, width)


def searcher(rows: Sparse | Array) -> Search:
    """From queries to the nearest rows and their cosines. A place left empty scores 0 or less."""
    if not isinstance(rows, np.ndarray):
        return _sparse_search(rows)
    search = neighbours.searcher(rows, DEFAULT_PARAMETERS.hits)
    return lambda queries: search(queries)[::-1]


def _sparse_search(rows: Sparse) -> Search:
    """An inverted index that keeps each term's heaviest rows, read for a query's heaviest terms."""
    postings = heaviest(rows.T.tocsr(), DEFAULT_PARAMETERS.postings)
    lengths = np.diff(postings.indptr)
    present = with_values(identity(len(lengths)), lengths > 0)
    return lambda queries: top_of_product(
        pruned_product(queries, present, DEFAULT_PARAMETERS.query_terms),
        postings,
        DEFAULT_PARAMETERS.hits,
    )
