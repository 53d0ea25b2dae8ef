"""The alignment service's operations."""

from typing import Literal

from taxoweave_shared.contracts.alignment.options import WetaOptions
from taxoweave_shared.contracts.base import ALIGNMENT, Contract, example
from taxoweave_shared.contracts.values import (
    EXAMPLE_SOURCE,
    EXAMPLE_TAXONOMY,
    EXAMPLE_VECTORS,
    Suggested,
    SuggestionsRef,
    TaxonomyRef,
    Top,
    VectorsRef,
    example_suggestions,
)


class Shortlist(WetaOptions):
    """One of WETA's two lists of targets for every source concept."""

    model_config = example(
        approach="hierarchy",
        source=EXAMPLE_SOURCE,
        target=EXAMPLE_TAXONOMY,
        vectors=EXAMPLE_VECTORS,
    )
    approach: Literal["hierarchy", "classifier"]
    """Which of the two lists to make."""
    source: TaxonomyRef
    target: TaxonomyRef
    vectors: VectorsRef
    """A vector for every label of both taxonomies."""


class Blend(Contract):
    """WETA's blend: what both lists share, then the best of each."""

    model_config = example(
        hierarchy=example_suggestions(("12", "cook"), ("11", "baker")),
        classifier=example_suggestions(("11", "baker"), ("1", "food workers")),
        top=3,
    )
    hierarchy: SuggestionsRef
    """What `shortlist` gave with this approach."""
    classifier: SuggestionsRef
    """What `shortlist` gave with this approach."""
    top: Top = 5


SHORTLIST = ALIGNMENT.job("shortlist", Shortlist, Suggested)
BLEND = ALIGNMENT.job("blend", Blend, Suggested)
