"""Judging models by taxonomies."""

from functools import lru_cache
from statistics import fmean

import numpy as np
from msgspec import Struct
from threadpoolctl import threadpool_limits

from taxoweave_embeddings.models import Model
from taxoweave_embeddings.operations.files import keep_model
from taxoweave_embeddings.operations.training import fit
from taxoweave_embeddings.operations.words import model_of
from taxoweave_embeddings.selection import taxovec
from taxoweave_embeddings.selection.retrieval import QUERIES, TIE, TRIAL_QUERIES, RetrievalTask
from taxoweave_shared.contracts.embeddings.selection import (
    Choose,
    Chosen,
    Criteria,
    Rating,
    Trial,
    TrialResult,
)
from taxoweave_shared.contracts.embeddings.words import ModelRef
from taxoweave_shared.contracts.similarity.scoring import ScoredPair
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.numeric.vectors import VectorTable
from taxoweave_shared.platform.jobs.work import Work
from taxoweave_shared.platform.store.arrays import load_arrays, save_arrays
from taxoweave_shared.platform.store.artifacts import id_of, is_id

_retrieval_task = lru_cache(maxsize=8)(RetrievalTask.of)


class _Marks(Struct):
    """Stored with the model's cosine for every pair."""

    exam: str
    retrieval: float | None
    subwords: bool


def trial(request: Trial, work: Work) -> TrialResult:
    evaluator = _Evaluator(request, work)
    model = fit(request, work, request.share)
    marks, cosines = evaluator.evaluate(model, QUERIES if request.share == 1 else TRIAL_QUERIES)
    return TrialResult(
        marks=save_arrays(work.store, "marks", marks, {"cosines": cosines}),
        draft=keep_model(model, [], work) if request.share == 1 else None,
    )


def choose(request: Choose, work: Work) -> Chosen:
    evaluator = _Evaluator(request, work)
    marks, cosines = zip(*map(evaluator.marks, request.models), strict=True)
    agreements = taxovec.rate(cosines, evaluator.samples)
    ratings = [
        Rating(
            score=each.correlation if own.retrieval is None else own.retrieval,
            retrieval=own.retrieval,
            correlation=each.correlation,
            coverage=each.coverage,
            stability=each.stability,
        )
        for own, each in zip(marks, agreements, strict=True)
    ]

    def preference(at: int) -> float:
        score, favoured = ratings[at].score, marks[at].subwords and marks[at].retrieval is not None
        return -np.inf if score is None else score + TIE * favoured

    order = sorted(range(len(ratings)), key=preference, reverse=True)
    return Chosen(order=order, ratings=ratings, curve=agreements[order[0]].curve)


class _Evaluator:
    def __init__(self, criteria: Criteria, work: Work) -> None:
        self._work = work
        self._tasks = [_retrieval_task(work.taxonomy(ref)) for ref in criteria.taxonomies]
        recipe = criteria.model_dump_json(include=set(Criteria.model_fields))
        self._exam = id_of("exam", recipe.encode())
        self.samples = [
            work.store.get_json("pairs", ref, list[ScoredPair]) if isinstance(ref, str) else ref
            for ref in criteria.samples
        ]

    def marks(self, ref: ModelRef) -> tuple[_Marks, taxovec.Floats]:
        if not (isinstance(ref, str) and is_id("marks", ref)):
            return self.evaluate(model_of(ref, self._work))
        marks, arrays = load_arrays(self._work.store, "marks", ref, _Marks)
        if marks.exam != self._exam:
            raise InvalidInput(f"{ref} is from a trial with other samples or taxonomies")
        return marks, arrays["cosines"]

    def evaluate(self, model: Model, queries: int = QUERIES) -> tuple[_Marks, taxovec.Floats]:
        pairs = [pair for sample in self.samples for pair in sample]
        retrieved = (label for task in self._tasks for label in task.labels)
        labels = list(dict.fromkeys((*retrieved, *(label for pair in pairs for label in pair[:2]))))
        vectors = VectorTable(labels, model.embed(labels))
        with threadpool_limits(1):
            scores = [s for task in self._tasks if (s := task.score(vectors, queries)) is not None]
        marks = _Marks(self._exam, fmean(scores) if scores else None, model.subwords is not None)
        return marks, taxovec.cosines(vectors, pairs)
