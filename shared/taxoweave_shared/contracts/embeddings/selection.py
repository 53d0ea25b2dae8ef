"""The embeddings service's operations that judge word models by taxonomies."""

from typing import Annotated

from pydantic import Field

from taxoweave_shared.contracts.base import EMBEDDINGS, Contract, example
from taxoweave_shared.contracts.embeddings.words import MOST_MODELS, ModelRef, ModelSummary, Train
from taxoweave_shared.contracts.similarity.scoring import PairsRef
from taxoweave_shared.contracts.values import (
    EXAMPLE_CORPUS,
    EXAMPLE_TAXONOMY,
    EXAMPLE_VECTORS,
    Id,
    TaxonomyRef,
)

MOST_TAXONOMIES = 8
Curve = list[tuple[int, float]]
"""The correlation as the sample grows: a number of pairs, and Pearson's r on so many."""


class Criteria(Contract):
    samples: Annotated[list[PairsRef], Field(max_length=MOST_TAXONOMIES)] = []
    """Scored pairs from each taxonomy, for TaxoVec's correlation."""
    taxonomies: Annotated[list[TaxonomyRef], Field(max_length=MOST_TAXONOMIES)] = []
    """For retrieval, which then decides instead of the correlation."""


class Trial(Train, Criteria):
    """Train a member of a grid and score it. Its scores outlast its weights, so that a grid can
    free those of the members that it rejects and still never train one twice."""

    model_config = example(
        sentences=EXAMPLE_CORPUS, settings={"dimensions": 8}, taxonomies=[EXAMPLE_TAXONOMY]
    )
    share: Annotated[float, Field(gt=0, le=1)] = 1
    """How much of the training to do."""


class TrialResult(Contract):
    marks: Id
    """The artifact with the trial's scores, for `choose`."""
    draft: ModelSummary | None
    """The model, if it was trained in full. It may have been dropped since: `train` remakes it."""


class Choose(Criteria):
    """Rank models by how well they follow taxonomies."""

    model_config = example(
        models=[EXAMPLE_VECTORS],
        samples=[[["cook", "chef", 0.8], ["cook", "baker", 0.2], ["baker", "bus driver", 0]]],
    )
    models: Annotated[list[ModelRef], Field(min_length=1, max_length=MOST_MODELS)]
    """Models, or the `marks` of trials that had the same samples and taxonomies."""


class Rating(Contract):
    score: float | None = None
    """What the model is ranked by: its retrieval if it has one, else its correlation."""
    retrieval: float | None = None
    """The mean reciprocal rank at which a label finds its kin among the taxonomy's labels."""
    correlation: float | None = None
    """Pearson's, on the pairs that all the models cover. Null if their scores are all alike."""
    coverage: float | None = None
    """The share of the pairs for which this model has both vectors."""
    stability: int | None = None
    """From this many pairs on, the correlation stays within 0.01. Null if it never settles."""


class Chosen(Contract):
    order: list[int]
    """The models' indices in the request, best first. Ties keep their order."""
    ratings: list[Rating]
    """For each model, in the request's order."""
    curve: Curve
    """The best model's."""


TRIAL = EMBEDDINGS.job("trial", Trial, TrialResult, version=2)
CHOOSE = EMBEDDINGS.job("choose", Choose, Chosen, version=3)
