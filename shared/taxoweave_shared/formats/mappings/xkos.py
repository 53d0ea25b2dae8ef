"""XKOS, in which statistical offices publish correspondences. Each pair is one association."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import product
from uuid import NAMESPACE_URL, uuid5

from pyoxigraph import Literal, NamedNode

from taxoweave_shared.formats import iris, rdf
from taxoweave_shared.formats.mappings.about import About, Side
from taxoweave_shared.formats.mappings.relations import read_relation
from taxoweave_shared.formats.mappings.weights import WEIGHT, read_weight
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.model.mapping import Mapping

_PREFIXES = {
    "dcterms": "http://purl.org/dc/terms/",
    "owl": iris.OWL,
    "rdfs": iris.RDFS,
    "skos": iris.SKOS,
    "sssom": "https://w3id.org/sssom/",
    "xkos": "http://rdf-vocabulary.ddialliance.org/xkos#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
_UNREVIEWED = "Unreviewed"
_Statements = list[tuple[str, NamedNode | Literal | str]]


def read(graph: rdf.Graph, notes: Notes) -> Iterator[Mapping]:
    """An association of several sources or targets gives each of their pairs."""
    said: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for triple in graph:
        subject, value = (getattr(term, "value", "") for term in (triple.subject, triple.object))
        said[subject][triple.predicate.value].append(value)

    def values(subject: str, name: str) -> list[str]:
        prefix, _, local = name.partition(":")
        return said[subject][_PREFIXES[prefix] + local if prefix in _PREFIXES else name]

    def first(subject: str, name: str) -> str:
        return next(iter(values(subject, name)), "")

    for node in list(said):
        sources, targets = values(node, "xkos:sourceConcept"), values(node, "xkos:targetConcept")
        if targets and not sources:
            notes.add("Associations left out for having no source", targets[0])
        for source, target in product(sources, targets or [""]):
            confidence = first(node, "sssom:confidence")
            yield Mapping(
                graph.id(source),
                graph.id(target) or None,
                read_relation(first(node, "sssom:predicate_id"), notes),
                confidence=read_weight(confidence, graph.file),
                source_label=first(source, "skos:prefLabel"),
                target_label=first(target, "skos:prefLabel"),
                comment=first(node, "rdfs:comment"),
                source_code=first(source, "skos:notation"),
                target_code=first(target, "skos:notation"),
                unreviewed=_UNREVIEWED in values(node, "skos:editorialNote"),
                weight=read_weight(first(node, WEIGHT), graph.file),
            )


def write(mappings: Sequence[Mapping], about: About) -> bytes:
    kept = [m for m in mappings if not m.rejected]
    left, right = about.sides(kept)
    associations = [_association(m, left, right) for m in kept]
    own = about.publication.iri or f"urn:uuid:{uuid5(NAMESPACE_URL, str(associations))}"
    nodes = [f"{own}{'-' if '#' in own else '#'}{at}" for at in range(1, len(kept) + 1)]
    whole = _described(about)
    whole += [("xkos:compares", NamedNode(side.scheme)) for side in (left, right)]
    whole += [("xkos:madeOf", NamedNode(node)) for node in nodes]
    concepts = {left.iri(m.source_id): _concept(m.source_code, m.source_label) for m in kept}
    concepts |= {
        right.iri(m.target_id): _concept(m.target_code, m.target_label) for m in kept if m.target_id
    }
    blocks = [(own, whole), *zip(nodes, associations, strict=True), *concepts.items()]
    prefixes = rdf.turtle_prefixes(left.prefixes | right.prefixes | _PREFIXES)
    return "\n".join([prefixes, *(rdf.turtle(*block) for block in blocks)]).encode()


def _described(about: About) -> _Statements:
    """XKOS's best practices require an English name and a date."""
    stated = about.publication
    found: _Statements = [
        ("a", "xkos:Correspondence"),
        ("skos:prefLabel", Literal(about.title, language="en")),
        ("dcterms:issued", f'"{stated.issued or date.today()}"^^xsd:date'),
    ]
    found += [("dcterms:license", NamedNode(stated.license))] if stated.license else []
    found += [("owl:versionInfo", Literal(stated.version))] if stated.version else []
    for creator in stated.creator:
        name = f"rdfs:label {Literal(creator)}"
        known_as = f"owl:sameAs <{creator}>" if iris.is_iri(creator) else name
        found.append(("dcterms:creator", f"[ a dcterms:Agent ; {known_as} ]"))
    return found


def _association(mapping: Mapping, left: Side, right: Side) -> _Statements:
    target, weight, confidence = mapping.target_id, mapping.weight, mapping.confidence
    found: dict[str, NamedNode | Literal | str | None] = {
        "a": "xkos:ConceptAssociation",
        "xkos:sourceConcept": NamedNode(left.iri(mapping.source_id)),
        "xkos:targetConcept": NamedNode(right.iri(target)) if target else None,
        "sssom:predicate_id": mapping.relation,
        f"<{WEIGHT}>": None if weight is None else Literal(float(weight)),
        "sssom:confidence": None if confidence is None else Literal(float(confidence)),
        "rdfs:comment": Literal(mapping.comment) if mapping.comment else None,
        "skos:editorialNote": Literal(_UNREVIEWED) if mapping.unreviewed else None,
    }
    return [(name, value) for name, value in found.items() if value is not None]


def _concept(code: str, label: str) -> _Statements:
    texts = ("skos:notation", code), ("skos:prefLabel", label)
    return [("a", "skos:Concept"), *((name, Literal(text)) for name, text in texts if text)]
