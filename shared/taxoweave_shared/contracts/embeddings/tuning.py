"""The embeddings service's fine-tuning of a sentence encoder."""

from typing import Annotated

from pydantic import Field

from taxoweave_shared.contracts.base import EMBEDDINGS, Contract, example
from taxoweave_shared.contracts.values import (
    DEFAULT_ENCODER,
    DEFAULT_SEED,
    EXAMPLE_TAXONOMY,
    Id,
    MappingsRef,
    Seed,
    TaxonomyRef,
)


class Tune(Contract):
    """Fine-tune an encoder on a taxonomy's own texts. It needs the sentence-transformers extra."""

    model_config = example(taxonomy=EXAMPLE_TAXONOMY, epochs=1)
    taxonomy: TaxonomyRef
    known: MappingsRef = []
    """Mappings into the taxonomy. The texts of each accepted source are learnt as its target's."""
    source: TaxonomyRef | None = None
    """The taxonomy that `known` maps from. Without it, the mappings' own labels are read."""
    encoder: Id = DEFAULT_ENCODER
    """The encoder to start from: a BERT or XLM-R model, or a tuned one."""
    epochs: Annotated[int, Field(ge=1, le=100)] | None = None
    """Passes over the concepts. By default, as many as take a few minutes at most."""
    seed: Seed = DEFAULT_SEED
    """The same input and seed give the same encoder on the same machine."""


class EncoderSummary(Contract):
    id: str
    base: str
    """The pretrained model whose other weights it runs with."""
    concepts: int
    """How many concepts it was tuned on."""
    mappings: int
    """How many known mappings it learnt from."""
    steps: int
    """How many batches it was trained on."""
    notes: list[str]


TUNE = EMBEDDINGS.job("tune", Tune, EncoderSummary)
