"""A task as training examples: its sources' candidates, with their features and their truth."""

from dataclasses import dataclass

import numpy as np

from benchmarks.ranker.profiles import sides
from benchmarks.ranker.tasks import Task
from taxoweave_alignment.fused.features import Features
from taxoweave_alignment.fused.kernels import Array
from taxoweave_alignment.fused.known import Known
from taxoweave_alignment.fused.matrices import blocks
from taxoweave_alignment.fused.model import RELATIONS
from taxoweave_alignment.fused.network import stack
from taxoweave_alignment.fused.parameters import DEFAULT_PARAMETERS
from taxoweave_alignment.fused.signals import measure
from taxoweave_alignment.fused.table import Sides


@dataclass(frozen=True)
class Examples:
    """The arrays have all sources, since those without gold are part of the table too."""

    name: str
    family: str
    weight: float
    sides: Sides
    candidates: Array
    features: list[str]
    table: Array
    """The values of the features, along a third axis."""
    judged: Array
    """The sources that have gold, in a random order."""
    right: Array
    relations: Array
    """Whether each of `RELATIONS` is a pair's, along a third axis."""


def examples(task: Task, with_encoder: bool) -> Examples:
    source, index = sides(task, with_encoder)
    candidates = index.candidates(source, DEFAULT_PARAMETERS.candidates)
    features = Features(source, index.target, measure(source, index.target, candidates), Known())
    names = list(features.of(slice(1)))
    parts = (stack(features.of(rows), names) for rows in blocks(len(source)))
    right = np.zeros(candidates.shape, bool)
    relations = np.zeros((*candidates.shape, len(RELATIONS)), bool)
    judged = [task.source.position[id] for id in task.gold]
    for at, targets in zip(judged, task.gold.values(), strict=True):
        for id, relation in targets.items():
            found = candidates[at] == task.target.position.get(id, -1)
            right[at, found], relations[at, found] = True, [relation == each for each in RELATIONS]
    return Examples(
        task.name,
        task.family,
        task.weight,
        Sides.of(source, index.target),
        candidates,
        names,
        np.concatenate([part.astype(np.float16, order="C") for part in parts]),
        np.random.default_rng(0).permutation(judged),
        right,
        relations,
    )
