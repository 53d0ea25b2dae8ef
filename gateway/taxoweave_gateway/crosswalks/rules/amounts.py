"""Adding amounts up and sharing them out, so that no total changes."""

from math import log10

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

_DIGITS = 14
"""Whole numbers of this size add up in floating point with no error, and print as they are."""
_SPARSE = 4
"""Up to so many possible keys a row, marking them is quicker than sorting."""
_DECIMALS = 6
"""What a share is rounded to, unless the input has more."""


def distinct(*columns: Indices) -> tuple[Indices, Indices]:
    """Return the first row of each combination of values, in their order, and each row's."""
    key = np.zeros(len(columns[0]), np.intp)
    for column in columns:
        size = int(column.max(initial=0)) + 1
        if (int(key.max(initial=0)) + 1) * size >= 2**62:
            key = np.unique(key, return_inverse=True)[1]
        key = key * size + column
    if (size := int(key.max(initial=0)) + 1) > _SPARSE * len(key):
        _, first, index = np.unique(key, return_index=True, return_inverse=True)
        return first, index
    first = np.full(size, len(key))
    np.minimum.at(first, key, np.arange(len(key)))
    is_used = first < len(key)
    return first[is_used], (is_used.cumsum() - 1)[key]


def added(amounts: Floats, index: Indices, size: int = 0) -> Floats:
    """Return the sum of the amounts for each value of the index."""
    return np.bincount(index, amounts, size).astype(np.float64)


def scale_of(amounts: Floats) -> float:
    """Return how many of the units in which these amounts are counted make 1."""
    most = _DIGITS - 1 - int(log10(max(np.abs(amounts).sum(), 1)))
    enough = (d for d in range(_DECIMALS, most) if (amounts.round(d) == amounts).all())
    return float(10 ** next(enough, most))


def rounded(parts: Floats, group: Indices, totals: Floats) -> Floats:
    """Return whole numbers that keep each group's total, by the method of the largest remainders.

    >>> rounded(np.full(3, 100 / 3), np.zeros(3, int), np.array([100.0])).tolist()
    [34.0, 33.0, 33.0]
    """
    floors = np.floor(parts)
    spare = totals - added(floors, group, len(totals))
    order = np.lexsort((floors - parts, group))
    place = np.arange(len(parts)) - np.searchsorted(group[order], group[order])
    floors[order] += place < spare[group[order]]
    return floors
