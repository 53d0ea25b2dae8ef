"""Accepted terms, and the taxonomy that results from adding them."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from msgspec import structs

from taxoweave_gateway.review.tally import Tally
from taxoweave_gateway.review.verdicts import Status
from taxoweave_gateway.review.votes import SkillType, TermKind
from taxoweave_gateway.review.worklist import Worklist
from taxoweave_shared.errors import Conflict
from taxoweave_shared.suggestions import Relation
from taxoweave_shared.taxonomy import Concept, Description, Label, Taxonomy
from taxoweave_shared.tokens import fold

T = TypeVar("T")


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
    description: str = ""
    """The definition that a placed term came with."""
    kind: TermKind | None = None
    skill_type: SkillType | None = None
    concept_id: str = ""
    """The concept that has the label, once it is added."""


def accepted_terms(worklist: Worklist, tally: Tally) -> Iterator[Addition]:
    for case in worklist.cases.values():
        if tally[case.id].status is Status.ACCEPTED:
            [decision] = tally[case.id].accepted
            votes, given = decision.deciders, worklist.given
            yield Addition(
                term=case.label,
                label=_usual(vote.wording for vote in votes) or case.label,
                target_id=str(decision.target_id),
                relation=decision.relation or Relation.BROAD,
                reviewers=tuple(sorted({vote.reviewer for vote in votes})),
                count=case.term.count if case.term else None,
                description=given[given.position[case.id]].description if given else "",
                kind=_usual(vote.kind for vote in votes),
                skill_type=_usual(vote.skill_type for vote in votes),
            )


def extend(taxonomy: Taxonomy, additions: Iterable[Addition]) -> tuple[Taxonomy, list[Addition]]:
    """The new version, and what it gained. A label that is there already is not added again."""
    concepts = {concept.id: concept for concept in taxonomy}
    labels = set(taxonomy.lexicon)
    made = []
    for addition in additions:
        if fold(addition.label) in labels:
            continue
        if not (target := concepts.get(addition.target_id)):
            place = f"{addition.target_id!r}, the place of {addition.label!r}"
            raise Conflict(f"this version of the taxonomy has no concept {place}")
        changed = _with(addition, target)
        concepts |= {concept.id: concept for concept in changed}
        labels.add(fold(addition.label))
        made.append(replace(addition, concept_id=changed[0].id))
    return Taxonomy(concepts.values(), taxonomy.morphology), made


def _with(addition: Addition, target: Concept) -> list[Concept]:
    """The concepts that an addition makes or changes, the one with its label first."""
    language = target.labels[0].language
    if addition.relation in (Relation.EXACT, Relation.CLOSE):
        return [structs.replace(target, labels=(*target.labels, Label(addition.label, language)))]
    # An id made from the label and its place is the same whichever run or order adds it.
    id = "new-" + hashlib.sha256(f"{target.id} {fold(addition.label)}".encode()).hexdigest()[:10]
    labels = (Label(addition.label, language, preferred=True),)
    descriptions = (Description(addition.description, language),) if addition.description else ()
    if addition.relation is Relation.NARROW:
        below = structs.replace(target, parents=(id,), instance_of=target.instance_of and (id,))
        return [Concept(id, labels, target.parents, descriptions), below]
    return [Concept(id, labels, (target.id,), descriptions)]


def _usual(answers: Iterable[T | None]) -> T | None:
    """The commonest answer, and of equals the latest."""
    given = [answer for answer in answers if answer]
    return Counter(reversed(given)).most_common(1)[0][0] if given else None
