"""Ids as the IRIs that RDF and SSSOM require, and back to the user's spelling."""

import re
from collections.abc import Iterable, Mapping
from urllib.parse import quote, unquote

from pyoxigraph import NamedNode

MINTED = "urn:taxoweave:"
_OBO = "http://purl.obolibrary.org/obo/"
_OBO_ID = re.compile(r"([A-Z][A-Za-z]+):([0-9]+)")
_OBO_IRI = re.compile(rf"{re.escape(_OBO)}([A-Za-z]+)_(\w+)")
_ABSOLUTE = re.compile(r"[a-z][a-z0-9+.-]*://|urn:(?!taxoweave:)")

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"


def namespace(name: str) -> str:
    """Where the ids of the taxonomy of this name are minted."""
    return f"{MINTED}{quote(name, safe='')}:"


def to_iri(identifier: str, namespace: str) -> str:
    """An IRI stays, an OBO id gets its PURL, and any other id is minted in the namespace."""
    if obo := _OBO_ID.fullmatch(identifier):
        return f"{_OBO}{obo[1]}_{obo[2]}"
    return identifier if _is_iri(identifier) else namespace + quote(identifier, safe="")


def obo_prefixes(identifiers: Iterable[str]) -> dict[str, str]:
    """A file that declares these prefixes says that it spells those ids the OBO way."""
    prefixes = {obo[1] for name in identifiers if (obo := _OBO_ID.fullmatch(name))}
    return {prefix: f"{_OBO}{prefix}_" for prefix in sorted(prefixes)}


def to_id(iri: str, prefixes: Mapping[str, str]) -> str:
    if iri.startswith(MINTED):
        return unquote(iri.removeprefix(MINTED).partition(":")[2])
    if (obo := _OBO_IRI.fullmatch(iri)) and prefixes.get(obo[1]) == f"{_OBO}{obo[1]}_":
        return f"{obo[1]}:{obo[2]}"
    return iri


def canonical(identifier: str) -> str:
    """What the two spellings of an OBO id have in common."""
    obo = _OBO_IRI.fullmatch(identifier)
    return f"{obo[1]}:{obo[2]}" if obo else identifier


def _is_iri(identifier: str) -> bool:
    try:
        return bool(_ABSOLUTE.match(identifier) and NamedNode(identifier))
    except ValueError:
        return False
