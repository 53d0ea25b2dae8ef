"""Values that many operations take: small ones inline, large ones by their artifact's id."""

from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    Field,
    StringConstraints,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.suggestion import Suggestion

DEFAULT_SEED = 0
PREVIEW = 100

Id = Annotated[str, StringConstraints(min_length=1, max_length=200, pattern=r"^[^\x00]*$")]
Text = Annotated[str, StringConstraints(min_length=1, max_length=10_000, pattern=r"\S")]
Seed = Annotated[int, Field(ge=0, lt=2**31)]
Top = Annotated[int, Field(ge=1, le=100)]


def _one_finding(level: object, validate: ValidatorFunctionWrapHandler) -> object:
    try:
        return validate(level)
    except ValidationError:
        raise ValueError("give a number from 1 to 1000, or 'leaves'") from None


Level = Annotated[
    Annotated[int, Field(ge=1, le=1000)] | Literal["leaves"], WrapValidator(_one_finding)
]


class InlineConcept(Contract):
    id: Text
    label: Text
    parents: list[Text] = []
    """The ids of its broader concepts."""
    alt_labels: list[Text] = []
    description: str = ""


def _one_length(vectors: Any) -> Any:
    if len(set(map(len, vectors.values() if isinstance(vectors, dict) else vectors))) > 1:
        raise ValueError("all vectors must have the same length")
    return vectors


Vector = Annotated[
    list[Annotated[float, Field(ge=-1e9, le=1e9)]], Field(min_length=1, max_length=4096)
]
VectorList = Annotated[list[Vector], AfterValidator(_one_length)]
TaxonomyRef = Id | Annotated[list[InlineConcept], Field(min_length=1, max_length=10_000)]
CorpusRef = Id | Annotated[list[str], Field(min_length=1, max_length=100_000)]
VectorsRef = Id | Annotated[dict[Text, Vector], Field(min_length=1), AfterValidator(_one_length)]
SuggestionsRef = Id | list[Suggestion]
MappingsRef = Id | list[Mapping]


class Suggested(Contract):
    suggestions: Id
    """The artifact that holds them all."""
    count: int
    preview: list[Suggestion]
    """The first hundred."""


EXAMPLE_TAXONOMY: list[dict[str, Any]] = [
    {"id": "1", "label": "food workers"},
    {"id": "11", "label": "baker", "parents": ["1"]},
    {"id": "12", "label": "cook", "parents": ["1"], "alt_labels": ["chef"]},
    {"id": "2", "label": "drivers"},
    {"id": "21", "label": "bus driver", "parents": ["2"]},
]
EXAMPLE_SOURCE: list[dict[str, Any]] = [
    {"id": "a", "label": "bread baker"},
    {"id": "b", "label": "coach driver"},
]
EXAMPLE_VECTORS = {
    "food workers": [0.8, 0.2, 0.5],
    "baker": [1.0, 0.0, 0.1],
    "bread baker": [1.0, 0.1, 0.1],
    "cook": [0.6, 0.0, 0.8],
    "chef": [0.5, 0.1, 0.8],
    "drivers": [0.1, 0.9, 0.4],
    "bus driver": [0.0, 1.0, 0.1],
    "coach driver": [0.1, 1.0, 0.0],
}
EXAMPLE_CORPUS = 5 * [
    "The baker and the confectioner start before dawn.",
    "The cook and the confectioner share a kitchen.",
    "A bus driver or a courier needs a licence.",
]


DEFAULT_ENCODER = "ibm-granite/granite-embedding-107m-multilingual"


def example_suggestions(*targets: tuple[str, str]) -> list[dict[str, Any]]:
    source = {"source_id": "a", "source_label": "bread baker"}
    verdict = {"relation": "skos:closeMatch", "proposed": False}
    return [
        source
        | {"rank": rank, "target_id": id, "target_label": label, "confidence": 0.5 / rank}
        | verdict
        for rank, (id, label) in enumerate(targets, 1)
    ]
