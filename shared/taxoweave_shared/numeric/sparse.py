"""Building sparse matrices from lists."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from scipy.sparse import csr_array


def incidence(rows: Sequence[Iterable[int]], width: int) -> csr_array:
    """Return a matrix of `width` columns that counts the columns listed in each of `rows`.

    >>> incidence([[0, 2, 2], []], width=3).toarray().tolist()
    [[1.0, 0.0, 2.0], [0.0, 0.0, 0.0]]
    """
    lists = [list(row) for row in rows]
    starts = np.cumsum([0, *map(len, lists)], dtype=np.int32)
    columns = np.fromiter(chain.from_iterable(lists), np.int32, starts[-1])
    return csr_array((np.ones(len(columns), np.float32), columns, starts), (len(rows), width))
