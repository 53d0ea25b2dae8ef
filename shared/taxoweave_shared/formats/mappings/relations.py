"""The many spellings of a mapping's relation."""

import re

from taxoweave_shared.formats.notes import Notes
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


def read_relation(text: str, notes: Notes) -> Relation | None:
    word = re.sub(r"^.*[:#]|[\s_-]|match$", "", text.lower())
    if word not in (*_RELATIONS, "", "mappingrelation"):
        notes.add("Mappings kept without their relation, which SKOS does not have", text)
    return _RELATIONS.get(word)


def inverse(relation: Relation | None) -> Relation | None:
    if relation in (Relation.BROAD, Relation.NARROW):
        return Relation.NARROW if relation is Relation.BROAD else Relation.BROAD
    return relation
