"""OWL/XML as RDF, by the W3C's "OWL 2 Mapping to RDF Graphs"."""

import re
from collections.abc import Sequence
from itertools import pairwise
from urllib.parse import quote, urljoin
from xml.etree.ElementTree import Element

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, serialize

from taxoweave_shared.formats import rdf, xml
from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.iris import OWL, RDF, RDFS
from taxoweave_shared.formats.notes import Notes

Term = NamedNode | BlankNode | Literal

_PREFIXES = {"owl": OWL, "rdf": RDF, "rdfs": RDFS, "xsd": "http://www.w3.org/2001/XMLSchema#"}
_BASE = "{http://www.w3.org/XML/1998/namespace}base"
_FORBIDDEN = re.compile(r'[ <>"{}|^`\\]')
_DECLARED = {"DataProperty": "owl:DatatypeProperty", "Datatype": "rdfs:Datatype"}
# Object and Data are taken out of the elements' names: SubObjectPropertyOf is SubPropertyOf here.
_LINKS = {
    "SubClassOf": "rdfs:subClassOf",
    "EquivalentClasses": "owl:equivalentClass",
    "DisjointClasses": "owl:disjointWith",
    "SubPropertyOf": "rdfs:subPropertyOf",
    "EquivalentProperties": "owl:equivalentProperty",
    "DisjointProperties": "owl:propertyDisjointWith",
    "InverseProperties": "owl:inverseOf",
    "PropertyDomain": "rdfs:domain",
    "PropertyRange": "rdfs:range",
    "SameIndividual": "owl:sameAs",
    "DifferentIndividuals": "owl:differentFrom",
}
_GROUPS = {
    "DisjointClasses": "owl:AllDisjointClasses",
    "DisjointProperties": "owl:AllDisjointProperties",
    "DifferentIndividuals": "owl:AllDifferent",
}
_COLLECTIONS = ("IntersectionOf", "UnionOf", "OneOf")
_RESTRICTIONS = ("SomeValuesFrom", "AllValuesFrom", "HasValue")
_CARDINALITIES = {"MinCardinality": "min", "MaxCardinality": "max", "ExactCardinality": ""}


def to_graph(file: File, notes: Notes) -> rdf.Graph:
    """Return the ontology's triples. The notes name the axioms that could not be turned."""
    root = xml.root_of(file)
    ontology = _Ontology(root)
    for element in root:
        count = len(ontology.triples)
        try:
            ontology.add(element)
        except (LookupError, ValueError, TypeError):
            del ontology.triples[count:]
            notes.add("OWL axioms left out", xml.local(element.tag))
    try:
        text = serialize(ontology.triples, None, RdfFormat.TURTLE, prefixes=ontology.prefixes)
    except ValueError:
        text = serialize(ontology.triples, None, RdfFormat.TURTLE)
    return rdf.Graph(file, (text or b"").decode(), "ttl")


