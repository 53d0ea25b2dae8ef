"""ADW (Pilehvar, Jurgens and Navigli, 2013): PageRank signatures, compared by Weighted Overlap."""

from collections.abc import Iterator

import numpy as np

from taxoweave_shared.numeric.pagerank import personalized
from taxoweave_similarity.index import SimilarityIndex
from taxoweave_similarity.kernels import Floats, Ints, Lists, Longs, compiled
from taxoweave_similarity.measures.parameters import DEFAULT_PARAMETERS
from taxoweave_similarity.terms import Terms

_SIGNATURES_AT_ONCE = 25_000


def adw(index: SimilarityIndex, terms: Terms, pairs: Ints) -> Floats:
    """The overlap of the two senses that align best."""
    starts, nodes = terms.senses
    scores = np.empty(len(pairs))
    for batch, used in _batches(terms.senses, pairs, np.arange(len(pairs))):
        seeds, rows = np.unique(nodes[used], return_inverse=True)
        senses = Lists(starts, np.zeros_like(nodes))
        senses.items[used] = rows
        scores[batch] = _best_overlaps(signatures(index, seeds), len(index), senses, pairs[batch])
    return scores


def signatures(index: SimilarityIndex, nodes: Ints) -> Ints:
    """For each node, those that a walk from it visits most, in order and padded with -1."""
    length, tolerance = DEFAULT_PARAMETERS.signature_length, DEFAULT_PARAMETERS.pagerank_tolerance
    return personalized(index.links, nodes, length, tolerance)[0]


def _batches(senses: Lists, pairs: Ints, batch: Longs) -> Iterator[tuple[Longs, Longs]]:
    """Pairs whose signatures fit in memory together, with the places of their terms' senses."""
    wanted = np.zeros(len(senses.starts) - 1, bool)
    wanted[pairs[batch]] = True
    used = np.flatnonzero(np.repeat(wanted, np.diff(senses.starts)))
    if len(batch) < 2 or len(np.unique(senses.items[used])) <= _SIGNATURES_AT_ONCE:
        yield batch, used
    else:
        for half in np.array_split(batch, 2):
            yield from _batches(senses, pairs, half)


@compiled
def _best_overlaps(signatures: Ints, size: int, senses: Lists, pairs: Ints) -> Floats:
    starts, rows = senses
    scores = np.full(len(pairs), np.nan)
    # The last entry takes the padding.
    ranks = np.zeros(size + 1, np.int32)
    for pair in range(len(pairs)):
        first, second = pairs[pair]
        for one in rows[starts[first] : starts[first + 1]]:
            for other in rows[starts[second] : starts[second + 1]]:
                # In one order, so that rounding cannot make the sum asymmetric.
                low, high = signatures[min(one, other)], signatures[max(one, other)]
                scores[pair] = np.fmax(scores[pair], weighted_overlap(low, high, ranks))
    return scores


@compiled
def weighted_overlap(one: Ints, other: Ints, ranks: Ints) -> float:
    """The sum of 1 / (rank + rank) over the shared nodes, as a share of its highest value.

    `ranks` is room for a zero for each node, and is left so.
    """
    for rank, node in enumerate(one, 1):
        ranks[node] = rank
    shared, total, highest = 0, 0.0, 0.0
    for rank, node in enumerate(other, 1):
        if node >= 0 and ranks[node]:
            shared += 1
            total += 1 / (ranks[node] + rank)
            highest += 1 / (2 * shared)
    for node in one:
        ranks[node] = 0
    return total / highest if shared else 0.0
