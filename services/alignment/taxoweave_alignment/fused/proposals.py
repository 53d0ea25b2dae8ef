"""Which first suggestions could be accepted unreviewed."""

from collections.abc import Mapping

import numpy as np

from taxoweave_alignment.fused.kernels import Array

CASES = ("flat", "level", "mutual", "uneven")
"""The kinds of row, each with its own least confidence. `cases` says what they are."""
FEATURES = (
    "task.hierarchical",
    "task.rolled_up",
    "structure.rivals.best",
    "source.children",
    "target.children",
)


def cases(features: Mapping[str, Array]) -> Array:
    """Return each row's place in `CASES`, or the place after them if it is never proposed."""
    mutual = features["structure.rivals.best"] > 0
    even = (features["source.children"] > 0) | (features["target.children"] == 0)
    conditions = [
        features["task.hierarchical"] == 0,  # No relative can confirm the match.
        features["task.rolled_up"] > 0,  # Many sources share a target.
        mutual & even,  # The two suit each other best.
        mutual,  # The same, from a leaf to a concept that has narrower ones.
    ]
    return np.select(conditions, list(range(len(CASES))), default=len(CASES))


def least_confidence(features: Mapping[str, Array], thresholds: Mapping[str, float]) -> Array:
    """Return the confidence from which each row is proposed, if it is its source's first."""
    least: Array = np.array([*(thresholds[case] for case in CASES), np.inf])[cases(features)]
    return least
