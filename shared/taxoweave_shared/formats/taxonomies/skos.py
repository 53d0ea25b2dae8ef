"""A taxonomy as SKOS, in Turtle or another RDF syntax."""

from collections.abc import Iterator

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats import iris
from taxoweave_shared.formats.taxonomies.vocabulary import ISO_THESAURUS
from taxoweave_shared.model.taxonomy import Taxonomy

_SYNTAXES = {"ttl": RdfFormat.TURTLE, "rdf": RdfFormat.RDF_XML}
_TYPE = NamedNode(f"{iris.RDF}type")
_INSTANCE_OF = NamedNode(f"{ISO_THESAURUS}broaderInstantial")


def write(taxonomy: Taxonomy, name: str, format: str) -> bytes:
    prefixes = {"skos": iris.SKOS, "iso-thes": ISO_THESAURUS}
    prefixes |= iris.obo_prefixes(taxonomy.position)
    try:
        return (
            serialize(_triples(taxonomy, name), None, _SYNTAXES[format], prefixes=prefixes) or b""
        )
    except ValueError as error:
        raise InvalidInput(f"a language cannot be written as an RDF tag: {error}") from None


def _triples(taxonomy: Taxonomy, name: str) -> Iterator[Triple]:
    def skos(term: str) -> NamedNode:
        return NamedNode(iris.SKOS + term)

    def text(value: str, language: str) -> Literal:
        return Literal(value, language=language or None)

    namespace = iris.namespace(name)
    scheme = NamedNode(namespace.removesuffix(":"))
    nodes = {concept.id: NamedNode(iris.to_iri(concept.id, namespace)) for concept in taxonomy}
    yield Triple(scheme, _TYPE, skos("ConceptScheme"))
    yield Triple(scheme, skos("prefLabel"), Literal(name))
    for root in taxonomy.roots:
        yield Triple(scheme, skos("hasTopConcept"), nodes[taxonomy[root].id])
    for concept in taxonomy:
        statements: list[tuple[NamedNode, NamedNode | Literal]] = [
            (_TYPE, skos("Concept")),
            (skos("inScheme"), scheme),
            *(
                (skos("prefLabel" if one.preferred else "altLabel"), text(one.text, one.language))
                for one in concept.labels
            ),
            *((skos("definition"), text(d.text, d.language)) for d in concept.descriptions),
            *((skos("notation"), Literal(code)) for code in filter(None, [concept.code])),
            *((skos("broader"), nodes[parent]) for parent in concept.parents),
            *((_INSTANCE_OF, nodes[parent]) for parent in concept.instance_of),
            *((skos("related"), nodes[other]) for other in concept.related),
        ]
        yield from (Triple(nodes[concept.id], *statement) for statement in statements)
