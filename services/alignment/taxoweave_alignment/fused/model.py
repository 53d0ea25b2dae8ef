"""The learned part: three small networks, whose weights ship as JSON beside this file."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from taxoweave_alignment.fused.kernels import Array
from taxoweave_alignment.fused.network import Network, softmax
from taxoweave_shared.model.suggestion import Relation

RELATIONS = (Relation.EXACT, Relation.CLOSE, Relation.BROAD, Relation.NARROW)


@dataclass(frozen=True)
class Model:
    rank: Network
    """Scores a source's candidates against each other."""
    confidence: Network
    """Gives the log-odds that a suggestion is right."""
    relation: Network
    """Scores each of `RELATIONS` for a suggestion."""

    @staticmethod
    def load(path: Path) -> "Model":
        return Model(
            **{
                name: Network(
                    saved.pop("features"), **{k: np.array(v, np.float32) for k, v in saved.items()}
                )
                for name, saved in json.loads(path.read_bytes()).items()
            }
        )


def weights_file(with_encoder: bool) -> Path:
    return Path(__file__).parent / "weights" / f"{'encoder' if with_encoder else 'spelling'}.json"


@cache
def shipped(with_encoder: bool) -> Model:
    return Model.load(weights_file(with_encoder))


def shortlist(
    features: Mapping[str, Array], scores: Array, top: int
) -> tuple[tuple[Array, Array], dict[str, Array]]:
    """Return an index of the `top` candidates, and their `features` with those of the softmax."""
    order = np.argsort(-scores, axis=1, kind="stable")[:, :top]
    probability = np.clip(softmax(scores), 1e-4, 1 - 1e-3)
    entropy = -(probability * np.log(probability)).sum(axis=1, keepdims=True)
    added = {
        "softmax.log_odds": np.log(probability / (1 - probability)),
        "softmax.probability": probability,
        "softmax.entropy": np.broadcast_to(entropy, probability.shape),
    }
    best = np.arange(len(order))[:, None], order
    return best, {name: value[best] for name, value in {**features, **added}.items()}
