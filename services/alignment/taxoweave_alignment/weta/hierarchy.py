"""The hierarchical approach: a candidate is as good as the most outstanding word under it."""

import numpy as np

from taxoweave_alignment.weta.words import TargetWords
from taxoweave_shared.numeric.vectors import Matrix


def weights(cosines: Matrix) -> Matrix:
    """Return sim(i)^2 (sim(i) - sim(i+1)) for the i-th nearest word in each row of `cosines`.

    Negative cosines count as 0, as does the one after the last. Words that tie share a weight.

    >>> weights(np.array([[1.0, 0.5, -0.2]])).tolist()
    [[0.5, 0.125, 0.0]]
    """
    similar = np.maximum(cosines, 0)
    found = np.empty_like(similar)
    for own, row in zip(found, similar, strict=True):
        values, places = np.unique(row, return_inverse=True)
        own[:] = (values**2 * np.diff(values, prepend=0))[places]
    return found


def hierarchy_scores(sources: Matrix, words: Matrix, target: TargetWords) -> Matrix:
    """Each candidate's best weight, as a share of all candidates' best weights."""
    starts = np.searchsorted(target.candidate_of, np.arange(len(target.candidates)))
    best = np.maximum.reduceat(weights(sources @ words.T)[:, target.word_of], starts, axis=1)
    return np.asarray(best / np.maximum(best.sum(axis=1, keepdims=True), 1e-30))
