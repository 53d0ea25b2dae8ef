"""Which suggestions could be accepted unreviewed."""

from collections.abc import Mapping

import numpy as np

from taxoweave_alignment.fused.kernels import Array
from taxoweave_alignment.fused.parameters import DEFAULT_PARAMETERS


def propose(features: Mapping[str, Array], confidence: Array) -> Array:
    """Return a mask of the first suggestions whose `confidence` suffices for their `features`."""
    uneven = (features["source.children"] == 0) & (features["target.children"] > 0)
    p = DEFAULT_PARAMETERS
    threshold = np.select(
        [
            features["task.hierarchical"] == 0,
            features["task.rolled_up"] > 0,
            features["structure.rivals.best"] > 0,
        ],
        [
            p.flat_threshold,
            p.level_threshold,
            np.where(uneven, p.uneven_threshold, p.mutual_threshold),
        ],
        default=np.inf,
    )
    proposed: Array = (confidence >= threshold) & (np.arange(confidence.shape[1]) == 0)
    return proposed
