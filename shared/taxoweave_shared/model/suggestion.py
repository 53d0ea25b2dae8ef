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
class SkillGap:
    """How much a skill is asked for with a term and with a concept. 1 is the corpus's average."""

    skill_id: str
    skill_label: str
    term_rca: float
    concept_rca: float


@dataclass(frozen=True, slots=True)
class Place:
    """A concept that a new term may be a label of, or belong under."""

    target_id: str
    target_label: str
    confidence: float
    adequacy: float
    specificity: float
    comparability: float | None = None
    skill_gap: tuple[SkillGap, ...] = ()


class Kind(StrEnum):
    """What a term looks like to its first place."""

    LABEL = "label"
    NARROWER = "narrower"


@dataclass(frozen=True, slots=True)
class Period:
    start: str
    """An ISO date."""
    count: int
    """The documents that mention the term."""
    share: float
    """Their share of the period's documents."""


@dataclass(frozen=True, slots=True)
class Trend:
    periods: tuple[Period, ...]
    growth: float
    """The term's share of the later half of the documents, over its share of the earlier half."""
    emergence: float
    """The log2 of the least growth that the counts make likely. Negative for a sure decline."""


@dataclass(frozen=True, slots=True)
class Meaning:
    """A cluster of a term's uses."""

    share: float
    words: tuple[str, ...]
    """Those that set its contexts apart."""
    examples: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Term:
    """A term of the corpus that the taxonomy lacks."""

    term: str
    count: int
    score: float
    generality: float
    places: tuple[Place, ...]
    kind: Kind | None = None
    variants: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    trend: Trend | None = None
    groups: tuple[str, ...] = ()
    """The values of the group field whose models proposed it."""
    meanings: tuple[Meaning, ...] = ()
    """Two if the corpus seems to use the term in two, and otherwise none."""
