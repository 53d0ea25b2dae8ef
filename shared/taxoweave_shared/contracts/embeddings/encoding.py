"""The embeddings service's operations with the sentence encoder."""

from typing import Annotated

from pydantic import Field

from taxoweave_shared.contracts.base import EMBEDDINGS, Contract, example
from taxoweave_shared.contracts.values import (
    DEFAULT_ENCODER,
    EXAMPLE_TAXONOMY,
    Id,
    TaxonomyRef,
    Text,
)

NO_ENCODER = "none"
MOST_TEXTS = 1000
Texts = Annotated[list[Text], Field(min_length=1, max_length=MOST_TEXTS)]


class EncoderOptions(Contract):
    encoder: Id = DEFAULT_ENCODER
    """A tuned encoder's name, a model on the Hugging Face hub, a folder, or `none` for none."""


class Encode(Contract):
    """A vector for every label of a taxonomy, and for each concept's label with its description.

    The latter leave out what the concept excludes. A label that has an exclusion, or alternatives
    between slashes, also gets a vector for each name that is read from it.
    """

    model_config = example(taxonomy=EXAMPLE_TAXONOMY)
    taxonomy: TaxonomyRef
    encoder: Id = DEFAULT_ENCODER


class Encoded(Contract):
    vectors: Id
    texts: int
    """How many texts were encoded."""


class EncodeTexts(Contract):
    """A vector for each of a few texts, at once."""

    model_config = example(texts=["bread baker"])
    texts: Texts
    encoder: Id = DEFAULT_ENCODER


class EncodedTexts(Contract):
    vectors: dict[str, list[float]]
    """Each text's vector."""
    fingerprint: str
    """A hash of the encoder's files. Vectors can be compared only if theirs is the same."""


ENCODE = EMBEDDINGS.job("encode", Encode, Encoded, version=2)
ENCODE_TEXTS = EMBEDDINGS.call("encode-texts", EncodeTexts, EncodedTexts)
