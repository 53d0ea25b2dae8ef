"""The alignment service's rating of suggestions against gold."""

from typing import Annotated

from pydantic import Field

from taxoweave_shared.contracts.base import ALIGNMENT, Contract, example
from taxoweave_shared.contracts.values import (
    EXAMPLE_TAXONOMY,
    MappingsRef,
    SuggestionsRef,
    TaxonomyRef,
    Top,
    example_suggestions,
)


class Evaluate(Contract):
    """Rate suggestions against a gold mapping, over the sources that have gold."""

    model_config = example(
        suggestions=example_suggestions(("12", "cook"), ("11", "baker")),
        gold=[{"source_id": "a", "target_id": "11"}],
        target=EXAMPLE_TAXONOMY,
    )
    suggestions: SuggestionsRef
    """What to rate: an artifact's id, or a list."""
    gold: Annotated[MappingsRef, Field(description="Any of a source's targets counts as right.")]
    target: TaxonomyRef | None = None
    """Needed for wMRR."""
    top: Top = 5


class Accuracy(Contract):
    sources: int
    """How many sources have gold."""
    top: list[float]
    """Top-1, top-2 and so on."""
    mrr: float
    """The mean reciprocal rank of the first right target."""
    wmrr: float | None
    """MRR with partial credit for a target that is near the right one. Null without `target`."""


EVALUATE = ALIGNMENT.call("evaluate", Evaluate, Accuracy)
