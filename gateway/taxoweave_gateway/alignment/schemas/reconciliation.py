"""The messages of the W3C Reconciliation Service API 0.2."""

from typing import Annotated, Any, Literal

from pydantic import Field, RootModel, StringConstraints

from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.contracts.embeddings.encoding import MOST_TEXTS


class Type(Contract):
    id: str
    name: str


class Query(Contract):
    query: Annotated[str, StringConstraints(max_length=10_000)] = ""
    type: str | list[str] = []
    type_strict: Literal["any", "should", "all"] = "any"
    limit: Annotated[int, Field(ge=0)] = 5
    properties: list[dict[str, Any]] = []
    """Allowed by the protocol. They do not affect the result."""


class Queries(RootModel[Annotated[dict[str, Query], Field(max_length=MOST_TEXTS)]]):
    pass


class Feature(Contract):
    id: str
    value: float


class Candidate(Contract):
    id: str
    name: str
    description: str
    type: list[Type]
    score: float
    """The confidence, from 0 to 100."""
    match: bool
    features: list[Feature]


class Candidates(Contract):
    result: list[Candidate]


class Completion(Contract):
    id: str
    name: str
    description: str
    notable: list[Type]


class Completions(Contract):
    result: list[Completion]
