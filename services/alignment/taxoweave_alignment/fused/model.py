"""The learned part: four small networks, whose weights ship as JSON beside this file."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from taxoweave_alignment.fused.network import Network
from taxoweave_shared.model.suggestion import Relation

RELATIONS = (Relation.EXACT, Relation.CLOSE, Relation.BROAD, Relation.NARROW)


@dataclass(frozen=True)
class Model:
    rank: Network
    """Scores a source's candidates against each other."""
    rerank: Network
    """Changes the scores of the best, in view of the whole table."""
    confidence: Network
    """Gives the log-odds that a suggestion is right."""
    relation: Network
    """Scores each of `RELATIONS` for a suggestion."""
    thresholds: dict[str, float]
    """The least confidence of a proposal, in each of `proposals.CASES`."""

    @staticmethod
    def load(path: Path) -> "Model":
        saved = json.loads(path.read_bytes())
        thresholds = saved.pop("thresholds")
        networks = {
            name: Network(own.pop("features"), **{k: np.array(own[k], np.float32) for k in own})
            for name, own in saved.items()
        }
        return Model(**networks, thresholds=thresholds)


def weights_file(with_encoder: bool) -> Path:
    return Path(__file__).parent / "weights" / f"{'encoder' if with_encoder else 'spelling'}.json"


@cache
def shipped(with_encoder: bool) -> Model:
    return Model.load(weights_file(with_encoder))
