"""The messages of the W3C Reconciliation Service API 0.2."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, RootModel, StringConstraints

from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.contracts.embeddings.encoding import MOST_TEXTS


class EntityType(Contract):
    id: str
    name: str
    """The type's name."""


class EntityQuery(Contract):
    query: Annotated[str, StringConstraints(max_length=10_000)] = ""
    type: str | list[str] = []
    type_strict: Literal["any", "should", "all"] = "any"
    limit: Annotated[int, Field(ge=0)] = 5
    properties: list[dict[str, Any]] = []
    """Allowed by the protocol. They do not affect the result."""


class Queries(RootModel[Annotated[dict[str, EntityQuery], Field(max_length=MOST_TEXTS)]]):
    pass


class QueryBatch(BaseModel):
    # No contract, since clients may send form fields of their own.
    queries: str = Field(
        description="A batch of queries, as JSON.", examples=['{"q0": {"query": "bread baker"}}']
    )


class Feature(Contract):
    id: str
    """The signal's name."""
    value: float
    """Its share of the score."""


class Candidate(Contract):
    id: str
    name: str
    """The concept's preferred label."""
    description: str
    type: list[EntityType]
    """The concept's types."""
    score: float
    """The confidence, from 0 to 100."""
    match: bool
    """Whether it is sure enough to be matched without review."""
    features: list[Feature]
    """What the score is made of."""


class Candidates(Contract):
    result: list[Candidate]
    """The best first."""


class Completion(Contract):
    id: str
    name: str
    """The concept's preferred label."""
    description: str
    notable: list[EntityType]
    """The concept's types."""


class Completions(Contract):
    result: list[Completion]
    """The best first."""
