"""A task as training examples: some of its judged sources, with their candidates' features."""

from dataclasses import dataclass

import numpy as np

from benchmarks.ranker.profiles import sides
from benchmarks.ranker.tasks import Task, some
from taxoweave_alignment.fused.features import Features
from taxoweave_alignment.fused.kernels import Array
from taxoweave_alignment.fused.known import Known
from taxoweave_alignment.fused.model import RELATIONS
from taxoweave_alignment.fused.parameters import DEFAULT_PARAMETERS
from taxoweave_alignment.fused.signals import measure

SOURCES = 900


@dataclass(frozen=True)
class Examples:
    name: str
    family: str
    weight: float
    features: dict[str, Array]
    right: Array
    relations: Array
    """Whether each of `RELATIONS` is a pair's, along a third axis."""


def examples(task: Task, with_encoder: bool, sources: int = SOURCES) -> Examples:
    source, index = sides(task, with_encoder)
    candidates = index.candidates(source, DEFAULT_PARAMETERS.candidates)
    features = Features(source, index.target, measure(source, index.target, candidates), Known())
    judged = some(list(task.gold), sources)
    rows = np.array([task.source.position[id] for id in judged])
    verdicts = np.array(
        [
            [task.gold[id].get(task.target[at].id, "wrong") for at in listed]
            for id, listed in zip(judged, candidates[rows].tolist(), strict=True)
        ]
    )
    table = {name: value.astype(np.float16) for name, value in features.of(rows).items()}
    relations = np.stack([verdicts == relation.value for relation in RELATIONS], axis=-1)
    return Examples(task.name, task.family, task.weight, table, verdicts != "wrong", relations)
