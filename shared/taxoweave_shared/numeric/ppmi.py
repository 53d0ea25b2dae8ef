"""Positive pointwise mutual information (Church and Hanks, 1990)."""

import numpy as np
from scipy.sparse import coo_array, csr_array


def ppmi(counts: coo_array | csr_array, smoothing: float = 1.0) -> csr_array:
    """Return max(0, ln(P(context | word) / P(context))) for each cell, as float32.

    Args:
        counts: Co-occurrences, with a row for each word and a column for each context.
        smoothing: The power of the contexts' totals. Below 1 it lessens the bias towards rare
            contexts (Levy, Goldberg and Dagan, 2015).

    >>> ppmi(coo_array([[3.0, 1, 0], [1, 1, 2]])).toarray().astype(float).round(2).tolist()
    [[0.41, 0.0, 0.0], [0.0, 0.0, 0.69]]
    """
    cells = counts.tocoo()
    words = cells.sum(axis=1, dtype=np.float64)
    contexts = cells.sum(axis=0, dtype=np.float64) ** smoothing
    contexts /= contexts.sum()
    pmi = np.log(cells.data / words[cells.row] / contexts[cells.col]).astype(np.float32)
    kept = pmi > 0
    return csr_array((pmi[kept], (cells.row[kept], cells.col[kept])), cells.shape)
