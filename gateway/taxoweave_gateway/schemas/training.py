"""The request that starts a training."""

from typing import Literal

from taxoweave_shared.contracts.base import Contract, example
from taxoweave_shared.contracts.embeddings import Grid
from taxoweave_shared.contracts.values import (
    DEFAULT_SEED,
    EXAMPLE_CORPUS,
    EXAMPLE_TAXONOMY,
    CorpusRef,
    Seed,
    TaxonomyRef,
)

MODEL_FORMATS: dict[str, Literal["text", "binary"]] = {
    "vec": "text",
    "txt": "text",
    "bin": "binary",
}


class TrainingRequest(Contract):
    model_config = example(
        taxonomy=EXAMPLE_TAXONOMY,
        corpus=EXAMPLE_CORPUS,
        grid=[{"dimensions": 8}, {"dimensions": 8, "algorithm": "word2vec"}],
    )
    taxonomy: TaxonomyRef
    corpus: CorpusRef
    field: str | None = None
    """The documents' field to read. By default, the corpus's text field."""
    grid: Grid | None = None
    """The models to train. By default, a few that suit the corpus's size."""
    seed: Seed = DEFAULT_SEED
