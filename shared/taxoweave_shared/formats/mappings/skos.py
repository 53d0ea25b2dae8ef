"""SKOS mapping properties. They assert a match, so only accepted mappings are written."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pyoxigraph import Literal, NamedNode

from taxoweave_shared.formats import iris, rdf
from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.mappings import xkos
from taxoweave_shared.formats.mappings.about import About
from taxoweave_shared.formats.mappings.relations import UNSPECIFIED, read_relation
from taxoweave_shared.formats.mappings.weights import WEIGHT, read_weight
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.suggestion import Relation

_PREDICATES = {
    *(name.replace("skos:", iris.SKOS) for name in (*Relation, UNSPECIFIED)),
    f"{iris.OWL}equivalentClass",
    f"{iris.OWL}sameAs",
}
_ANNOTATION = f"{iris.OWL}annotatedSource", f"{iris.OWL}annotatedTarget", WEIGHT


def read(file: File, notes: Notes) -> Iterator[Mapping]:
    graph = rdf.Graph(file, file.read_text())
    if "sourceConcept" in graph.text:
        yield from xkos.read(graph, notes)
        return
    pairs, axioms = [], defaultdict[object, dict[str, str]](dict)
    for triple in graph:
        source, predicate, target = triple.subject, triple.predicate.value, triple.object
        if predicate in _PREDICATES and type(source) is NamedNode and type(target) is NamedNode:
            pairs.append((source.value, target.value, read_relation(predicate, notes)))
        elif predicate in _ANNOTATION:
            axioms[source][predicate] = getattr(target, "value", "")
    annotations = ([axiom.get(name, "") for name in _ANNOTATION] for axiom in axioms.values())
    weights = {(left, right): read_weight(text, file) for left, right, text in annotations}
    for left, right, relation in pairs:
        yield Mapping(graph.id(left), graph.id(right), relation, weight=weights.get((left, right)))


def write(mappings: Sequence[Mapping], about: About) -> bytes:
    accepted = [(m, m.target_id) for m in mappings if m.target_id and not m.rejected]
    sources, targets = about.sides(mappings)
    lines = (_statement(m, sources.iri(m.source_id), targets.iri(target)) for m, target in accepted)
    prefixes = rdf.turtle_prefixes(sources.prefixes | targets.prefixes | {"skos": iris.SKOS})
    return f"{prefixes}\n{''.join(lines)}".encode()


def _statement(mapping: Mapping, source: str, target: str) -> str:
    """An unreviewed or weighted mapping is annotated as SSSOM does it in OWL."""
    predicate = mapping.relation or UNSPECIFIED
    statement = rdf.turtle(source, [(predicate, NamedNode(target))])
    if not mapping.unreviewed and mapping.weight is None:
        return statement
    about = [
        f"a <{iris.OWL}Axiom>",
        f"<{iris.OWL}annotatedSource> {NamedNode(source)}",
        f"<{iris.OWL}annotatedProperty> {predicate}",
        f"<{iris.OWL}annotatedTarget> {NamedNode(target)}",
    ]
    if mapping.weight is not None:
        about.append(f"<{WEIGHT}> {Literal(float(mapping.weight))}")
    if mapping.unreviewed:
        about.append('skos:editorialNote "Unreviewed"')
    if mapping.unreviewed and mapping.comment:
        about.append(f"<{iris.RDFS}comment> {Literal(mapping.comment)}")
    if mapping.unreviewed and mapping.confidence is not None:
        about.append(f"<https://w3id.org/sssom/confidence> {mapping.confidence:f}")
    return statement + "[] " + " ;\n    ".join(about) + " .\n"
