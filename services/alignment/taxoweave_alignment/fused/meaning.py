"""The encoder's vectors, freed of what tells no concept from another."""

import numpy as np

from taxoweave_alignment.fused.kernels import Array
from taxoweave_alignment.fused.matrices import Sparse, averaging, blocks
from taxoweave_alignment.fused.parameters import DEFAULT_PARAMETERS
from taxoweave_shared.numeric.vectors import unit


def synonym_whitening(labels: Array, owners: Sparse) -> Array | None:
    """Return a map that shrinks the directions in which synonyms differ, if there are enough.

    It is the inverse root of the within-concept covariance of `labels`, with a floor. `owners` has
    a row for each concept, which lists its labels.
    """
    synonyms = len(labels) - owners.shape[0]
    if synonyms < labels.shape[1]:
        return None
    means = averaging(owners) @ labels
    variances, axes = np.linalg.eigh(
        (labels.T @ labels - (owners @ labels).T @ means).astype(float)
    )
    floor = DEFAULT_PARAMETERS.whitening_floor + labels.shape[1] / synonyms
    shares = variances.clip(min=0) / max(variances.mean(), 1e-9)
    return np.asarray(axes / np.sqrt(shares + floor), np.float32)


def transform(rows: Array, centre: Array | float = 0, whitening: Array | None = None) -> None:
    """Centre, whiten and normalise `rows` in place, since they are the largest arrays of a run."""
    for block in blocks(len(rows)):
        centred = rows[block] - centre
        rows[block] = unit(centred if whitening is None else centred @ whitening)


def ridge_inverse(rows: Array) -> Array:
    """Return (X'X + aI)^-1 for the centred `rows` X, with which a ridge regression is solved."""
    mean = rows.mean(axis=0)
    scatter = rows.T @ rows - len(rows) * np.outer(mean, mean)
    penalty = DEFAULT_PARAMETERS.ridge_penalty * np.eye(len(mean))
    return np.linalg.inv(scatter + penalty).astype(np.float32)
