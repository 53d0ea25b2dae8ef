"""The compiled loops. They release the GIL and share no state, so any thread may call them.

Concepts are nodes, numbered from the deepest to the root. Nothing is stored for a pair of nodes,
not even ancestry: a word's few ancestors are found again, which is quick and keeps memory linear.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Floats = NDArray[np.float64]
F = TypeVar("F", bound=Callable[..., object])


class Lists(NamedTuple):
    """List number `i` is `items[starts[i] : starts[i + 1]]`."""

    starts: Ints
    items: Ints


class Formula(IntEnum):
    PATH = 0
    WUP = 1
    RESNIK = 2
    LIN = 3
    JCN = 4


def _compiled(function: F) -> F:
    return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def _inlined(function: F) -> F:
    return cast(F, numba.njit(inline="always")(function))


@_inlined
def _climb(starts: Ints, parents: Ints, node: int, found: Ints, steps: Ints) -> int:
    """List a node's ancestors in `found`, deepest first, with their distances in `steps`.

    A parent's number is higher than its child's, so the sorted list is also the queue.
    """
    found[0], steps[0] = node, 0
    done, count = 0, 1
    while done < count:
        child, distance = found[done], steps[done] + 1
        done += 1
        for link in range(starts[child], starts[child + 1]):
            parent, slot = parents[link], count
            while found[slot - 1] > parent:
                slot -= 1
            if found[slot - 1] == parent:
                steps[slot - 1] = min(steps[slot - 1], distance)
                continue
            for later in range(count, slot, -1):
                found[later], steps[later] = found[later - 1], steps[later - 1]
            found[slot], steps[slot] = parent, distance
            count += 1
    return count


@_compiled
def totals(graph: Lists, own: Floats) -> Floats:
    """Sum a value over each node's distinct descendants, itself included."""
    starts, parents = graph
    found, steps = np.empty(len(own), np.int32), np.empty(len(own), np.int32)
    carried, shared = own.copy(), np.zeros_like(own)
    for node in range(len(own)):
        # Only a node with several parents could be counted twice, so only it has to climb.
        if starts[node + 1] - starts[node] == 1:
            carried[parents[starts[node]]] += carried[node]
        else:
            for at in range(1, _climb(starts, parents, node, found, steps)):
                shared[found[at]] += carried[node]
    return carried + shared


@_inlined
def _value(formula: Formula, ancestor: float, cost: float) -> float:
    """`ancestor` is a depth or an IC; `cost` is the senses' summed distance to it, or their IC."""
    if formula == Formula.PATH:
        return 1 / (cost + 1)
    if formula == Formula.WUP:
        return 2 * ancestor / (2 * ancestor + cost)
    if formula == Formula.LIN:
        return 2 * ancestor / cost if cost else 1.0
    if formula == Formula.JCN:
        return 1 / (1 + (cost - 2 * ancestor))
    return ancestor


@_compiled
def best_sense_pair(
    graph: Lists, values: Floats, formula: Formula, senses: Lists, pairs: Ints
) -> Floats:
    """The highest value of a formula over the sense pairs and their common ancestors.

    Every formula falls as the cost rises, so an ancestor needs only its cheapest sense of the
    first word, and words of m and n senses take m + n climbs instead of m n.
    """
    (starts, parents), (first, nodes) = graph, senses
    found, steps = np.empty(len(values), np.int32), np.empty(len(values), np.int32)
    cheapest, marks = np.empty(len(values)), np.zeros(len(values), np.int64)
    by_distance = formula == Formula.PATH or formula == Formula.WUP
    scores = np.empty(len(pairs))
    for pair in range(len(pairs)):
        one, other, mark, best = pairs[pair, 0], pairs[pair, 1], pair + 1, -1.0
        for sense in range(first[one], first[one + 1]):
            for at in range(_climb(starts, parents, nodes[sense], found, steps)):
                node, cost = found[at], steps[at] if by_distance else values[nodes[sense]]
                if marks[node] != mark or cost < cheapest[node]:
                    marks[node], cheapest[node] = mark, cost
        for sense in range(first[other], first[other + 1]):
            for at in range(_climb(starts, parents, nodes[sense], found, steps)):
                node, cost = found[at], steps[at] if by_distance else values[nodes[sense]]
                if marks[node] == mark:
                    best = max(best, _value(formula, values[node], cheapest[node] + cost))
        scores[pair] = best if best >= 0 else np.nan
    return scores


@_inlined
def _ones(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@_inlined
def _in_order(first: Ints, nodes: Ints, one: int, other: int) -> tuple[int, int]:
    """A fixed order of two words, so that rounding cannot make a sum asymmetric."""
    longer = (first[one + 1] - first[one]) - (first[other + 1] - first[other])
    at = 0
    while not longer and at < first[one + 1] - first[one]:
        longer = nodes[first[one] + at] - nodes[first[other] + at]
        at += 1
    return (one, other) if longer <= 0 else (other, one)


_BITS = 63


@_compiled
def mean_over_lcas(
    graph: Lists, tiers: Ints, values: Floats, weights: Floats, senses: Lists, pairs: Ints
) -> Floats:
    """The weighted mean of a value over the lowest common ancestors of every sense pair.

    Ancestors of one tier are tied. Each is marked with a bit for each sense of the first word
    under it, so one climb from a sense of the second word meets all of them.
    """
    (starts, parents), (first, nodes) = graph, senses
    found, steps = np.empty(len(values), np.int32), np.empty(len(values), np.int32)
    under, marks = np.empty(len(values), np.int64), np.zeros(len(values), np.int64)
    scores = np.empty(len(pairs))
    mark = 0
    for pair in range(len(pairs)):
        one, other = _in_order(first, nodes, pairs[pair, 0], pairs[pair, 1])
        total = weight = 0.0
        for batch in range(first[one], first[one + 1], _BITS):
            mark += 1
            for bit in range(min(_BITS, first[one + 1] - batch)):
                for at in range(_climb(starts, parents, nodes[batch + bit], found, steps)):
                    node = found[at]
                    under[node] = (under[node] if marks[node] == mark else 0) | 1 << bit
                    marks[node] = mark
            for sense in range(first[other], first[other + 1]):
                met, met_lower, tier = 0, 0, -1
                for at in range(_climb(starts, parents, nodes[sense], found, steps)):
                    node = found[at]
                    if marks[node] == mark:
                        met_lower = met_lower if tiers[node] == tier else met
                        met, tier = met | under[node], tiers[node]
                        share = _ones(under[node] & ~met_lower) * weights[node]
                        total, weight = total + share * values[node], weight + share
        scores[pair] = total / weight if weight else np.nan
    return scores
