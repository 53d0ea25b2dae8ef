"""TaxoVec: the best model is the one whose cosines follow the taxonomy's own similarity."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from taxoweave_shared.contracts.embeddings.selection import Curve
from taxoweave_shared.contracts.similarity.scoring import ScoredPair
from taxoweave_shared.numeric.vectors import VectorTable

Floats = NDArray[np.float64]
STEP, CORRIDOR = 100, 0.01  # TaxoVec's own, for the point of stability.


@dataclass(frozen=True)
class Agreement:
    curve: Curve
    """Empty if there is no correlation, because the cosines or the scores are all alike."""
    coverage: float | None

    @property
    def correlation(self) -> float | None:
        return self.curve[-1][1] if self.curve else None

    @property
    def stability(self) -> int | None:
        """The size from which the curve stays in the corridor around its end, if before the end."""
        point = None
        for size, value in reversed(self.curve[:-1]):
            if abs(value - self.curve[-1][1]) > CORRIDOR:
                break
            point = size
        return point


def cosines(vectors: VectorTable, pairs: Sequence[ScoredPair]) -> Floats:
    """NaN where the model knows nothing of a label."""
    first, second = vectors.of(pair[0] for pair in pairs), vectors.of(pair[1] for pair in pairs)
    known = first.any(axis=1) & second.any(axis=1)
    return np.where(known, (first * second).sum(axis=1, dtype=np.float64), np.nan)


def rate(found: Sequence[Floats], samples: Sequence[Sequence[ScoredPair]]) -> list[Agreement]:
    """Each model's mean correlation over the samples, on the pairs that all models cover.

    `found` has each model's cosines for all the samples, one after the other.
    """
    scores = np.array([score for sample in samples for _, _, score in sample])
    sample_of = np.repeat(np.arange(len(samples)), [len(sample) for sample in samples])
    covered = ~np.isnan(found)
    # A model that covers nothing has no rating, and must not leave the others without one.
    shared = covered[covered.any(axis=1)].all(axis=0)
    common = [shared & (sample_of == at) for at in range(len(samples))]
    return [
        Agreement(
            _mean_curve([cumulative_pearson(own[kept], scores[kept]) for kept in common]),
            float(covers.mean()) if len(scores) else None,
        )
        for own, covers in zip(found, covered, strict=True)
    ]


def cumulative_pearson(one: Floats, other: Floats) -> Floats:
    """Return Pearson's r of each prefix of `one` and `other`, or NaN while either is constant.

    >>> cumulative_pearson(np.array([1.0, 2, 3]), np.array([1.0, 3, 2])).tolist()
    [nan, 1.0, 0.5]
    """
    # Measured from the first value, a constant stretch has exactly no variance.
    one, other = one - one[:1], other - other[:1]
    sizes = np.arange(1, len(one) + 1)

    def covariance(a: Floats, b: Floats) -> Floats:
        return np.asarray((a * b).cumsum() - a.cumsum() * b.cumsum() / sizes)

    with np.errstate(all="ignore"):
        r = covariance(one, other) / np.sqrt(covariance(one, one) * covariance(other, other))
    return np.where(np.isfinite(r), r.clip(-1, 1), np.nan)


def _mean_curve(growing: Sequence[Floats]) -> Curve:
    """A sample that runs out keeps its last value."""
    rated = [each for each in growing if len(each) and not np.isnan(each[-1])]
    if not rated:
        return []
    longest = max(map(len, rated))
    sizes = np.append(np.arange(STEP, longest, STEP), longest)
    means = np.mean([each[np.minimum(sizes, len(each)) - 1] for each in rated], axis=0)
    return [(int(size), float(r)) for size, r in zip(sizes, means, strict=True) if not np.isnan(r)]
