"""Judging models by taxonomies."""

from functools import lru_cache
from statistics import fmean

import numpy as np
from msgspec import Struct
from threadpoolctl import threadpool_limits

from taxoweave_embeddings import taxovec
from taxoweave_embeddings.models import Model
from taxoweave_embeddings.operations.files import keep_model
from taxoweave_embeddings.operations.training import fit
from taxoweave_embeddings.operations.words import model_of
from taxoweave_embeddings.retrieval import Quiz
from taxoweave_shared.contracts.embeddings import ModelRef
from taxoweave_shared.contracts.selection import Choose, Chosen, Exam, Rating, Trial, Tried
from taxoweave_shared.contracts.similarity import ScoredPair
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.jobs.work import Work
from taxoweave_shared.store.arrays import load_arrays, save_arrays
from taxoweave_shared.store.artifacts import id_of, is_id
from taxoweave_shared.store.vectors import VectorTable

_quiz = lru_cache(maxsize=8)(Quiz.of)


class _Header(Struct):
    exam: str
    retrieval: float | None


def trial(request: Trial, work: Work) -> Tried:
    examiner = _Examiner(request, work)
    model = fit(request, work, request.share)
    retrieval, cosines = examiner.examine(model)
    marks = save_arrays(
        work.store, "marks", _Header(examiner.exam, retrieval), {"cosines": cosines}
    )
    return Tried(marks=marks, draft=keep_model(model, [], work) if request.share == 1 else None)


def choose(request: Choose, work: Work) -> Chosen:
    examiner = _Examiner(request, work)
    retrievals, cosines = zip(*map(examiner.marks, request.models), strict=True)
    agreements = taxovec.rate(cosines, examiner.samples)
    ratings = [
        Rating(
            score=each.correlation if retrieval is None else retrieval,
            retrieval=retrieval,
            correlation=each.correlation,
            coverage=each.coverage,
            stability=each.stability,
        )
        for retrieval, each in zip(retrievals, agreements, strict=True)
    ]
    scores = [-np.inf if each.score is None else each.score for each in ratings]
    order = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
    return Chosen(order=order, ratings=ratings, curve=agreements[order[0]].curve)


class _Examiner:
    def __init__(self, exam: Exam, work: Work) -> None:
        self._work = work
        self._quizzes = [_quiz(work.taxonomy(ref)) for ref in exam.taxonomies]
        self.exam = id_of("exam", exam.model_dump_json(include=set(Exam.model_fields)).encode())
        self.samples = [
            work.store.get_json("pairs", ref, list[ScoredPair]) if isinstance(ref, str) else ref
            for ref in exam.samples
        ]

    def marks(self, ref: ModelRef) -> tuple[float | None, taxovec.Floats]:
        if not (isinstance(ref, str) and is_id("marks", ref)):
            return self.examine(model_of(ref, self._work))
        header, arrays = load_arrays(self._work.store, "marks", ref, _Header)
        if header.exam != self.exam:
            raise InvalidInput(f"{ref} is from a trial with other samples or taxonomies")
        return header.retrieval, arrays["cosines"]

    def examine(self, model: Model) -> tuple[float | None, taxovec.Floats]:
        """A model's retrieval, and its cosine for every pair."""
        pairs = [pair for sample in self.samples for pair in sample]
        asked = (label for quiz in self._quizzes for label in quiz.labels)
        labels = list(dict.fromkeys((*asked, *(label for pair in pairs for label in pair[:2]))))
        vectors = VectorTable(labels, model.embed(labels))
        with threadpool_limits(1):
            scores = [s for quiz in self._quizzes if (s := quiz.score(vectors)) is not None]
        return fmean(scores) if scores else None, taxovec.cosines(vectors, pairs)
