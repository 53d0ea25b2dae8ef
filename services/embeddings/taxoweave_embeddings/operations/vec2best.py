"""Rating word models on benchmarks. Only the handlers that run in a child load scikit-learn."""

from taxoweave_embeddings.evaluation import pce
from taxoweave_embeddings.evaluation.readers import read_sets
from taxoweave_embeddings.evaluation.sets import BenchmarkSet, RatedPairs
from taxoweave_embeddings.evaluation.space import Space
from taxoweave_embeddings.operations.words import model_of
from taxoweave_embeddings.uploads import BenchmarksImport
from taxoweave_shared.contracts.embeddings.vec2best import (
    BenchmarksSummary,
    Compared,
    CompareModels,
    Rate,
    Rated,
)
from taxoweave_shared.platform.jobs.work import Work


def import_benchmarks(request: BenchmarksImport, work: Work) -> BenchmarksSummary:
    found, notes = read_sets(request.paths)
    artifact = work.store.put_json("benchmarks", found)
    return BenchmarksSummary(id=artifact, sets=[one.name for one in found], notes=notes)


def rate(request: Rate, work: Work) -> Rated:
    from taxoweave_embeddings.evaluation import rating

    benchmarks: list[BenchmarkSet] = (
        work.store.get_json("benchmarks", request.benchmarks, list[BenchmarkSet])
        if isinstance(request.benchmarks, str)
        else [RatedPairs("inline", request.benchmarks)]
    )
    model = model_of(request.model, work)
    space = Space(model.words, model.vectors, request.ignore_case)
    scores = []
    for done, benchmark in enumerate(benchmarks):
        work.progress(done / len(benchmarks))
        scores += rating.rate(space, benchmark, request.seed)
    return Rated(scores=scores)


def compare(request: CompareModels, work: Work) -> Compared:
    return pce.compare(request.models, request.alpha)
