"""Which suggestions could be accepted unreviewed."""

from collections.abc import Mapping

import numpy as np

from taxoweave_alignment.fused.kernels import Array

SURE = 0.9


def propose(features: Mapping[str, Array], confidence: Array, relations: Array) -> Array:
    proposed: Array = (confidence >= SURE) & (np.arange(confidence.shape[1]) == 0)
    return proposed
