"""One model's scores on benchmark sets, and the ranking of several models by those scores."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from taxoweave_embeddings.evaluation import sets, tasks
from taxoweave_embeddings.evaluation.detection import detection
from taxoweave_embeddings.evaluation.pce import Component, pce
from taxoweave_embeddings.evaluation.space import Space
from taxoweave_shared.errors import InvalidInput

PCE_TASKS = ("similarity", "analogy", "categorisation", "outlier detection")
SUMMARIES: dict[str, Callable[[list[float]], float]] = {"min": min, "mean": fmean, "max": max}


@dataclass(frozen=True)
class Score:
    task: str
    set: str
    metric: str
    value: float | None
    covered: int
    total: int


def rate(space: Space, benchmark: sets.BenchmarkSet, seed: int) -> list[Score]:
    match benchmark:
        case sets.RatedPairs():
            task, outcome = "similarity", tasks.similarity(space, benchmark)
        case sets.Analogies():
            task, outcome = "analogy", tasks.analogy(space, benchmark)
        case sets.Relations():
            task, outcome = "analogy", tasks.relation_degrees(space, benchmark)
        case sets.Categories():
            task, outcome = "categorisation", tasks.categorisation(space, benchmark, seed)
        case sets.Outliers():
            task, outcome = "outlier detection", tasks.outlier_detection(space, benchmark)
        case sets.Hypernyms():
            task, outcome = "hypernym detection", detection(space, benchmark, seed)
        case sets.Synonyms():
            task, outcome = "synonym detection", detection(space, benchmark, seed)
    return [
        Score(task, benchmark.name, metric, value, outcome.covered, outcome.total)
        for metric, value in outcome.scores.items()
    ]


def rank(models: Sequence[Sequence[Score]]) -> tuple[dict[str, Component], list[str]]:
    """PCE by each task's min, mean and max, with notes on what it could not use.

    The models have been rated on the same sets, in the same order.
    """
    by_task = defaultdict(list)
    notes = []
    for scores in zip(*models, strict=True):
        if scores[0].task in PCE_TASKS:
            values = [score.value for score in scores if score.value is not None]
            if len(values) == len(models):
                by_task[scores[0].task].append(values)
            elif len(models) > 1:
                notes.append(f"PCE leaves out {scores[0].set}: a model knows too few of its words")
    components = {}
    for name, summary in SUMMARIES.items():
        table = [
            [summary([values[model] for values in task]) for task in by_task.values()]
            for model in range(len(models))
        ]
        try:
            components[name] = pce(np.array(table))
        except InvalidInput as refusal:
            notes.append(str(refusal))
    return components, list(dict.fromkeys(notes))
