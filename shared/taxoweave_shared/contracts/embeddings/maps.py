"""The embeddings service's picture of a model."""

from typing import Annotated

from pydantic import Field

from taxoweave_shared.contracts.base import EMBEDDINGS, Contract, example
from taxoweave_shared.contracts.embeddings.words import ModelRef
from taxoweave_shared.contracts.values import (
    DEFAULT_SEED,
    EXAMPLE_TAXONOMY,
    EXAMPLE_VECTORS,
    Seed,
    TaxonomyRef,
)

PointLimit = Annotated[int, Field(ge=4, le=2000)]


class DrawMap(Contract):
    """Lay out, by t-SNE, a taxonomy's commonest labels in a model and the words nearest them."""

    model_config = example(model=EXAMPLE_VECTORS, taxonomy=EXAMPLE_TAXONOMY)
    model: ModelRef
    taxonomy: TaxonomyRef
    limit: PointLimit = 800
    seed: Seed = DEFAULT_SEED


class Point(Contract):
    word: str
    x: float
    """Its horizontal position. Only the distances between points have a meaning."""
    y: float
    """Its vertical position."""
    concept_id: str
    """The concept that has the word as a label, or else that of the nearest label."""
    concept_label: str
    """That concept's preferred label."""
    is_label: bool
    """Whether the word is a label of the taxonomy."""


class Map(Contract):
    points: list[Point]
    """The labels first, commonest first."""


MAP = EMBEDDINGS.job("map", DrawMap, Map)
