"""The similarity service's operations."""

from typing import Annotated

from pydantic import Field

from taxoweave_shared.contracts.base import SIMILARITY, Contract, example
from taxoweave_shared.contracts.values import DEFAULT_SEED, EXAMPLE_TAXONOMY, Id, Seed, TaxonomyRef

ScoredPair = tuple[str, str, float]
PairsRef = Id | Annotated[list[ScoredPair], Field(max_length=100_000)]


class ScorePairs(Contract):
    """Score pairs of words by where they stand in a taxonomy."""

    model_config = example(taxonomy=EXAMPLE_TAXONOMY, pairs=[["baker", "chef"]])
    taxonomy: TaxonomyRef
    measure: str = "hss"
    pairs: Annotated[list[tuple[str, str]], Field(max_length=100_000)]


class Scores(Contract):
    scores: list[float | None]
    """Null where the taxonomy lacks a word of the pair."""


class SamplePairs(Contract):
    """Draw scored pairs of labels, against which word vectors can be judged."""

    model_config = example(taxonomy=EXAMPLE_TAXONOMY, count=10)
    taxonomy: TaxonomyRef
    measure: str = "hss"
    count: Annotated[int, Field(ge=1, le=1_000_000)] = 30_000
    stratified: bool = False
    """Give each distance in the taxonomy an equal share, instead of drawing uniformly."""
    seed: Seed = DEFAULT_SEED


class Sample(Contract):
    pairs: Id
    count: int


SCORE = SIMILARITY.call("score", ScorePairs, Scores)
SAMPLE = SIMILARITY.job("sample", SamplePairs, Sample)
