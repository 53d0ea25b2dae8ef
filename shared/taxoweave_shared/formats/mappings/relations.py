"""The many spellings of a mapping's relation."""

import re
from dataclasses import replace

from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.suggestion import Relation

UNSPECIFIED = "skos:mappingRelation"

_SPELLINGS = {
    Relation.EXACT: "exact = equivalent equivalence equivalentclass equivalentproperty sameas "
    "exactisco",
    Relation.CLOSE: "close",
    Relation.BROAD: "broad broader < subclassof subpropertyof",
    Relation.NARROW: "narrow narrower >",
    Relation.RELATED: "related",
}
_RELATIONS = {word: relation for relation, words in _SPELLINGS.items() for word in words.split()}
_DENIAL = re.compile(
    r"%|(.*[:#])?(disjoint ?with|property ?disjoint ?with|different ?from)", re.IGNORECASE
)


def denies(text: str) -> bool:
    """Whether a relation says that the two do not match."""
    return _DENIAL.fullmatch(text) is not None


def is_relation(text: str) -> bool:
    return _word(text) in _RELATIONS


def _word(text: str) -> str:
    return re.sub(r"^.*[:#]|[\s_-]|match$", "", text.lower())


def read_relation(text: str, notes: Notes) -> Relation | None:
    word = _word(text)
    if word not in (*_RELATIONS, "", "mappingrelation") and not denies(text):
        notes.add("Mappings kept without their relation, which SKOS does not have", text)
    return _RELATIONS.get(word)


def inverse(relation: Relation | None) -> Relation | None:
    if relation in (Relation.BROAD, Relation.NARROW):
        return Relation.NARROW if relation is Relation.BROAD else Relation.BROAD
    return relation


def turned(mapping: Mapping) -> Mapping:
    """Return the same statement from its target to its source. A weight holds one way only."""
    return replace(
        mapping,
        source_id=mapping.target_id or "",
        target_id=mapping.source_id,
        source_label=mapping.target_label,
        target_label=mapping.source_label,
        source_code=mapping.target_code,
        target_code=mapping.source_code,
        relation=inverse(mapping.relation),
        weight=None,
    )
