"""A working copy of a taxonomy, from which its next version is made."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from taxoweave_shared.model.taxonomy import Concept, Taxonomy
from taxoweave_shared.text.tokens import fold


class Editor:
    """Concepts are only ever changed field by field, so they keep whatever else they carry."""

    def __init__(self, taxonomy: Taxonomy) -> None:
        self.base = taxonomy
        self.concepts = {concept.id: concept for concept in taxonomy}
        self.codes = {concept.code for concept in taxonomy}
        self._children: dict[str | None, dict[str, None]] = defaultdict(dict)
        self._gained: dict[str, set[str]] = defaultdict(set)
        self._heirs: dict[str, str | None] = {}
        for concept in taxonomy:
            self._link(concept)

    def children(self, id: str | None) -> list[Concept]:
        """The concepts under one, or with None the roots."""
        found = (self.concepts[child] for child in self._children[id] if child in self.concepts)
        return [child for child in found if id in (child.parents or (None,))]

    def owners(self, label: str) -> list[Concept]:
        """The concepts that carry a label, whatever its case."""
        text = fold(label)
        ids = {self.base[at].id for at in self.base.lexicon.get(text, ())} | self._gained[text]
        found = (self.concepts[id] for id in sorted(ids) if id in self.concepts)
        return [each for each in found if any(fold(own.text) == text for own in each.labels)]

    def is_under(self, id: str, ancestor: str) -> bool:
        """Whether a concept is another, or anywhere below it."""
        seen, waiting = set(), {id}
        while waiting:
            seen |= waiting
            waiting = {up for each in waiting for up in self.concepts[each].parents} - seen
        return ancestor in seen

    def put(self, concept: Concept) -> None:
        """Add a concept, or replace the one with its id."""
        if former := self.concepts.get(concept.id):
            self.codes.discard(former.code)
        self.concepts[concept.id] = concept
        self.codes.add(concept.code)
        self._heirs.pop(concept.id, None)
        self._link(concept)
        for label in concept.labels:
            self._gained[fold(label.text)].add(concept.id)

    def move(self, id: str, parents: Iterable[str]) -> None:
        concept, above = self.concepts[id], tuple(dict.fromkeys(parents))
        kinds = tuple(up for up in above if up in concept.instance_of or up not in concept.parents)
        self.put(replace(concept, parents=above, instance_of=concept.instance_of and kinds))

    def lift(self, child: Concept, parent: Concept) -> None:
        """Take a concept from under one parent, and put it under that one's parents."""
        others = [up for up in child.parents if up != parent.id]
        new = (up for up in parent.parents if not any(self.is_under(own, up) for own in others))
        self.move(child.id, [*others, *new])

    def remove(self, id: str) -> None:
        """Its children go to its parents."""
        for child in self.children(id):
            self.lift(child, self.concepts[id])
        self.codes.discard(self.concepts.pop(id).code)
        self._heirs[id] = None

    def change_id(self, old: str, new: str) -> None:
        self.put(replace(self.concepts.pop(old), id=new))
        for child in self.children(old):
            self.move(child.id, (new if up == old else up for up in child.parents))
        self._heirs[old] = new

    def result(self) -> Taxonomy:
        return self.base.with_concepts(map(self._without_loose_ends, self.concepts.values()))

    def _without_loose_ends(self, concept: Concept) -> Concept:
        if self._heirs.keys().isdisjoint(concept.related):
            return concept
        related = (self._heirs.get(other, other) for other in concept.related)
        return replace(concept, related=tuple(filter(None, related)))

    def _link(self, concept: Concept) -> None:
        for parent in concept.parents or (None,):
            self._children[parent][concept.id] = None
