"""Flaws that a taxonomy can have and still load."""

from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

from pydantic import Field

from taxoweave_shared.contracts.base import Contract, GenericContract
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
        description="Preferred labels that several concepts have, ignoring case."
    )
    ambiguous_labels: Finding[SharedLabel] = Field(
        description="Other labels that lead to several concepts."
    )
    missing_labels: dict[str, Finding[str]] = Field(
        description="For each language, the concepts with no preferred label in it."
    )
    redundant_parents: Finding[ParentLink] = Field(
        description="Links to a parent that is an ancestor through another parent."
    )
    isolated_concepts: Finding[str] = Field(
        description="Concepts with no parent and no child, unless the taxonomy is a flat list."
    )


def assess(taxonomy: Taxonomy) -> Quality:
    duplicate, ambiguous = _shared_labels(taxonomy)
    alone = [taxonomy[at].id for at in taxonomy.roots if not taxonomy.children[at]]
    findings = {
        "duplicate_labels": _finding(duplicate),
        "ambiguous_labels": _finding(ambiguous),
        "missing_labels": {tag: _finding(ids) for tag, ids in _missing_labels(taxonomy)},
        "redundant_parents": _finding(list(_redundant_parents(taxonomy))),
        "isolated_concepts": _finding(alone if len(alone) < len(taxonomy) else []),
    }
    return Quality.model_validate(findings)


def _finding(found: Sequence[object]) -> dict[str, object]:
    return {"count": len(found), "examples": found[:EXAMPLES]}


def _shared_labels(taxonomy: Taxonomy) -> tuple[list[SharedLabel], list[SharedLabel]]:
    first: dict[tuple[str, str], tuple[str, bool]] = {}
    shared: dict[tuple[str, str], dict[str, bool]] = {}
    for concept in taxonomy:
        for label in concept.labels:
            key = fold(label.text), label.language
            holder = first.setdefault(key, (concept.id, label.preferred))
            if holder[0] != concept.id:
                shared.setdefault(key, dict([holder])).setdefault(concept.id, label.preferred)
    duplicate, ambiguous = [], []
    for (text, language), holders in shared.items():
        preferring = [identifier for identifier, preferred in holders.items() if preferred]
        if len(preferring) > 1:
            duplicate.append(SharedLabel(label=text, language=language, ids=preferring[:EXAMPLES]))
        else:
            ambiguous.append(SharedLabel(label=text, language=language, ids=[*holders][:EXAMPLES]))
    return duplicate, ambiguous


def _missing_labels(taxonomy: Taxonomy) -> Iterator[tuple[str, list[str]]]:
    labelled: dict[str, set[str]] = {}
    for concept in taxonomy:
        for label in concept.labels:
            if label.language and label.preferred:
                labelled.setdefault(label.language, set()).add(concept.id)
    for language, ids in sorted(labelled.items()):
        yield language, [concept.id for concept in taxonomy if concept.id not in ids]


def _redundant_parents(taxonomy: Taxonomy) -> Iterator[dict[str, str]]:
    for at, parents in enumerate(taxonomy.parents):
        if len(parents) > 1:
            for parent in taxonomy.ancestors_among(parents, of=parents):
                yield {"id": taxonomy[at].id, "parent": taxonomy[parent].id}
