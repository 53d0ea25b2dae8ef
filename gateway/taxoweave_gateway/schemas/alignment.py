"""The request that starts an alignment."""

from typing import Literal

from taxoweave_shared.contracts.alignment import Classifier
from taxoweave_shared.contracts.base import Contract, example
from taxoweave_shared.contracts.embeddings import Grid
from taxoweave_shared.contracts.values import (
    DEFAULT_SEED,
    EXAMPLE_SOURCE,
    EXAMPLE_TAXONOMY,
    Level,
    MappingsRef,
    Seed,
    TaxonomyRef,
    Top,
)

AlignmentMethod = Literal["weta"]


class AlignmentRequest(Contract):
    model_config = example(source=EXAMPLE_SOURCE, target=EXAMPLE_TAXONOMY, method="weta")
    source: TaxonomyRef
    target: TaxonomyRef
    method: AlignmentMethod = "weta"
    level: Level | None = None
    """Offer only this level of the target, each concept standing for its subtree."""
    top: Top = 5
    known: MappingsRef = []
    classifier: Classifier = "network"
    """WETA's classifier."""
    grid: Grid | None = None
    """The word models among which WETA chooses."""
    seed: Seed = DEFAULT_SEED
