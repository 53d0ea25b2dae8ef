"""The enrichment service's operations."""

from typing import Annotated

from pydantic import Field

from taxoweave_shared.contracts.base import ENRICHMENT, Contract, example
from taxoweave_shared.contracts.values import (
    EXAMPLE_TAXONOMY,
    EXAMPLE_VECTORS,
    Id,
    TaxonomyRef,
    Text,
    VectorsRef,
)
from taxoweave_shared.suggestions import Term

Limit = Annotated[int, Field(ge=1, le=100_000)]


class ScoreMentions(Contract):
    """NEE: propose the mentions nearest to a taxonomy's labels, each with three concepts."""

    model_config = example(
        taxonomy=EXAMPLE_TAXONOMY,
        vectors=EXAMPLE_VECTORS,
        mentions={"baker": 9, "bus driver": 8, "bread baker": 5, "coach driver": 4},
    )
    taxonomy: TaxonomyRef
    vectors: VectorsRef
    """A vector for every label, and for every mention that is given inline."""
    mentions: (
        Id
        | Annotated[
            dict[Text, Annotated[int, Field(ge=1, le=10**12)]], Field(min_length=1, max_length=2000)
        ]
    )
    """The labels' neighbourhoods from the embeddings service, or a corpus's words with counts."""
    limit: Limit = 1000


class Found(Contract):
    terms: Id
    """The artifact that holds them all."""
    count: int
    preview: list[Term]
    """The first hundred."""


SCORE_MENTIONS = ENRICHMENT.job("score", ScoreMentions, Found)
