"""Triples from any RDF syntax. Nothing is fetched, and no entity grows large."""

import re
from collections.abc import Iterator, Sequence

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, parse

from taxoweave_shared.formats import iris, limits, xml
from taxoweave_shared.formats.files import File

BASE = "http://relative.invalid/"
"""What relative IRIs are resolved against. It is taken off them again."""
_SYNTAXES = {
    "ttl": RdfFormat.TURTLE,
    "rdf": RdfFormat.RDF_XML,
    "nt": RdfFormat.N_TRIPLES,
    "nq": RdfFormat.N_QUADS,
    "trig": RdfFormat.TRIG,
    "json": RdfFormat.JSON_LD,
    "jsonld": RdfFormat.JSON_LD,
}
_XML = re.compile(r"\s*<(?:[?!]|[\w:.-]+\s+[\w:.-]+\s*=)")
_BRACES = re.compile(r'"(?:[^"\\]++|\\.)*+"?|(?P<open>[{\[])|(?P<close>[}\]])')
_QUOTED_TRIPLES = re.compile(r"(?P<open><<)|(?P<close>>>)")
_BRACKETS = {RdfFormat.RDF_XML: xml.TAGS, RdfFormat.JSON_LD: _BRACES}


class Graph:
    """A document's triples, in its order.

    Args:
        file: What messages name.
        text: The document.
        syntax: Its usual file extension. By default the text and the file's name tell.
    """

    def __init__(self, file: File, text: str, syntax: str | None = None) -> None:
        self.file, self.text = file, text
        if syntax is None:
            suffix = file.suffix[1:].replace("rdf", "ttl")
            syntax = "rdf" if _XML.match(text) else suffix
        self.syntax = syntax if syntax in _SYNTAXES else "ttl"
        format = _SYNTAXES[self.syntax]
        if format == RdfFormat.RDF_XML:
            text = xml.safe_xml(file, text)
        if format in _BRACKETS or "<<" in text:
            xml.check_nesting(file, text, _BRACKETS.get(format, _QUOTED_TRIPLES), limits.NESTING)
        # Leniency lets through the spaces and other slips that published IRIs have.
        self._parser = parse(text, format, base_iri=BASE, lenient=True, rename_blank_nodes=True)
        self.prefixes: dict[str, str] = {}

    def __iter__(self) -> Iterator[Quad]:
        try:
            for at, triple in enumerate(self._parser):
                if not at:
                    self.prefixes = self._parser.prefixes
                yield triple
        except (SyntaxError, ValueError) as error:
            cause = error.msg if isinstance(error, SyntaxError) else str(error)
            if "LoadDocumentCallback" in cause or "remote context" in cause:
                cause = "its @context is on the web, and nothing is fetched; put it in the file"
            raise self.file.error(cause) from None

    def id(self, iri: str) -> str:
        """A relative IRI stays as the file spelt it."""
        return iris.to_id(iri.removeprefix(BASE), self.prefixes)


def turtle(subject: str, statements: Sequence[tuple[str, NamedNode | Literal | str]]) -> str:
    """A subject's block. Predicates, and objects given as text, are prefixed names."""
    lines = " ;\n    ".join(f"{predicate} {value}" for predicate, value in statements)
    return f"<{subject}> {lines} .\n"


def turtle_prefixes(prefixes: dict[str, str]) -> str:
    return "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in prefixes.items())
