"""Personalized PageRank over a taxonomy's parent and related links.

Mass is pushed out from the seed only while a concept holds threshold of it (Andersen, Chung and
Lang, 2006). So a walk's time depends on its tolerance, and not on the size of the taxonomy.
"""

from collections.abc import Sequence

import numba
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from taxoweave_shared.model.taxonomy import Taxonomy

Ints = NDArray[np.int32]
RESTART = 0.15  # One less the usual damping factor (Brin and Page, 1998).


def link_graph(taxonomy: Taxonomy, related: bool = True) -> csr_array:
    """1 where two concepts are linked, in either direction. Rows and columns are positions."""
    position = taxonomy.position
    links = [
        (at, position[other])
        for at, concept in enumerate(taxonomy)
        for other in (*concept.parents, *(concept.related if related else ()))
        if other in position and other != concept.id
    ]
    ends = np.array(links, np.int32).reshape(-1, 2).T
    graph = coo_array((np.ones(len(links), np.float32), ends), shape=(len(taxonomy),) * 2)
    return (graph + graph.T).tocsr().sign()


def personalized(
    graph: csr_array, seeds: Sequence[int] | Ints, top: int, tolerance: float
) -> tuple[Ints, NDArray[np.float32]]:
    """Return a row for each of `seeds`: the `top` nodes of `graph` by PageRank, and their scores.

    A score is too low by at most `tolerance` for each link of its node. Short rows end in -1 and 0.

    >>> chain = csr_array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])
    >>> personalized(chain, [0], top=3, tolerance=1e-6)[0].tolist()
    [[1, 0, 2]]
    """
    starts, others = np.asarray(graph.indptr, np.int32), np.asarray(graph.indices, np.int32)
    top = min(top, graph.shape[0])
    concepts = np.full((len(seeds), top), -1, np.int32)
    shares = np.zeros((len(seeds), top), np.float32)
    _walk(starts, others, np.asarray(seeds, np.int32), tolerance, concepts, shares)
    return concepts, shares


@numba.njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def _walk(
    starts: Ints,
    others: Ints,
    seeds: Ints,
    tolerance: float,
    concepts: Ints,
    shares: NDArray[np.float32],
) -> None:
    size = len(starts) - 1
    estimate, residual = np.zeros(size), np.zeros(size)
    reached, queue = np.empty(size, np.int32), np.empty(size + 1, np.int32)
    for row, seed in enumerate(seeds):
        residual[seed], reached[0], queue[0] = 1.0, seed, seed
        count, head, tail = 1, 0, 1
        while head != tail:
            node, head = queue[head], head + 1 if head < size else 0
            mass, residual[node] = residual[node], 0.0
            estimate[node] += RESTART * mass
            each = (1 - RESTART) * mass / max(starts[node + 1] - starts[node], 1)
            for link in range(starts[node], starts[node + 1]):
                other = others[link]
                before, threshold = residual[other], tolerance * (starts[other + 1] - starts[other])
                if before == 0 and estimate[other] == 0:
                    reached[count], count = other, count + 1
                residual[other] = before + each
                if before < threshold <= before + each:
                    queue[tail], tail = other, tail + 1 if tail < size else 0
        visited = reached[:count]
        # One more push would add this much, which orders the walk's frontier.
        values = estimate[visited] + RESTART * residual[visited]
        for rank, at in enumerate(np.argsort(-values, kind="mergesort")[: concepts.shape[1]]):
            concepts[row, rank], shares[row, rank] = visited[at], values[at]
        estimate[visited], residual[visited] = 0.0, 0.0
