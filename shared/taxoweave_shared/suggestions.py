"""What the engine offers an expert: targets for a source, and new terms with their places."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Relation(StrEnum):
    """Read from source to target: with `BROAD`, the target is the broader of the two."""

    EXACT = "skos:exactMatch"
    CLOSE = "skos:closeMatch"
    BROAD = "skos:broadMatch"
    NARROW = "skos:narrowMatch"
    RELATED = "skos:relatedMatch"


@dataclass(frozen=True, slots=True)
class Evidence:
    """The labels that matched best, and each signal's share of the score."""

    source_label: str
    target_label: str
    shares: dict[str, float]


@dataclass(frozen=True, slots=True)
class Suggestion:
    source_id: str
    source_label: str
    rank: int
    target_id: str
    target_label: str
    relation: Relation
    confidence: float
    proposed: bool
    evidence: Evidence | None = None


def by_source(suggestions: Iterable[Suggestion]) -> dict[str, list[Suggestion]]:
    """Each source's suggestions, best first."""
    lists: dict[str, list[Suggestion]] = {}
    for suggestion in suggestions:
        lists.setdefault(suggestion.source_id, []).append(suggestion)
    return {source: sorted(own, key=lambda each: each.rank) for source, own in lists.items()}


@dataclass(frozen=True, slots=True)
class Place:
    """A concept under which a new term may belong."""

    target_id: str
    target_label: str
    confidence: float
    adequacy: float
    specificity: float
    comparability: float | None = None


@dataclass(frozen=True, slots=True)
class Term:
    """A term of the corpus that the taxonomy lacks."""

    term: str
    count: int
    score: float
    generality: float
    places: tuple[Place, ...]
