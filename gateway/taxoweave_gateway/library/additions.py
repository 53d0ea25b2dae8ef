"""What a review added to a taxonomy, and how the reviewers classed it."""

from dataclasses import dataclass
from enum import StrEnum

from taxoweave_shared.model.suggestion import Relation


class TermKind(StrEnum):
    """What a new term is to the concept that it was offered for."""

    NOVEL = "novel"
    SPECIFICATION = "specification"
    GENERALISATION = "generalisation"
    SYNONYM = "synonym"
    NEITHER = "neither"


class SkillType(StrEnum):
    SOFT = "soft"
    HARD = "hard"
    DIGITAL = "digital"
    NONE = "none"


@dataclass(frozen=True)
class Addition:
    term: str
    """As the run found it."""
    label: str
    """As the reviewers worded it."""
    target_id: str
    relation: Relation
    reviewers: tuple[str, ...]
    count: int | None = None
    """How often the corpus has the term."""
    description: str = ""
    """The definition that a placed term came with."""
    kind: TermKind | None = None
    """What the reviewers take the term to be to its concept."""
    skill_type: SkillType | None = None
    concept_id: str = ""
    """The concept that has the label, once it is added."""
