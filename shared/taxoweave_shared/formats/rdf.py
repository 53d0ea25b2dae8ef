"""Triples from any RDF syntax. Nothing is fetched, and no entity grows large."""

import re
from collections.abc import Iterator
from itertools import accumulate

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, parse

from taxoweave_shared.errors import TooLarge
from taxoweave_shared.formats import iris, limits
from taxoweave_shared.formats.files import File

_SYNTAXES = {
    ".nt": RdfFormat.N_TRIPLES,
    ".nq": RdfFormat.N_QUADS,
    ".trig": RdfFormat.TRIG,
    ".json": RdfFormat.JSON_LD,
    ".jsonld": RdfFormat.JSON_LD,
}
_BASE = "http://relative.invalid/"
_XML = re.compile(r"\s*<(?:[?!]|[\w:.-]+\s+[\w:.-]+\s*=)")
_XML_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_ENTITY = re.compile(r"""<!ENTITY\s*(?:%\s*)?([^\s"'>]*)\s*(?:"([^"]*)"|'([^']*)')?""")
_TAGS = re.compile(r"(?P<close></|/>)|(?P<open><\w)")
_BRACES = re.compile(r'"(?:[^"\\]++|\\.)*+"?|(?P<open>[{\[])|(?P<close>[}\]])')
_QUOTED_TRIPLES = re.compile(r"(?P<open><<)|(?P<close>>>)")
_STEPS = {"open": 1, "close": -1, None: 0}
_REFERENCE = re.compile(r"&([^\s&;]+);")


class Graph:
    """A file's triples, in the file's order."""

    def __init__(self, file: File, text: str) -> None:
        self.file = file
        syntax = _SYNTAXES.get(file.suffix, RdfFormat.TURTLE)
        if _XML.match(text):
            syntax, text = RdfFormat.RDF_XML, safe_xml(file, text)
        _check_nesting(file, text, syntax)
        # Leniency lets through the spaces and other slips that published IRIs have.
        self._parser = parse(text, syntax, base_iri=_BASE, lenient=True, rename_blank_nodes=True)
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
        return iris.to_id(iri.removeprefix(_BASE), self.prefixes)


def _check_nesting(file: File, text: str, syntax: RdfFormat) -> None:
    """Past some depth the parser overflows its stack, or takes quadratic time."""
    brackets = {RdfFormat.RDF_XML: _TAGS, RdfFormat.JSON_LD: _BRACES}.get(syntax, _QUOTED_TRIPLES)
    steps = (_STEPS[found.lastgroup] for found in brackets.finditer(text))
    if max(accumulate(steps), default=0) > limits.NESTING:
        raise TooLarge(f"{file.name}: it is nested more than {limits.NESTING:,} deep")


def safe_xml(file: File, text: str) -> str:
    """Ontologies use entities to shorten IRIs. Any other use is refused."""
    sizes: dict[str, int] = {}
    for entity in _ENTITY.finditer(text):
        name, value = entity[1], entity[2] if entity[3] is None else entity[3]
        if value is None:
            raise file.error(f"the XML entity {name!r} points outside the file")
        inner = (sizes.get(other, limits.ENTITY_CHARACTERS) for other in _references(value))
        sizes[name] = max(sizes.get(name, 0), len(value) + sum(inner))
        if sizes[name] > limits.ENTITY_CHARACTERS:
            raise file.error(
                f"the XML entity {name!r} expands past {limits.ENTITY_CHARACTERS} characters"
            )
    # The text is decoded already, whatever its declaration says.
    return _XML_DECLARATION.sub("", text, count=1).lstrip(" ")


def _references(value: str) -> list[str]:
    return [name for name in _REFERENCE.findall(value) if not re.fullmatch(r"amp|#\w+", name)]


def turtle(subject: str, statements: list[tuple[str, NamedNode | Literal | str]]) -> str:
    """A subject's block. Predicates, and objects given as text, are prefixed names."""
    lines = " ;\n    ".join(f"{predicate} {value}" for predicate, value in statements)
    return f"<{subject}> {lines} .\n"


def turtle_prefixes(prefixes: dict[str, str]) -> str:
    return "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in prefixes.items())
