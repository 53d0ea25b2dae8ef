"""The alignment service's operations."""

from typing import Annotated, Any, Literal

from pydantic import Field

from taxoweave_shared.contracts.base import ALIGNMENT, Contract, example
from taxoweave_shared.contracts.values import (
    DEFAULT_SEED,
    EXAMPLE_SOURCE,
    EXAMPLE_TAXONOMY,
    EXAMPLE_VECTORS,
    Level,
    MappingsRef,
    Seed,
    Suggested,
    SuggestionsRef,
    TaxonomyRef,
    Top,
    VectorsRef,
)

Classifier = Literal["network", "forest", "svm", "knn", "cross-validated"]


def _example_list(*targets: tuple[str, str]) -> list[dict[str, Any]]:
    source = {"source_id": "a", "source_label": "bread baker"}
    verdict = {"relation": "skos:closeMatch", "proposed": False}
    return [
        source
        | {"rank": rank, "target_id": id, "target_label": label, "confidence": 0.5 / rank}
        | verdict
        for rank, (id, label) in enumerate(targets, 1)
    ]


class Shortlist(Contract):
    """One of WETA's two lists of targets for every source concept."""

    model_config = example(
        approach="hierarchy",
        source=EXAMPLE_SOURCE,
        target=EXAMPLE_TAXONOMY,
        vectors=EXAMPLE_VECTORS,
    )
    approach: Literal["hierarchy", "classifier"]
    source: TaxonomyRef
    target: TaxonomyRef
    vectors: VectorsRef
    """A vector for every label of both taxonomies."""
    level: Level | None = None
    top: Top = 5
    classifier: Classifier = "network"
    known: MappingsRef = []
    """Accepted mappings join the classifier's training data."""
    seed: Seed = DEFAULT_SEED


class Blend(Contract):
    """WETA's blend: what both lists share, then the best of each."""

    model_config = example(
        hierarchy=_example_list(("12", "cook"), ("11", "baker")),
        classifier=_example_list(("11", "baker"), ("1", "food workers")),
        top=3,
    )
    hierarchy: SuggestionsRef
    classifier: SuggestionsRef
    top: Top = 5


class Evaluate(Contract):
    """Rate suggestions against a gold mapping, over the sources that have gold."""

    model_config = example(
        suggestions=_example_list(("12", "cook"), ("11", "baker")),
        gold=[{"source_id": "a", "target_id": "11"}],
        target=EXAMPLE_TAXONOMY,
    )
    suggestions: SuggestionsRef
    gold: Annotated[MappingsRef, Field(description="Any of a source's targets counts as right.")]
    target: TaxonomyRef | None = None
    """Needed for wMRR."""
    top: Top = 5


class Accuracy(Contract):
    sources: int
    top: list[float]
    """Top-1, top-2 and so on."""
    mrr: float
    wmrr: float | None


SHORTLIST = ALIGNMENT.job("shortlist", Shortlist, Suggested)
BLEND = ALIGNMENT.job("blend", Blend, Suggested)
EVALUATE = ALIGNMENT.call("evaluate", Evaluate, Accuracy)
