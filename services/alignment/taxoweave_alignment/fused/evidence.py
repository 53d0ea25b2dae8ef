"""Why a candidate scored as it did: each kind of signal's share of its lead over the others."""

from collections.abc import Mapping, Sequence

import numpy as np

from taxoweave_alignment.fused.kernels import Array

# The name that a reviewer sees, and the beginnings of the features that it stands for.
# The first that fits decides.
_KINDS = {
    "label spelling": ("spelling.label",),
    "text spelling": ("spelling.text", "excluded."),
    "label meaning": ("meaning.label",),
    "text meaning": ("meaning.text",),
    "context": ("spelling.context", "meaning.context", "facet."),
    "overall likeness": ("structure.own.zscore", "structure.own.similarity", "structure.own.same"),
    "structure": ("structure.", "target."),
    "known mappings": ("known.",),
}
_PREFIX = "gain."


def gains(features: Sequence[str], contributions: Array) -> dict[str, Array]:
    """Return the sums of the `contributions` of `features` by their kind, named as features."""
    own = [
        next((kind for kind in _KINDS if name.startswith(_KINDS[kind])), "") for name in features
    ]
    kinds = [kind for kind in _KINDS if kind in own]
    sums = contributions @ (np.array(own)[:, None] == np.array(kinds)).astype(np.float32)
    return {_PREFIX + kind: sums[..., at].astype(np.float16) for at, kind in enumerate(kinds)}


def shares(features: Mapping[str, Array], of_table: Array) -> tuple[list[str], Array]:
    """Return the kinds, and along a third axis their shares of the positive gains.

    The gains are those among `features`, and `of_table`, which counts as structure.
    """
    kinds = [kind for kind in _KINDS if _PREFIX + kind in features]
    found = np.dstack([features[_PREFIX + kind] for kind in kinds]).astype(np.float32)
    found[..., kinds.index("structure")] += of_table
    found = found.clip(min=0) + np.float32(1e-9)
    return kinds, found / found.sum(axis=-1, keepdims=True)
