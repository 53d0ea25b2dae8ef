"""The requests that start an alignment and that match a few texts."""

from typing import Literal

from taxoweave_shared.contracts.alignment.weta import Classifier
from taxoweave_shared.contracts.base import Contract, example
from taxoweave_shared.contracts.embeddings.encoding import Texts
from taxoweave_shared.contracts.embeddings.words import Grid
from taxoweave_shared.contracts.values import (
    DEFAULT_ENCODER,
    DEFAULT_SEED,
    EXAMPLE_SOURCE,
    EXAMPLE_TAXONOMY,
    Id,
    Level,
    MappingsRef,
    Seed,
    TaxonomyRef,
    Top,
)

AlignmentMethod = Literal["fused", "weta"]


class AlignmentRequest(Contract):
    model_config = example(source=EXAMPLE_SOURCE, target=EXAMPLE_TAXONOMY, encoder="none")
    source: TaxonomyRef
    target: TaxonomyRef
    method: AlignmentMethod = "fused"
    level: Level | None = None
    """Offer only this level of the target, each concept standing for its subtree."""
    top: Top = 5
    encoder: Id = DEFAULT_ENCODER
    """One of the server's `TAXOWEAVE_ENCODERS`, or `none` to go by spelling and structure alone."""
    known: MappingsRef = []
    """Accepted and rejected mappings, which are honoured and learnt from."""
    classifier: Classifier = "network"
    """WETA's classifier."""
    grid: Grid | None = None
    """The word models among which WETA chooses."""
    seed: Seed = DEFAULT_SEED


class MatchRequest(Contract):
    model_config = example(taxonomy=EXAMPLE_TAXONOMY, texts=["bread baker"], encoder="none")
    taxonomy: TaxonomyRef
    texts: Texts
    level: Level | None = None
    top: Top = 5
    encoder: Id = DEFAULT_ENCODER
