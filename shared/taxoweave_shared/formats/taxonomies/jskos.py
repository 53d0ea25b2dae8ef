"""JSKOS, which is JSON-LD whose context is known and so need not be fetched."""

from typing import Any

import msgspec

from taxoweave_shared.formats import iris
from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.rdf import Graph
from taxoweave_shared.formats.tables.records import decode, is_lines, records, unwrap
from taxoweave_shared.formats.taxonomies import ontology
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.formats.taxonomies.vocabulary import DC

_LANGUAGE_MAPS = (
    "prefLabel altLabel hiddenLabel note scopeNote definition example historyNote editorialNote "
    "changeNote"
)
_LINKS = "notation broader narrower related inScheme topConceptOf"
_METADATA = "identifier created issued modified creator contributor publisher license subject"
_CONTEXT = {
    "@vocab": iris.COLUMNS,
    "uri": "@id",
    "type": "@type",
    **{
        name: {"@id": iris.SKOS + name, "@container": "@language"}
        for name in _LANGUAGE_MAPS.split()
    },
    **{name: iris.SKOS + name for name in _LINKS.split()},
    **{name: DC + name for name in _METADATA.split()},
    "ancestors": f"{iris.SKOS}broaderTransitive",
    "topConcepts": f"{iris.SKOS}hasTopConcept",
    "concepts": {"@reverse": f"{iris.SKOS}inScheme"},
    "partOf": f"{DC}isPartOf",
    "replacedBy": f"{DC}isReplacedBy",
    "deprecated": f"{iris.OWL}deprecated",
    "url": {"@id": "http://xmlns.com/foaf/0.1/page", "@type": "@id"},
}
_CONCEPT_SETS = ("broader", "narrower", "related", "ancestors", "topConcepts", "concepts")


def read(file: File, draft: Draft) -> None:
    """The records are concepts, or schemes with their `concepts` or `topConcepts`."""
    if is_lines(file):
        found: list[Any] = [record for _, record in records(file)]
    else:
        content = decode(file, file.read_text())
        is_item = isinstance(content, dict) and content.keys() & {"uri", "prefLabel"}
        found = [content] if is_item else unwrap(content)
    try:
        nodes = [_typed(_cleaned(record)) for record in found if isinstance(record, dict)]
        text = msgspec.json.encode({"@context": _CONTEXT, "@graph": nodes}).decode()
    except RecursionError:
        raise file.error("it is nested too deeply") from None
    ontology.read([Graph(file, text, "jsonld")], draft)


def _cleaned(value: Any, is_concept: bool = True) -> Any:
    """Without the marks that say there is more: a null in a list, and a language range."""
    if isinstance(value, list):
        return [_cleaned(item, is_concept) for item in value if item is not None]
    if not isinstance(value, dict):
        return value
    node = {
        name: _cleaned(inner, name in _CONCEPT_SETS)
        for name, inner in value.items()
        if name != "@context" and not name.endswith("-")
    }
    if is_concept and "uri" not in node and (notations := node.get("notation")):
        # The URI is optional, and then a notation is what other records refer to.
        code = notations[0] if isinstance(notations, list) else notations
        node["uri"] = iris.to_iri(str(code), iris.namespace("jskos"), {})
    return node


def _typed(record: dict[str, Any]) -> dict[str, Any]:
    is_scheme = record.keys() & {"concepts", "topConcepts"}
    kind = f"{iris.SKOS}{'ConceptScheme' if is_scheme else 'Concept'}"
    return record | {"type": record.get("type") or [kind]}
