"""Flaws that a taxonomy can have and still load."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from pydantic import Field

from taxoweave_shared.contracts.base import Contract, GenericContract
from taxoweave_shared.model import structure
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.text.tokens import fold

T = TypeVar("T")
EXAMPLES = 20


class Finding(GenericContract, Generic[T]):
    count: int
    examples: list[T] = Field(description=f"The first {EXAMPLES}.")


class SharedLabel(Contract):
    label: str
    """The label that they share."""
    language: str
    """Its language."""
    ids: list[str]
    """The concepts that have it."""


class ParentLink(Contract):
    id: str
    parent: str
    """The parent's id."""


class Quality(Contract):
    duplicate_labels: Finding[SharedLabel] = Field(
        description="Preferred labels that several concepts have, ignoring case. An only child may"
        " repeat its parent's."
    )
    ambiguous_labels: Finding[SharedLabel] = Field(
        description="Other labels that lead to several concepts."
    )
    missing_labels: dict[str, Finding[str]] = Field(
        description="For each language that most concepts have, those with no label in it."
    )
    redundant_parents: Finding[ParentLink] = Field(
        description="Links to a parent that is an ancestor through another parent."
    )
    isolated_concepts: Finding[str] = Field(
        description="Concepts with no parent and no child, unless the taxonomy is a flat list."
    )


def assess(taxonomy: Taxonomy) -> Quality:
    def ids(concepts: Iterable[int]) -> list[str]:
        return [taxonomy[at].id for at in concepts]

    duplicate, ambiguous = _shared_labels(taxonomy)
    missing, redundant = structure.missing_labels(taxonomy), structure.redundant_parents(taxonomy)
    links = [ParentLink(id=id, parent=parent) for id, parent in map(ids, redundant)]
    findings = {
        "duplicate_labels": _finding(duplicate),
        "ambiguous_labels": _finding(ambiguous),
        "missing_labels": {tag: _finding(ids(lacking)) for tag, lacking in missing.items()},
        "redundant_parents": _finding(links),
        "isolated_concepts": _finding(ids(structure.isolated(taxonomy))),
    }
    return Quality.model_validate(findings)


def _finding(found: Sequence[object]) -> dict[str, object]:
    return {"count": len(found), "examples": found[:EXAMPLES]}


def _shared_labels(taxonomy: Taxonomy) -> tuple[list[SharedLabel], list[SharedLabel]]:
    first: dict[tuple[str, str], tuple[int, bool]] = {}
    shared: dict[tuple[str, str], dict[int, bool]] = {}
    for at, concept in enumerate(taxonomy):
        for label in () if concept.deprecated else concept.labels:
            key = fold(label.text), label.language
            holder = first.setdefault(key, (at, label.preferred))
            if holder[0] != at:
                shared.setdefault(key, dict([holder])).setdefault(at, label.preferred)
    duplicate: list[SharedLabel] = []
    ambiguous: list[SharedLabel] = []
    lines = structure.lines_of_descent(taxonomy)
    for (text, language), holders in shared.items():
        # Each line of descent counts once, by the first concept in it that has the label.
        preferring = {lines[at]: at for at in reversed(holders) if holders[at]}
        having = {lines[at]: at for at in reversed(holders)}
        found, into = (preferring, duplicate) if len(preferring) > 1 else (having, ambiguous)
        if len(found) > 1:
            ids = [taxonomy[at].id for at in sorted(found.values())[:EXAMPLES]]
            into.append(SharedLabel(label=text, language=language, ids=ids))
    return duplicate, ambiguous
