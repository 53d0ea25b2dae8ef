"""A keeper's edit of one concept."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from taxoweave_gateway.library.schemas.entries import StoredTaxonomy
from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.contracts.values import Text

_LINE = r"^[^\x00-\x1f]*$"
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000, pattern=_LINE)
]


class ConceptEdit(Contract):
    author: Name | None = None
    """By default the signed-in name."""


class RenameConcept(ConceptEdit):
    edit: Literal["rename"]
    """Give a concept another preferred label."""
    concept: Text
    """Its id or code."""
    label: Name
    keep_label: bool = True
    """Whether the old label stays, as a synonym."""


class MoveConcept(ConceptEdit):
    edit: Literal["move"]
    """Put a concept, with all below it, under another parent. It keeps its code."""
    concept: Text
    """Its id or code."""
    parent: Text | None = None
    """The new parent's id or code. Without one, the concept goes to the top."""
    instead_of: Text | None = None
    """The parent to leave, if it has several."""


class AddConcept(ConceptEdit):
    edit: Literal["add"]
    """Add a concept."""
    label: Name
    parent: Text | None = None
    """Its parent's id or code. Without one, it stands at the top."""
    description: Annotated[str, Field(max_length=100_000)] = ""
    code: Annotated[str, Field(max_length=100, pattern=_LINE)] | None = None
    """By default the next in its place, if its neighbours have codes."""


class RetireConcept(ConceptEdit):
    edit: Literal["retire"]
    """Mark a concept as deprecated. It is still exported, and is no longer suggested."""
    concept: Text
    """Its id or code."""
    successor: Text | None = None
    """The concept that replaces it and takes its children. Without one, they move up."""


AnyEdit = RenameConcept | MoveConcept | AddConcept | RetireConcept


class EditedTaxonomy(StoredTaxonomy):
    concept_id: str
    """The concept that was edited or added."""
