"""A taxonomy as SKOS: the statements that it came with, and those that its concepts have gained."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any
from urllib.parse import quote

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, serialize

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats import iris, rdf
from taxoweave_shared.formats.taxonomies.original import Fact, Original, facts
from taxoweave_shared.formats.taxonomies.vocabulary import ISO_THESAURUS, PREDICATES
from taxoweave_shared.model.taxonomy import Concept, Taxonomy

_SYNTAXES = {"ttl": RdfFormat.TURTLE, "rdf": RdfFormat.RDF_XML}
_CONCEPT, _SCHEME = NamedNode(f"{iris.SKOS}Concept"), NamedNode(f"{iris.SKOS}ConceptScheme")

Node = NamedNode | BlankNode


def write(taxonomy: Taxonomy, name: str, format: str) -> bytes:
    writer = _Writer(taxonomy, name)
    prefixes = {"skos": iris.SKOS, "iso-thes": ISO_THESAURUS} | iris.declarable(writer.prefixes)
    prefixes = {prefix: iri for prefix, iri in prefixes.items() if _is_valid(iri)}
    try:
        return serialize(writer.triples(), None, _SYNTAXES[format], prefixes=prefixes) or b""
    except (ValueError, OSError) as error:
        raise InvalidInput(f"the taxonomy cannot be written as {format}: {error}") from None


class _Writer:
    def __init__(self, taxonomy: Taxonomy, name: str) -> None:
        self.taxonomy, self.name, self.original = taxonomy, name, Original(taxonomy)
        self.prefixes = iris.obo_prefixes(taxonomy.position) | taxonomy.scheme.prefixes
        self.nodes = self.original.said.nodes()
        self.namespace = iris.namespace(name)
        self.scheme: NamedNode | None = NamedNode(self.namespace.removesuffix(":"))
        if self.original.is_skos:
            iri = taxonomy.scheme.iri
            self.scheme = NamedNode(iri) if iri and _is_valid(iri, relative=True) else None
            if iri.startswith(iris.MINTED):
                self.namespace = f"{iri}:"
        self._written: dict[Node, Node] = {}
        roles = {triple.predicate.value for triple in self.original.triples}
        self._uses = {role for role, iri in PREDICATES.items() if iri in roles}

    def triples(self) -> Iterator[Triple]:
        """Yield each triple once, with those of one subject together."""
        subjects: dict[Node, dict[Triple, None]] = {}
        kept = ((q.subject, q.predicate, q.object) for q in self.original.still_true())
        for terms in chain(self._heading(), kept, *map(self._gained, self.taxonomy)):
            subject, predicate, value = map(self._term, terms)
            subjects.setdefault(subject, {})[Triple(subject, predicate, value)] = None
        return chain.from_iterable(subjects.values())

    def _heading(self) -> Iterator[tuple[Any, ...]]:
        if not self.original.is_skos:
            yield self.scheme, _property("type"), _SCHEME
            title = self.taxonomy.scheme.title or self.name
            yield self.scheme, _property("preferred"), Literal(title)

    def _gained(self, concept: Concept) -> Iterator[tuple[Any, ...]]:
        """What the original does not say in SKOS. Inverses follow the original's custom."""
        then = self.original.concepts.get(concept.id) if self.original.is_skos else None
        if then == concept:
            return
        node, known = self._node(concept.id), set(facts(then)) if then else ()
        if then is None:
            yield node, _property("type"), _CONCEPT
            if self.scheme:
                yield node, _property("scheme"), self.scheme
        if self.scheme and not concept.parents and (then is None or then.parents):
            if "top_of" in self._uses:
                yield node, _property("top_of"), self.scheme
            if "top" in self._uses or not self.original.is_skos:
                yield self.scheme, _property("top"), node
        for fact in facts(concept):
            if fact not in known:
                yield node, _property(fact[0]), (value := self._value(fact))
                if fact[0] == "broader" and "narrower" in self._uses:
                    yield value, _property("narrower"), node

    def _value(self, fact: Fact) -> Node | Literal:
        role, value = fact
        if isinstance(value, str):
            return self._node(value)
        if role == "deprecated":
            return Literal(True)
        return _text(*value)

    def _node(self, identifier: str) -> Node:
        known = self.nodes.get(identifier)
        return known or NamedNode(iris.to_iri(identifier, self.namespace, self.prefixes))

    def _term(self, term: Any) -> Any:
        """Blank nodes are numbered, and an IRI that is relative or malformed is minted."""
        if isinstance(term, Literal) and term.language and not term.direction:
            return _text(term.value, term.language)
        if not isinstance(term, Node):
            return term
        if (written := self._written.get(term)) is None:
            written = term
            if isinstance(term, BlankNode):
                written = BlankNode(f"b{len(self._written)}")
            elif not _is_valid(term.value):
                local = quote(term.value.removeprefix(rdf.BASE), safe="")
                written = NamedNode(self.namespace + local)
            self._written[term] = written
        return written


def _text(value: str, language: str) -> Literal:
    """Files have `en_GB`, which is read but may not be written."""
    return Literal(value, language=language.replace("_", "-") or None)


def _property(role: str) -> NamedNode:
    return NamedNode(PREDICATES.get(role, role))


def _is_valid(iri: str, relative: bool = False) -> bool:
    with suppress(ValueError):
        return bool(NamedNode(iri)) and (relative or not iri.startswith(rdf.BASE))
    return False
