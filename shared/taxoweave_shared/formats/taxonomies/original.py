"""The statements that a taxonomy was read from, and which of them a later version still bears out.

The statements are stored as they came. Reading them again gives the concepts as they were, and
whatever has changed since is withdrawn. So no edit of a concept needs to know about RDF.
"""

import io
from collections.abc import Iterator
from typing import Any

from pyoxigraph import Literal, Quad

from taxoweave_shared.formats import iris
from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.options import TaxonomyOptions
from taxoweave_shared.formats.rdf import Graph
from taxoweave_shared.formats.taxonomies.assertions import BLANK, Assertions, Text, text_of
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.formats.taxonomies.labels import tidy
from taxoweave_shared.formats.taxonomies.ontology import add_concepts, as_words
from taxoweave_shared.formats.taxonomies.vocabulary import INVERSES, ROLES
from taxoweave_shared.model.taxonomy import Concept, Taxonomy

Fact = tuple[str, str | Text]
"""A role or a column's property, and the id or the text that it gives a concept."""

_LABELS = ("preferred", "name", "alternative", "hidden")
_SAME_FACTS = {
    **dict.fromkeys(_LABELS, _LABELS),
    "superclass": ("broader",),
    "instance_of": ("instance_of", "broader"),
}
_DESCRIBING = ("definition", "scope", "comment")
_REIFYING = {
    **{f"{iris.OWL}annotated{n}": at for at, n in enumerate(("Source", "Property", "Target"))},
    **{iris.RDF + n: at for at, n in enumerate(("subject", "predicate", "object"))},
}
_NOT_IN_THE_MODEL = (None, "title", "comment", "equivalent", "imports", "status")


def facts(concept: Concept) -> Iterator[Fact]:
    """Yield all that the model holds about a concept."""
    for label in concept.labels:
        role = "preferred" if label.preferred else "hidden" if label.hidden else "alternative"
        yield role, (label.text, label.language)
    yield from (("definition", (each.text, each.language)) for each in concept.descriptions)
    yield from (("notation", (code, "")) for code in (concept.code, *concept.notations) if code)
    yield from (("broader", parent) for parent in concept.parents)
    yield from (("instance_of", parent) for parent in concept.instance_of)
    yield from (("related", other) for other in concept.related)
    yield from ((note.kind, (note.text, note.language)) for note in concept.notes)
    if concept.deprecated:
        yield "deprecated", ("true", "")
    yield from (("replaced_by", other) for other in concept.replaced_by)
    yield from ((iris.column_property(name), (cell, "")) for name, cell in concept.columns)


class Original:
    """What the files of `taxonomy` said in RDF. For other formats it is empty."""

    def __init__(self, taxonomy: Taxonomy) -> None:
        self.said, self.triples = Assertions(), list[Quad]()
        for kept in taxonomy.scheme.statements:
            graph = Graph(File("the stored statements", io.BytesIO, 0), kept.text, kept.syntax)
            triples = list(graph)
            self.said.add(graph, triples)
            self.triples += triples
        draft = Draft(TaxonomyOptions())
        self.is_skos = add_concepts(self.said, draft)
        self._then, self._now = draft.finish() if draft.concepts else None, taxonomy
        self.concepts = {concept.id: concept for concept in self._then or ()}
        self._removed = self.concepts.keys() - taxonomy.position.keys()
        self._withdrawn = {
            now.id: set(facts(then)) - set(facts(now))
            for now in taxonomy
            if (then := self.concepts.get(now.id, now)) != now
        }

    def still_true(self) -> list[Quad]:
        """Return the triples, without those that a change to the concepts has made false."""
        if not (self._removed or self._withdrawn):
            return self.triples
        stale = set(filter(self._is_stale, self.triples))
        kept = [triple for triple in self.triples if triple not in stale]
        loose = {triple.object for triple in stale if self._is_a_part(triple.object)}
        loose |= _annotations(self.triples, stale)
        # A label or a restriction that is a node of its own goes with the last link to it.
        while loose := loose - {triple.object for triple in kept}:
            parts = {triple.object for triple in kept if triple.subject in loose}
            kept = [triple for triple in kept if triple.subject not in loose]
            loose = set(filter(self._is_a_part, parts))
        return kept

    def beyond_the_model(self) -> Iterator[str]:
        """Yield the property of each statement that no field of a concept stands for."""
        for triple in self.still_true():
            predicate, subject = triple.predicate.value, self.said.names.get(triple.subject, "")
            role = ROLES.get(predicate, "column" if predicate.startswith(iris.COLUMNS) else None)
            if subject in self.concepts:
                if role in _NOT_IN_THE_MODEL:
                    yield predicate
            elif role not in ("value", "top", "type") and not self._is_our_scheme(triple.subject):
                yield predicate

    def _is_our_scheme(self, node: object) -> bool:
        return self.said.written_by_us and getattr(node, "value", "") in self.said.schemes

    def _is_a_part(self, node: object) -> bool:
        name = self.said.names.get(node, "")
        is_part = name.startswith(BLANK) or name in self.said.texts["value"]
        return is_part and name not in self.concepts

    def _is_stale(self, triple: Quad) -> bool:
        predicate, value = triple.predicate.value, triple.object
        role = ROLES.get(predicate, predicate)
        subject, other = self.said.names.get(triple.subject, ""), self.said.names.get(value, "")
        if role in INVERSES:
            role, subject, other = INVERSES[role], other, subject
        if subject in self._removed or other in self._removed:
            return True
        if role == "ancestor":
            return _is_above(self._then, other, subject) > _is_above(self._now, other, subject)
        if subject not in self._withdrawn:
            return False
        withdrawn = self._withdrawn[subject]
        then, now = self.concepts[subject], self._now[self._now.position[subject]]
        if role == "top_of":
            return bool(now.parents) and not then.parents
        if role == "related" and ("related", subject) in self._withdrawn.get(other, ()):
            return True
        if role in ("deprecated", "status"):
            return then.deprecated != now.deprecated
        texts = [text_of(value)] if isinstance(value, Literal) else self.said.behind(other)
        if role in _DESCRIBING and any(_describes(text, withdrawn) for text in texts):
            return True
        spellings = [(each, language) for text, language in texts for each in _spellings(text)]
        roles = _SAME_FACTS.get(role, (role,))
        return any((own, each) in withdrawn for own in roles for each in (other, *spellings))


def _annotations(triples: list[Quad], statements: set[Quad]) -> set[Any]:
    """The nodes that describe one of the statements, as OWL's axioms and RDF's reification do."""
    described: dict[object, list[object]] = {}
    for triple in triples:
        if (place := _REIFYING.get(triple.predicate.value)) is not None:
            described.setdefault(triple.subject, [None] * 3)[place] = triple.object
    terms = {(each.subject, each.predicate, each.object) for each in statements}
    return {node for node, parts in described.items() if tuple(parts) in terms}


def _spellings(text: str) -> tuple[str, ...]:
    return text, tidy(text), tidy(as_words(text))


def _describes(text: Text, withdrawn: set[Fact]) -> bool:
    """A description joins all the definitions in its language."""
    descriptions = (value for role, value in withdrawn if role == "definition")
    return any(each[1] == text[1] and tidy(text[0]) in each[0] for each in descriptions)


def _is_above(taxonomy: Taxonomy | None, upper: str, lower: str) -> bool:
    if taxonomy is None or not {upper, lower} <= taxonomy.position.keys():
        return False
    return taxonomy.position[upper] in taxonomy.ancestors(taxonomy.position[lower])
