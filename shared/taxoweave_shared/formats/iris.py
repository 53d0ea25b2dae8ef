"""Ids as the IRIs that RDF and SSSOM require, and back to the user's spelling."""

import re
from collections.abc import Iterable, Mapping
from urllib.parse import quote, unquote

from pyoxigraph import NamedNode

MINTED = "urn:taxoweave:"
COLUMNS = "urn:taxoweave-column:"
"""Where the properties are minted that stand for a table's columns."""
OBO = "http://purl.obolibrary.org/obo/"
_OBO_ID = re.compile(
    r"([A-Z][A-Za-z]+):00[0-9]{5,7}|(CHEBI|DOID|EMAPA|MS|NCBITaxon|NCIT|PR):C?[0-9]+"
)
"""The OBO Foundry's numbering, and its large ontologies that number otherwise."""
_OBO_IRI = re.compile(rf"{re.escape(OBO)}([A-Za-z]+)_(\w+)")
_PREFIX = re.compile(r"|(?!xml)[A-Za-z](?:[\w.-]*[\w-])?", re.ASCII)
_ABSOLUTE = re.compile(r"[a-z][a-z0-9+.-]*://|urn:(?!taxoweave:)")

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"


def namespace(name: str) -> str:
    """Where the ids of the taxonomy of this name are minted."""
    return f"{MINTED}{quote(name, safe='')}:"


def to_iri(identifier: str, namespace: str, prefixes: Mapping[str, str] | None = None) -> str:
    """An IRI stays, a known prefix is expanded, and any other id is minted in the namespace."""
    if is_iri(identifier):
        return identifier
    prefixes = obo_prefixes([identifier]) if prefixes is None else prefixes
    prefix, colon, local = identifier.partition(":")
    if colon and prefix in prefixes and is_iri(prefixes[prefix] + local):
        return prefixes[prefix] + local
    return namespace + quote(identifier, safe="")


def declarable(prefixes: Mapping[str, str]) -> dict[str, str]:
    """Return the prefixes that both Turtle and XML can declare."""
    return {p: iri for p, iri in prefixes.items() if _PREFIX.fullmatch(p) and is_iri(iri)}


def obo_prefixes(identifiers: Iterable[str]) -> dict[str, str]:
    """The prefixes that these ids show to be OBO's. `ISCO:2512` shows nothing of the kind."""
    prefixes = {obo[1] or obo[2] for name in identifiers if (obo := _OBO_ID.fullmatch(name))}
    return {prefix: f"{OBO}{prefix}_" for prefix in sorted(prefixes)}


def to_id(iri: str, prefixes: Mapping[str, str]) -> str:
    if iri.startswith(MINTED):
        return unquote(iri.removeprefix(MINTED).partition(":")[2])
    if (obo := _OBO_IRI.fullmatch(iri)) and prefixes.get(obo[1]) == f"{OBO}{obo[1]}_":
        return f"{obo[1]}:{obo[2]}"
    return iri


def canonical(identifier: str) -> str:
    """What the two spellings of an OBO id have in common."""
    obo = _OBO_IRI.fullmatch(identifier)
    return f"{obo[1]}:{obo[2]}" if obo else identifier


def column_property(name: str) -> str:
    """RDF/XML needs a property to end in a name, which `2020` or `%` is not."""
    iri = COLUMNS + quote(name, safe="")
    return iri if re.search(r"[a-z]\Z", iri) else f"{iri}:value"


def column_name(iri: str) -> str:
    return unquote(iri.removeprefix(COLUMNS).removesuffix(":value"))


def is_iri(identifier: str) -> bool:
    try:
        return bool(_ABSOLUTE.match(identifier) and NamedNode(identifier))
    except ValueError:
        return False
