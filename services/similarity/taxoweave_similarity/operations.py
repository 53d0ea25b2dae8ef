"""The handlers of the service's operations."""

import math
from functools import lru_cache

from taxoweave_shared.contracts.similarity import Sample, SamplePairs, ScorePairs, Scores
from taxoweave_shared.jobs.work import Work
from taxoweave_similarity.index import SimilarityIndex
from taxoweave_similarity.measures import score_words
from taxoweave_similarity.sampling import sample_pairs

_index = lru_cache(maxsize=4)(SimilarityIndex)


def score(request: ScorePairs, work: Work) -> Scores:
    scores = score_words(_index(work.taxonomy(request.taxonomy)), request.measure, request.pairs)
    return Scores(scores=[None if math.isnan(value) else value for value in scores.tolist()])


def sample(request: SamplePairs, work: Work) -> Sample:
    index = _index(work.taxonomy(request.taxonomy))
    pairs = sample_pairs(
        index, request.count, request.seed, measure=request.measure, stratified=request.stratified
    )
    return Sample(pairs=work.store.put_json("pairs", pairs), count=len(pairs))
