"""Senses found by clustering a term's contexts (Reisinger and Mooney, 2010)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from taxoweave_shared.numeric.vectors import Matrix, unit

Clusters = list[NDArray[np.intp]]
_STARTS, _ROUNDS = 4, 8
_WORDS = 5


def cluster(contexts: Matrix, senses: int, seed: int = 0) -> Clusters:
    """Spherical k-means over unit vectors. Gives each cluster's rows, the most typical first.

    The largest cluster comes first, and empty ones are left out. scikit-learn's k-means is not
    spherical, and costs too much a call for thousands of small problems.
    """
    if not len(contexts):
        return []
    random, senses = np.random.default_rng(seed), min(senses, len(contexts))
    first = [random.choice(len(contexts), senses, replace=False) for _ in range(_STARTS)]
    centres = contexts[np.array(first)]
    for _ in range(_ROUNDS):
        nearest = (centres @ contexts.T).argmax(axis=1)
        members = nearest[:, None, :] == np.arange(senses)[:, None]
        centres = unit(members.astype(np.float32) @ contexts)
    fits = centres @ contexts.T
    best = fits[fits.max(axis=1).sum(axis=1).argmax()]
    typical = np.argsort(-best.max(axis=0), kind="stable")
    clusters = [typical[best.argmax(axis=0)[typical] == sense] for sense in range(senses)]
    return sorted(filter(len, clusters), key=len, reverse=True)


def telling_words(
    counts: csr_array, rows: NDArray[np.intp], words: Sequence[str]
) -> tuple[str, ...]:
    """The words that some of a term's contexts have most, beyond their share of all of them."""
    held = counts.sign()
    excess = held[rows].sum(axis=0) - held.sum(axis=0) * (len(rows) - 1) / held.shape[0]
    telling = np.flatnonzero(excess > 0)
    return tuple(words[at] for at in telling[np.argsort(-excess[telling], kind="stable")[:_WORDS]])
