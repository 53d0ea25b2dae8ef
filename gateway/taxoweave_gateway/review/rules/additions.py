"""Accepted terms, and the taxonomy that results from adding them."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, TypeVar

from msgspec import structs

from taxoweave_gateway.library.additions import Addition
from taxoweave_gateway.review.rules.tally import Tally
from taxoweave_gateway.review.rules.verdicts import SourceStatus
from taxoweave_gateway.review.rules.worklist import Worklist
from taxoweave_shared.errors import Conflict
from taxoweave_shared.model.suggestion import Relation
from taxoweave_shared.model.taxonomy import Concept, Description, Label, Taxonomy
from taxoweave_shared.text.tokens import fold

T = TypeVar("T")
_NEW = "new-"


def accepted_terms(worklist: Worklist, tally: Tally) -> Iterator[Addition]:
    for case in worklist.cases.values():
        if tally[case.id].status is SourceStatus.ACCEPTED:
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


class Extended(NamedTuple):
    taxonomy: Taxonomy
    added: list[Addition]
    clashes: list[Addition]
    """Those that were left out, since their label belongs to some other concept."""


def extend(taxonomy: Taxonomy, additions: Iterable[Addition], seen: Taxonomy) -> Extended:
    """A version with the terms that it lacks. `seen` is the one that their reviewers were shown."""
    concepts = {concept.id: concept for concept in taxonomy}
    gained: dict[str, set[str]] = {}
    added, clashes = [], []
    for addition in additions:
        label = fold(addition.label)
        owners = gained.get(label) or {taxonomy[at].id for at in taxonomy.lexicon.get(label, ())}
        if owners:
            if owners.isdisjoint((addition.target_id, _id(addition))):
                clashes.append(addition)
            continue
        if addition.target_id not in concepts:
            place = f"{addition.target_id!r}, the place of {addition.label!r}"
            raise Conflict(f"this version of the taxonomy has no concept {place}")
        changed = _with(addition, concepts, seen)
        concepts |= {concept.id: concept for concept in changed}
        gained[label] = {changed[0].id}
        added.append(replace(addition, concept_id=changed[0].id))
    return Extended(taxonomy.with_concepts(concepts.values()), added, clashes)


def _with(addition: Addition, concepts: Mapping[str, Concept], seen: Taxonomy) -> list[Concept]:
    """The concepts that an addition makes or changes, the one with its label first."""
    id, target = _id(addition), concepts[addition.target_id]
    language = target.labels[0].language
    if addition.relation in (Relation.EXACT, Relation.CLOSE):
        return [structs.replace(target, labels=(*target.labels, Label(addition.label, language)))]
    labels = (Label(addition.label, language, preferred=True),)
    descriptions = (Description(addition.description, language),) if addition.description else ()
    if addition.relation is not Relation.NARROW:
        return [Concept(id, labels, (target.id,), descriptions)]
    # Nobody has voted on how two generalisations of one concept relate, so they stand side by side.
    peers = [up for up in target.parents if up.startswith(_NEW) and up not in seen.position]
    above = (concepts[up].parents if up in peers else (up,) for up in target.parents)
    parents = (*peers, id)
    below = structs.replace(target, parents=parents, instance_of=target.instance_of and parents)
    return [Concept(id, labels, tuple(dict.fromkeys(chain(*above))), descriptions), below]


def _id(addition: Addition) -> str:
    """An id made from the label and its place is the same whichever run or order adds it."""
    digest = hashlib.sha256(f"{addition.target_id} {fold(addition.label)}".encode())
    return _NEW + digest.hexdigest()[:10]


def _usual(answers: Iterable[T | None]) -> T | None:
    """The commonest answer, and of equals the latest."""
    given = [answer for answer in answers if answer]
    return Counter(reversed(given)).most_common(1)[0][0] if given else None
