"""The request that starts an enrichment."""

from typing import Literal

from taxoweave_shared.contracts.base import Contract, example
from taxoweave_shared.contracts.embeddings import Grid
from taxoweave_shared.contracts.enrichment import Limit
from taxoweave_shared.contracts.values import (
    DEFAULT_SEED,
    EXAMPLE_CORPUS,
    EXAMPLE_TAXONOMY,
    CorpusRef,
    Seed,
    TaxonomyRef,
)

EnrichmentMethod = Literal["nee"]


class EnrichmentRequest(Contract):
    model_config = example(taxonomy=EXAMPLE_TAXONOMY, corpus=EXAMPLE_CORPUS, method="nee")
    taxonomy: TaxonomyRef
    corpus: CorpusRef
    method: EnrichmentMethod = "nee"
    field: str | None = None
    """The documents' field to read. By default, the corpus's text field."""
    limit: Limit = 1000
    grid: Grid | None = None
    """The word models among which NEE chooses."""
    seed: Seed = DEFAULT_SEED
