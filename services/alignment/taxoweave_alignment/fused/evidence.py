"""Why a candidate scored as it did: each kind of signal's share of its lead over the others."""

from collections.abc import Sequence

import numpy as np

from taxoweave_alignment.fused.kernels import Array

# The name that a reviewer sees, and the beginnings of the features that it stands for.
# The first that fits decides.
_KINDS = {
    "label spelling": ("spelling.label",),
    "text spelling": ("spelling.text",),
    "label meaning": ("meaning.label",),
    "text meaning": ("meaning.text",),
    "context": ("spelling.context", "meaning.context"),
    "overall likeness": ("structure.own.zscore", "structure.own.similarity", "structure.own.same"),
    "structure": ("structure.", "target."),
    "known mappings": ("known.",),
}


def shares(features: Sequence[str], contributions: Array) -> list[list[dict[str, float]]]:
    """Return each kind's share of the positive `contributions`, by source and suggestion."""
    own = [
        next((kind for kind in _KINDS if name.startswith(_KINDS[kind])), "") for name in features
    ]
    kinds = [kind for kind in _KINDS if kind in own]
    belongs = np.array(own)[:, None] == np.array(kinds)
    gains = np.maximum(contributions @ belongs.astype(np.float32), 0).astype(float) + 1e-9
    parts = (gains / gains.sum(axis=-1, keepdims=True)).round(3).tolist()
    return [[dict(zip(kinds, each, strict=True)) for each in source] for source in parts]
