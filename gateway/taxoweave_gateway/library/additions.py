"""What a review added to a taxonomy, and how the reviewers classed it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import msgspec

from taxoweave_shared.model.suggestion import Relation
from taxoweave_shared.model.taxonomy import Concept, Taxonomy
from taxoweave_shared.text.tokens import fold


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
    code: str = ""
    """The code of the concept that it became."""
    language: str = ""
    """The language of its label."""


@dataclass(frozen=True)
class Applied:
    """An addition, with all that it takes to change it, take it out, or make it again."""

    review: str
    addition: Addition
    source_id: str = ""
    """What the review calls the term. Empty if the first release applied it."""
    target_label: str = ""
    """The label of its place, as the reviewers saw it."""
    given: Concept | None = None
    """A placed term as its table has it, with its code, synonyms and translations."""
    namespace: str | None = None
    """What the user asked its id to begin with."""
    labels: tuple[str, ...] = ()
    """The other labels that a synonym brought to its concept."""

    @property
    def is_label(self) -> bool:
        return self.addition.relation in (Relation.EXACT, Relation.CLOSE)

    def is_in(self, taxonomy: Taxonomy) -> bool:
        """Whether a taxonomy has it. Its keeper may have reworded it, or given it another id."""
        owners = taxonomy.lexicon.get(fold(self.addition.label))
        return bool(owners) or (not self.is_label and self.addition.concept_id in taxonomy.position)


def read_applied(records: Iterable[Any]) -> list[Applied]:
    return msgspec.convert(list(records), list[Applied])
