"""Fitting the three networks. Each task counts by its weight, whatever its size."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from benchmarks.ranker.examples import Examples
from taxoweave_alignment.fused.kernels import Array
from taxoweave_alignment.fused.model import Model, shortlist
from taxoweave_alignment.fused.network import Network, any_right, each_right, fit
from taxoweave_alignment.fused.signals import CORE

_HEAD = 5
_STANDARD_CORE = tuple(f"{name}.standard" for name in CORE)
# The verdicts read few features: with all of them, they learn the tasks' habits.
_SURENESS = (
    "standing.",
    "source.likeness",
    "source.spelling",
    "structure.own.likeness",
    "structure.rivals",
    "task.",
    "source.described",
    "source.root",
)
_KINSHIP = (
    "standing.",
    "spelling.label",
    "meaning.label",
    "structure.rivals",
    "structure.inherited",
    "source.spelling",
)

Lesson = tuple[Mapping[str, Array], Array, Any, float]
"""A task's features and truth, which rows of them to use, and its weight."""


def train(tasks: Sequence[Examples], without: str | None = None) -> Model:
    """`without` names the family whose gold is held out."""
    tasks = [task for task in tasks if task.family != without]
    rank = train_rank(tasks)
    return Model(rank, *train_verdicts(tasks, rank))


def train_rank(tasks: Sequence[Examples]) -> Network:
    lessons = [(task.features, task.right, task.right.any(axis=1), task.weight) for task in tasks]
    network = fit(*_joined(lessons, ("",)), any_right, decay=0.01, steps=800)
    # The plain mean of the core signals is added back. It has learnt no publisher's habits, and
    # the two together rank unseen taxonomies better than either.
    core = np.array([name.endswith(_STANDARD_CORE) for name in network.features])
    network.direct[:-1, 0] += core * network.spread / core.sum()
    return network


def train_verdicts(tasks: Sequence[Examples], rank: Network) -> tuple[Network, Network]:
    sureness: list[Lesson] = []
    kinship: list[Lesson] = []
    for task in tasks:
        best, head = shortlist(task.features, rank(rank.inputs(task.features))[..., 0], _HEAD)
        right, relations = task.right[best], task.relations[best]
        # The first suggestion is the one that is read, so it counts as much as the others together.
        first = np.broadcast_to(np.arange(_HEAD) == 0, right.shape)
        sureness += [(head, right, rows, task.weight) for rows in (first, ~first)]
        kinship.append((head, relations, relations.any(axis=-1), task.weight))
    return (
        fit(*_joined(sureness, _SURENESS), each_right, hidden=8, decay=0.002, batch=512),
        fit(*_joined(kinship, _KINSHIP), any_right, outputs=4, hidden=8, decay=0.01, batch=256),
    )


def _joined(
    lessons: Iterable[Lesson], wanted: tuple[str, ...]
) -> tuple[dict[str, Array], Array, Array]:
    used = [lesson for lesson in lessons if lesson[2].any()]
    names = [name for name in used[0][0] if name.startswith(wanted)]
    return (
        {
            name: np.concatenate([features[name][rows] for features, _, rows, _ in used])
            for name in names
        },
        np.concatenate([truth[rows] for _, truth, rows, _ in used]),
        np.concatenate([np.full(rows.sum(), weight / rows.sum()) for *_, rows, weight in used]),
    )
