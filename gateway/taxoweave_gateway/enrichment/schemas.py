"""The requests that start an enrichment or a placement."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from taxoweave_gateway.api.paging import Paging
from taxoweave_shared.contracts.base import Contract, example
from taxoweave_shared.contracts.embeddings.words import Grid
from taxoweave_shared.contracts.enrichment.mining import EXAMPLE_ADS
from taxoweave_shared.contracts.enrichment.terms import Exclude, Limit
from taxoweave_shared.contracts.values import (
    DEFAULT_ENCODER,
    DEFAULT_SEED,
    EXAMPLE_TAXONOMY,
    CorpusRef,
    Id,
    Seed,
    TaxonomyRef,
    Text,
    Top,
)

EnrichmentMethod = Literal["mined", "nee", "neo", "nes"]
TermOrder = Literal["score", "count", "emerging"]


class EnrichmentRequest(Contract):
    model_config = example(taxonomy=EXAMPLE_TAXONOMY, corpus=EXAMPLE_ADS, encoder="none")
    taxonomy: TaxonomyRef
    corpus: CorpusRef
    method: EnrichmentMethod = "mined"
    field: str | None = None
    """The documents' field to read. By default the text field, or with `skills` the title."""
    limit: Limit = 1000
    sort: TermOrder = "score"
    """The order in which the `limit` best terms are listed."""
    word: Text | None = None
    """Start from this word or phrase, instead of the whole taxonomy."""
    branch: Text | None = None
    """Start from this concept (an id, code or label) and those below it."""
    exclude: Exclude = []
    skills: TaxonomyRef | None = None
    """A taxonomy of skills, by which each term is compared with its concepts."""
    skills_field: str | None = None
    """The field that names skills. By default, the corpus's text field."""
    encoder: Id = DEFAULT_ENCODER
    """For `mined`: one of the server's encoders, or `none`."""
    grid: Grid | None = None
    """The word models among which the published methods choose."""
    seed: Seed = DEFAULT_SEED

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if self.word and self.branch:
            raise ValueError("start from a word or from a branch, not both")
        if self.method == "neo" and not self.skills:
            raise ValueError("the method neo needs a taxonomy of skills: give `skills`")
        if self.method == "mined" and self.grid:
            raise ValueError("the method mined trains no word model: a grid is for nee, neo or nes")
        if self.method != "mined" and self.sort == "emerging":
            raise ValueError("only the method mined finds trends to sort by")
        return self


class TermQuery(Paging):
    sort: TermOrder | None = None
    """By default, as the run's request says."""


class PlacementRequest(Contract):
    model_config = example(taxonomy=EXAMPLE_TAXONOMY, terms=["bread baker"], encoder="none")
    taxonomy: TaxonomyRef
    terms: TaxonomyRef | Annotated[list[Text], Field(min_length=1, max_length=10_000)]
    """A stored list, bare terms, or concepts whose descriptions are their definitions."""
    top: Top = 5
    encoder: Id = DEFAULT_ENCODER
