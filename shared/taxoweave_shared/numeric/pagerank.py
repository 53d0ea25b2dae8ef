"""Personalized PageRank over a taxonomy's parent and related links.

Mass is pushed out from the seed only while a concept holds enough of it (Andersen, Chung and
Lang, 2006). So a walk's time depends on its tolerance, and not on the size of the taxonomy.
"""

from collections.abc import Sequence

import numba
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from taxoweave_shared.model.taxonomy import Taxonomy

Ints = NDArray[np.int32]
RESTART = 0.15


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
    """A row for each seed: the `top` concepts that its walk visits most, and their shares.

    A share is too low by at most `tolerance` for each of the concept's links. Where a walk reaches
    fewer concepts, its row ends in -1 and 0.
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
    settled, waiting = np.zeros(size), np.zeros(size)
    reached, queue = np.empty(size, np.int32), np.empty(size + 1, np.int32)
    for row, seed in enumerate(seeds):
        waiting[seed], reached[0], queue[0] = 1.0, seed, seed
        count, head, tail = 1, 0, 1
        while head != tail:
            node, head = queue[head], head + 1 if head < size else 0
            mass, waiting[node] = waiting[node], 0.0
            settled[node] += RESTART * mass
            each = (1 - RESTART) * mass / max(starts[node + 1] - starts[node], 1)
            for link in range(starts[node], starts[node + 1]):
                other = others[link]
                before, enough = waiting[other], tolerance * (starts[other + 1] - starts[other])
                if before == 0 and settled[other] == 0:
                    reached[count], count = other, count + 1
                waiting[other] = before + each
                if before < enough <= before + each:
                    queue[tail], tail = other, tail + 1 if tail < size else 0
        visited = reached[:count]
        # What still waits would settle this much at once, which orders the walk's frontier.
        values = settled[visited] + RESTART * waiting[visited]
        for rank, at in enumerate(np.argsort(-values, kind="mergesort")[: concepts.shape[1]]):
            concepts[row, rank], shares[row, rank] = visited[at], values[at]
        settled[visited], waiting[visited] = 0.0, 0.0