class _Ontology:
    def __init__(self, root: Element) -> None:
        self.triples: list[Triple] = []
        declared = {p.get("name", ""): p.get("IRI", "") for p in root.iterfind("{*}Prefix")}
        self.prefixes = _PREFIXES | declared
        self._iri = root.get("ontologyIRI")
        self._base = root.get(_BASE) or self._iri or rdf.BASE
        self._individuals: dict[str, BlankNode] = {}
        self._blanks = 0

    def add(self, element: Element) -> None:
        tag = xml.local(element.tag)
        if tag in ("Import", "Annotation"):
            node = self._say(self._named(self._iri or ""), "rdf:type", "owl:Ontology").subject
            if tag == "Import":
                self._say(node, "owl:imports", self._named(element.text or ""))
            else:
                self._annotate(node, element)
        elif tag != "Prefix":
            parts = [part for part in element if xml.local(part.tag) != "Annotation"]
            said = self._axiom(tag, parts)
            if annotations := element.findall("{*}Annotation"):
                axiom = self._blank("owl:Axiom")
                for role, term in zip(("Source", "Property", "Target"), said, strict=True):
                    self._say(axiom, f"owl:annotated{role}", term)
                for annotation in annotations:
                    self._annotate(axiom, annotation)

    def _annotate(self, node: object, annotation: Element) -> None:
        self._say(node, self._term(annotation[-2]), self._term(annotation[-1]))

    def _axiom(self, tag: str, parts: list[Element]) -> Triple:
        kind = _general(tag).replace("AnnotationProperty", "Property")
        if kind == "SubPropertyOf" and xml.local(parts[0].tag) == "ObjectPropertyChain":
            chain = self._list([self._term(link) for link in parts[0]])
            return self._say(self._term(parts[1]), "owl:propertyChainAxiom", chain)
        terms = [self._term(part) for part in parts]
        if kind == "Declaration":
            entity = xml.local(parts[0].tag)
            return self._say(terms[0], "rdf:type", _DECLARED.get(entity, f"owl:{entity}"))
        if kind in ("AnnotationAssertion", "PropertyAssertion"):
            return self._say(terms[1], terms[0], terms[2])
        if kind == "ClassAssertion":
            return self._say(terms[1], "rdf:type", terms[0])
        if kind == "DisjointUnion":
            return self._say(terms[0], "owl:disjointUnionOf", self._list(terms[1:]))
        if kind in _GROUPS and len(terms) > 2:
            return self._say(self._blank(_GROUPS[kind]), "owl:members", self._list(terms))
        if kind.endswith("Property"):
            return self._say(terms[0], "rdf:type", f"owl:{kind}")
        first, *_ = (self._say(one, _LINKS[kind], other) for one, other in pairwise(terms))
        return first

    def _term(self, element: Element) -> Term:
        tag, text = xml.local(element.tag), element.text or ""
        if "IRI" in element.attrib or tag == "IRI":
            return self._named(element.get("IRI", text))
        if "abbreviatedIRI" in element.attrib or tag == "AbbreviatedIRI":
            return self._expanded(element.get("abbreviatedIRI", text))
        if tag == "AnonymousIndividual":
            return self._individuals.setdefault(element.get("nodeID", ""), self._blank())
        if tag != "Literal":
            return self._expression(element, tag)
        language, datatype = element.get(xml.LANGUAGE), element.get("datatypeIRI", "")
        if language or datatype.endswith("PlainLiteral") or not datatype:
            return Literal(text, language=language or None)
        return Literal(text, datatype=self._named(datatype))

    def _expression(self, element: Element, tag: str) -> BlankNode:
        if tag == "FacetRestriction":
            self._say(
                node := self._blank(), self._named(element.attrib["facet"]), self._term(element[0])
            )
            return node
        kind, terms = _general(tag), [self._term(part) for part in element]
        name, is_data = f"owl:{kind[0].lower()}{kind[1:]}", tag.startswith("Data")
        if kind == "InverseOf":
            self._say(node := self._blank(), name, terms[0])
        elif tag == "DatatypeRestriction":
            self._say(node := self._blank("rdfs:Datatype"), "owl:onDatatype", terms[0])
            self._say(node, "owl:withRestrictions", self._list(terms[1:]))
        elif kind in (*_COLLECTIONS, "ComplementOf"):
            node = self._blank("rdfs:Datatype" if is_data else "owl:Class")
            self._say(node, name, self._list(terms) if kind in _COLLECTIONS else terms[0])
        else:
            self._say(node := self._blank("owl:Restriction"), "owl:onProperty", terms[0])
            if kind in _RESTRICTIONS:
                self._say(node, name, terms[1])
            elif kind == "HasSelf":
                self._say(node, name, Literal(True))
            else:
                name = f"{_CARDINALITIES[kind]}{'Qualified' * (len(terms) > 1)}Cardinality"
                whole = self._expanded("xsd:nonNegativeInteger")
                count = Literal(element.attrib["cardinality"], datatype=whole)
                self._say(node, f"owl:{name[0].lower()}{name[1:]}", count)
                for filler in terms[1:]:
                    self._say(node, "owl:onDataRange" if is_data else "owl:onClass", filler)
        return node

    def _list(self, terms: Sequence[Term]) -> Term:
        rest: Term = self._expanded("rdf:nil")
        for term in reversed(terms):
            self._say(cell := self._blank(), "rdf:first", term)
            self._say(cell, "rdf:rest", rest)
            rest = cell
        return rest

    def _blank(self, kind: str | None = None) -> BlankNode:
        self._blanks += 1
        node = BlankNode(f"b{self._blanks}")
        if kind:
            self._say(node, "rdf:type", kind)
        return node

    def _named(self, iri: str) -> NamedNode:
        iri = _FORBIDDEN.sub(lambda found: quote(found[0]), iri.strip())
        if iri.startswith("#") or (self._base.endswith("#") and ":" not in iri):
            return NamedNode(f"{self._base.rstrip('#')}#{iri.lstrip('#')}")
        return NamedNode(iri if ":" in iri else urljoin(self._base, iri))

    def _expanded(self, name: str) -> NamedNode:
        prefix, _, local = name.strip().rpartition(":")
        return self._named((_PREFIXES.get(prefix) or self.prefixes[prefix]) + local)

    def _say(self, subject: object, predicate: Term | str, value: object) -> Triple:
        terms = (
            self._expanded(t) if isinstance(t, str) else t for t in (subject, predicate, value)
        )
        self.triples.append(Triple(*terms))  # type: ignore[arg-type]
        return self.triples[-1]


def _general(tag: str) -> str:
    return tag.replace("Object", "").replace("Data", "")
