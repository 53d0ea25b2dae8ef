"""Each source's best candidates by the first network, which the later ones look at again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from taxoweave_alignment.fused.kernels import Array
from taxoweave_alignment.fused.network import softmax


@dataclass(frozen=True)
class Shortlist:
    """Every array has a row for each source and a column for each of its best candidates."""

    columns: Array
    """Their places among the source's candidates."""
    scores: Array
    features: dict[str, Array]

    @staticmethod
    def of(
        features: Mapping[str, Array], scores: Array, length: int, wanted: Array | None = None
    ) -> "Shortlist":
        """Return `length` candidates in the order of `scores`: those `wanted`, and the best others.

        Their `features` are joined by those of the softmax over all candidates.
        """
        sources, columns = np.arange(len(scores))[:, None], np.argsort(-scores, kind="stable")
        if wanted is not None:
            kept = np.argsort(~wanted[sources, columns], kind="stable")[:, :length]
            columns = columns[sources, np.sort(kept)]
        best = sources, columns[:, :length]
        chances = softmax(scores)
        entropy = -(chances * np.log(chances + 1e-9)).sum(axis=1, keepdims=True)
        found = {name: value[best].astype(np.float16) for name, value in features.items()}
        found |= chance_features("softmax", chances[best])
        found["softmax.entropy"] = np.broadcast_to(entropy, best[1].shape)
        return Shortlist(best[1], scores[best], found)

    @staticmethod
    def joined(parts: Sequence["Shortlist"]) -> "Shortlist":
        """Return one shortlist with the sources of all `parts`."""
        features = {
            name: np.concatenate([part.features[name] for part in parts])
            for name in parts[0].features
        }
        columns, scores = zip(*((part.columns, part.scores) for part in parts), strict=True)
        return Shortlist(np.concatenate(columns), np.concatenate(scores), features)

    def pick(self, values: Array) -> Array:
        """Return the shortlisted ones of `values`, which has a column for every candidate."""
        picked: Array = values[np.arange(len(values))[:, None], self.columns]
        return picked


def chance_features(name: str, chances: Array) -> dict[str, Array]:
    """Return features that begin with `name`, for each candidate's chance to be the best one."""
    clipped, highest = np.clip(chances, 1e-4, 1 - 1e-3), chances.max(axis=1, keepdims=True)
    return {
        f"{name}.probability": chances,
        f"{name}.log_odds": np.log(clipped / (1 - clipped)),
        f"{name}.highest": np.broadcast_to(highest, chances.shape),
        f"{name}.first": chances == highest,
    }
