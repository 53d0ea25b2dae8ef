"""Linking: enrichment says what to compare, embeddings compares it, and enrichment chooses."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from taxoweave_shared.contracts.base import EMBEDDINGS, ENRICHMENT, Contract, example
from taxoweave_shared.contracts.values import (
    DEFAULT_ENCODER,
    EXAMPLE_TAXONOMY,
    Id,
    TaxonomyRef,
    Text,
    Top,
)

MOST_TEXTS, MOST_CHARACTERS = 1000, 20_000
MOST_COMPARED, MOST_COMPARISONS = 20_000, 200_000
Offset = Annotated[int, Field(ge=0)]
_EXAMPLE = example(taxonomy=EXAMPLE_TAXONOMY, texts=["Two chefs and a bus driver"])


class Span(Contract):
    start: Offset
    end: Offset
    term: Text | None = None
    """The label to look up, such as a lemma. By default, what the span holds."""


class PlanLinks(Contract):
    """Find a taxonomy's terms in texts, and list the comparisons that tell their concepts apart."""

    model_config = _EXAMPLE
    taxonomy: TaxonomyRef
    texts: Annotated[list[str], Field(max_length=MOST_TEXTS)]
    """Up to 20,000 characters in all."""
    spans: list[Annotated[list[Span], Field(max_length=MOST_CHARACTERS)]] | None = None
    """For each text, the terms to link, if they are known. By default, all that are found."""

    @model_validator(mode="after")
    def _fit(self) -> Self:
        if sum(map(len, self.texts)) > MOST_CHARACTERS:
            raise ValueError(f"the texts have more than {MOST_CHARACTERS:,} characters in all")
        if self.spans is not None:
            if len(self.spans) != len(self.texts):
                raise ValueError("there must be one list of spans for each text")
            for text, spans in zip(self.texts, self.spans, strict=True):
                if not all(s.end <= len(text) and text[s.start : s.end].strip() for s in spans):
                    raise ValueError("a span is blank, or ends after its text")
        return self


class Comparisons(Contract):
    texts: Annotated[list[Text], Field(max_length=MOST_COMPARED)]
    pairs: Annotated[list[tuple[Offset, Offset]], Field(max_length=MOST_COMPARISONS)]
    """Places among the texts."""


class CompareTexts(Comparisons):
    """The cosines of pairs of texts, by the sentence encoder."""

    model_config = example(texts=["bread baker", "cook"], pairs=[[0, 1]])
    encoder: Id = DEFAULT_ENCODER


class Cosines(Contract):
    cosines: list[float]
    """One for each pair, in order."""


class ChooseLinks(PlanLinks):
    """Find a taxonomy's terms in texts, and choose each one's concept."""

    cosines: list[Annotated[float, Field(ge=-1, le=1)]] | None = None
    """One for each pair that `plan-links` gave. Without them, only the taxonomy's links count."""
    top: Top = 3


class LinkedConcept(Contract):
    id: str
    label: str
    confidence: float
    """The chance that it is the one meant, if any of the term's concepts is."""


class Link(Contract):
    start: int
    end: int
    text: str
    concepts: list[LinkedConcept]
    """The likeliest first. None if a given span is no label."""


class Links(Contract):
    links: list[list[Link]]
    """For each text."""


PLAN_LINKS = ENRICHMENT.call("plan-links", PlanLinks, Comparisons)
COMPARE_TEXTS = EMBEDDINGS.call("compare-texts", CompareTexts, Cosines)
CHOOSE_LINKS = ENRICHMENT.call("choose-links", ChooseLinks, Links)
