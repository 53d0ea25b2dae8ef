"""Drawing scored pairs of labels."""

from taxoweave_shared.contracts.similarity import scoring
from taxoweave_shared.platform.jobs.work import Work
from taxoweave_similarity.operations.scoring import index_of
from taxoweave_similarity.sampling import sample_pairs


def sample(request: scoring.SamplePairs, work: Work) -> scoring.Sample:
    index = index_of(request.taxonomy, work)
    pairs = sample_pairs(
        index, request.count, request.seed, measure=request.measure, stratified=request.stratified
    )
    return scoring.Sample(pairs=work.store.put_json("pairs", pairs), count=len(pairs))
