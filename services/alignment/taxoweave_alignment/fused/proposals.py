"""Which suggestions could be accepted unreviewed. The bars aim at well over nine right in ten."""

from collections.abc import Mapping

import numpy as np

from taxoweave_alignment.fused.kernels import Array

_MUTUAL = 0.8
"""Between two hierarchies, for a source and a target that suit each other best."""
_UNEVEN = 0.95
"""The same, from a leaf to a concept whose narrower ones might be meant."""
_GROUP = 0.9
"""Into a level, where many sources share a target."""
_BARE = 0.95
"""From a flat list, where no relative can confirm the match."""


def propose(features: Mapping[str, Array], confidence: Array) -> Array:
    """At most a source's first suggestion."""
    uneven = (features["source.children"] == 0) & (features["target.children"] > 0)
    bar = np.select(
        [
            features["task.hierarchical"] == 0,
            features["task.rolled_up"] > 0,
            features["structure.rivals.best"] > 0,
        ],
        [_BARE, _GROUP, np.where(uneven, _UNEVEN, _MUTUAL)],
        default=np.inf,
    )
    proposed: Array = (confidence >= bar) & (np.arange(confidence.shape[1]) == 0)
    return proposed
