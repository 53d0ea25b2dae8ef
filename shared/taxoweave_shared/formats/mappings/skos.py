"""SKOS mapping properties. They assert a match, so only accepted mappings are written."""

from collections.abc import Iterator, Sequence

from pyoxigraph import NamedNode

from taxoweave_shared.formats import iris, rdf
from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.mappings.about import About
from taxoweave_shared.formats.mappings.relations import UNSPECIFIED, read_relation
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.suggestion import Relation

_PREDICATES = {
    *(name.replace("skos:", iris.SKOS) for name in (*Relation, UNSPECIFIED)),
    f"{iris.OWL}equivalentClass",
    f"{iris.OWL}sameAs",
}


def read(file: File, notes: Notes) -> Iterator[Mapping]:
    graph = rdf.Graph(file, file.read_text())
    for triple in graph:
        source, predicate, target = triple.subject, triple.predicate.value, triple.object
        if predicate in _PREDICATES and type(source) is NamedNode and type(target) is NamedNode:
            relation = read_relation(predicate, notes)
            yield Mapping(graph.id(source.value), graph.id(target.value), relation)


def write(mappings: Sequence[Mapping], about: About) -> bytes:
    accepted = [(m, m.target_id) for m in mappings if m.target_id and not m.rejected]
    sources, targets = about.sides(mappings)
    lines = (_statement(m, sources.iri(m.source_id), targets.iri(target)) for m, target in accepted)
    prefixes = rdf.turtle_prefixes(sources.prefixes | targets.prefixes | {"skos": iris.SKOS})
    return f"{prefixes}\n{''.join(lines)}".encode()


def _statement(mapping: Mapping, source: str, target: str) -> str:
    """An unreviewed mapping is annotated as SSSOM does it in OWL."""
    predicate = mapping.relation or UNSPECIFIED
    statement = rdf.turtle(source, [(predicate, NamedNode(target))])
    if not mapping.unreviewed:
        return statement
    about = [
        f"a <{iris.OWL}Axiom>",
        f"<{iris.OWL}annotatedSource> {NamedNode(source)}",
        f"<{iris.OWL}annotatedProperty> {predicate}",
        f"<{iris.OWL}annotatedTarget> {NamedNode(target)}",
        'skos:editorialNote "Unreviewed"',
    ]
    if mapping.confidence is not None:
        about.append(f"<https://w3id.org/sssom/confidence> {mapping.confidence:f}")
    return statement + "[] " + " ;\n    ".join(about) + " .\n"
