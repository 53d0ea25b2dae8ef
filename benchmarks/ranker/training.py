"""Fitting the three networks. Each task counts by its weight, whatever its size."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.ranker.examples import Examples
from benchmarks.ranker.optimiser import fit, logistic_gradient
from taxoweave_alignment.fused.kernels import Array
from taxoweave_alignment.fused.model import Model, shortlist
from taxoweave_alignment.fused.network import Network, listwise_gradient
from taxoweave_alignment.fused.signals import CORE

_HEAD = 5
_STANDARD_CORE = tuple(f"{name}.standard" for name in CORE)
# Confidence and relation read few features: with all of them, they learn the tasks' habits.
_CONFIDENCE_FEATURES = (
    "softmax.",
    "source.similarity",
    "source.spelling",
    "structure.own.similarity",
    "structure.rivals",
    "task.",
    "source.described",
    "source.root",
)
_RELATION_FEATURES = (
    "softmax.",
    "spelling.label",
    "meaning.label",
    "structure.rivals",
    "structure.inherited",
    "source.spelling",
)

TrainingSet = tuple[Mapping[str, Array], Array, Any, float]
"""A task's features and truth, which rows of them to use, and its weight."""


def train(tasks: Sequence[Examples], without: str | None = None) -> Model:
    """`without` names the family whose gold is held out."""
    tasks = [task for task in tasks if task.family != without]
    rank = train_rank(tasks)
    return Model(rank, *train_heads(tasks, rank))


def save(model: Model, path: Path) -> None:
    """Write the weights as `Model.load` reads them, to four decimals."""
    text = json.dumps(asdict(model), default=lambda array: array.astype(float).round(4).tolist())
    path.write_text(text + "\n", encoding="utf-8")


def train_rank(tasks: Sequence[Examples]) -> Network:
    sets = [(task.features, task.right, task.right.any(axis=1), task.weight) for task in tasks]
    network = fit(*_joined(sets, ("",)), listwise_gradient, decay=0.01, steps=800)
    # The plain mean of the core signals is added back. It has learnt no publisher's habits, and
    # the two together rank unseen taxonomies better than either.
    core = np.array([name.endswith(_STANDARD_CORE) for name in network.features])
    network.linear[:-1, 0] += core * network.scale / core.sum()
    return network


def train_heads(tasks: Sequence[Examples], rank: Network) -> tuple[Network, Network]:
    for_confidence: list[TrainingSet] = []
    for_relation: list[TrainingSet] = []
    for task in tasks:
        best, head = shortlist(task.features, rank(rank.inputs(task.features))[..., 0], _HEAD)
        right, relations = task.right[best], task.relations[best]
        # The first suggestion is the one that is read, so it counts as much as the others together.
        first = np.broadcast_to(np.arange(_HEAD) == 0, right.shape)
        for_confidence += [(head, right, rows, task.weight) for rows in (first, ~first)]
        for_relation.append((head, relations, relations.any(axis=-1), task.weight))
    return (
        fit(
            *_joined(for_confidence, _CONFIDENCE_FEATURES),
            logistic_gradient,
            hidden=8,
            decay=0.002,
            batch=512,
        ),
        fit(
            *_joined(for_relation, _RELATION_FEATURES),
            listwise_gradient,
            outputs=4,
            hidden=8,
            decay=0.01,
            batch=256,
        ),
    )


def _joined(
    sets: Iterable[TrainingSet], wanted: tuple[str, ...]
) -> tuple[dict[str, Array], Array, Array]:
    used = [each for each in sets if each[2].any()]
    names = [name for name in used[0][0] if name.startswith(wanted)]
    return (
        {
            name: np.concatenate([features[name][rows] for features, _, rows, _ in used])
            for name in names
        },
        np.concatenate([truth[rows] for _, truth, rows, _ in used]),
        np.concatenate([np.full(rows.sum(), weight / rows.sum()) for *_, rows, weight in used]),
    )
