"""Retrieval: the best model is the one in which a label finds its concept's relatives first.

These are its parents, children and siblings. Aligning and enriching use only the top of a list of
neighbours, and so does this. Synonyms are ignored, since a model trained on the taxonomy has seen
them side by side. Only in a flat list, which has no relatives, are they what a label must find.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.numeric.vectors import VectorTable
from taxoweave_shared.text.tokens import fold

# Set by inspection. A short trial has fewer queries, or rating it would outlast training it.
QUERIES, TRIAL_QUERIES, LABELS = 2000, 500, 20_000
TIE = 0.01
"""About a score's standard error. Within it a model with n-grams is preferred, since it also has
vectors for word forms that it never saw, which retrieving labels cannot reward."""
_BLOCK = 256


@dataclass(frozen=True)
class Query:
    label: int
    relevant: NDArray[np.int32]
    ignored: NDArray[np.int32]


@dataclass(frozen=True)
class RetrievalTask:
    labels: list[str]
    queries: list[Query]

    @classmethod
    def of(cls, taxonomy: Taxonomy) -> "RetrievalTask":
        """Return the same queries for every model, on whole families from all over `taxonomy`."""
        random = np.random.default_rng(0)
        rows: dict[str, int] = {}
        labels: list[str] = []
        own: dict[int, list[int]] = {}
        for at in _by_family(taxonomy, random):
            if len(labels) >= LABELS:
                break
            for label in taxonomy[at].labels:
                if (row := rows.setdefault(fold(label.text), len(labels))) == len(labels):
                    labels.append(label.text)
                own.setdefault(at, []).append(row)
        senses: list[list[int]] = [[] for _ in labels]
        for at, found in own.items():
            for row in found:
                senses[row].append(at)
        flat = not any(taxonomy.parents)

        def query(row: int) -> Query:
            synonyms = {each for at in senses[row] for each in own[at]}
            relatives = {
                each
                for at in senses[row]
                for k in _relatives(taxonomy, at)
                for each in own.get(k, ())
            }
            relevant, ignored = (
                (synonyms - {row}, {row}) if flat else (relatives - synonyms, synonyms)
            )
            return Query(row, np.fromiter(relevant, np.int32), np.fromiter(ignored, np.int32))

        queries = map(query, random.permutation(len(labels)).tolist())
        return cls(labels, list(islice((each for each in queries if each.relevant.size), QUERIES)))

    def score(self, vectors: VectorTable, most: int = QUERIES) -> float | None:
        """Return the mean reciprocal rank of `vectors` on `most` queries. Ties count as lost.

        >>> query = Query(0, relevant=np.int32([1]), ignored=np.int32([0]))
        >>> task = RetrievalTask(["cook", "chef", "pilot"], [query])
        >>> task.score(VectorTable.given({"cook": [1, 0], "chef": [0, 1], "pilot": [1, 1]}))
        0.5
        """
        matrix = vectors.of(self.labels)
        known = np.asarray(matrix.any(axis=1))
        queries, total = self.queries[:most], 0.0
        for start in range(0, len(queries), _BLOCK):
            block = queries[start : start + _BLOCK]
            similar = matrix[[each.label for each in block]] @ matrix.T
            similar[:, ~known] = -np.inf
            for query, cosines in zip(block, similar, strict=True):
                best = cosines[query.relevant].max()
                if known[query.label] and best > -np.inf:
                    cosines[query.relevant] = cosines[query.ignored] = -np.inf
                    total += 1 / (1 + np.count_nonzero(cosines >= best))
        return float(total) / len(queries) if queries else None


def _by_family(taxonomy: Taxonomy, random: np.random.Generator) -> Iterable[int]:
    """Every concept once, each parent beside its children."""
    families = ((at, *taxonomy.children[at]) for at in random.permutation(len(taxonomy)).tolist())
    # Leaves come last: by themselves they would have no relatives.
    return dict.fromkeys(chain.from_iterable(sorted(families, key=lambda family: len(family) == 1)))


def _relatives(taxonomy: Taxonomy, at: int) -> Iterable[int]:
    parents = taxonomy.parents[at]
    return chain(parents, taxonomy.children[at], *(taxonomy.children[each] for each in parents))
