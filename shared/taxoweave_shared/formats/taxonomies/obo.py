"""The OBO flat file format, versions 1.2 and 1.4."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from msgspec.structs import replace
from pyoxigraph import Literal, NamedNode

from taxoweave_shared.formats import iris, rdf
from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.tables.cells import join_values
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.formats.taxonomies.vocabulary import OBO_IN_OWL
from taxoweave_shared.model.scheme import Statements
from taxoweave_shared.model.taxonomy import Concept, Description, Label, Note

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"')
_COMMENT = re.compile(r"\s!(?:\s.*)?$")
_MODIFIERS = re.compile(r"\s\{[^{}=]*=[^{}]*\}$")
_ESCAPE = re.compile(r"\\(.)")
_SYNONYMS = ("synonym", "exact_synonym", "narrow_synonym", "broad_synonym", "related_synonym")
_PREFIX = re.compile(r"([A-Za-z][\w-]*):(?!//)", re.ASCII)
_FIELDS = ("id", "name", "is_a", "comment")
_TYPES = {
    "": f"{iris.OWL}Ontology",
    "Term": f"{iris.OWL}Class",
    "Typedef": f"{iris.OWL}ObjectProperty",
    "Instance": f"{iris.OWL}NamedIndividual",
}
_PROPERTIES = {
    "name": f"{iris.RDFS}label",
    "comment": f"{iris.RDFS}comment",
    "is_obsolete": f"{iris.OWL}deprecated",
    "replaced_by": f"{iris.OBO}IAO_0100001",
}

Stanza = dict[str, list[str]]


def read(file: File, draft: Draft) -> None:
    stanzas = _stanzas(file)
    _, _, header = next(stanzas)
    terms, others = [], []
    for number, kind, stanza in stanzas:
        words = next(_words(stanza, "id"), None)
        if words is None and kind == "Term":
            raise file.error("the term has no id", number)
        if kind == "Term" and ["true"] not in _words(stanza, "is_obsolete"):
            draft.add(concept := _concept(stanza))
            terms.append(concept.id)
        elif words:
            others.append((words[0], kind, stanza))
            if kind == "Term":
                draft.notes.add("Obsolete terms, kept only as statements", words[0])
    ids = (*terms, *(identifier for identifier, _, _ in others))
    prefixes = {found[1]: f"{iris.OBO}{found[1]}_" for i in ids if (found := _PREFIX.match(i))}
    prefixes |= {words[0]: words[1] for words in _words(header, "idspace") if len(words) > 1}
    name = next(_words(header, "ontology"), [""])[0]
    text = "".join(
        _turtle(identifier, kind, stanza, prefixes)
        for identifier, kind, stanza in [(f"{iris.OBO}{name}.owl", "", header), *others]
    )
    draft.scheme = replace(
        draft.scheme,
        prefixes=draft.scheme.prefixes | prefixes,
        statements=(*draft.scheme.statements, Statements.of("ttl", text)),
    )


def _concept(term: Stanza) -> Concept:
    # A definition by intersection has one bare class, the genus, among its relations.
    links = [*_words(term, "relationship"), *_words(term, "intersection_of")]
    parents = [*_words(term, "is_a"), *(words for words in links if len(words) == 1)]
    labels = [Label(_plain(name), preferred=True) for name in term.get("name", ())]
    return Concept(
        next(_words(term, "id"))[0],
        (*labels, *(Label(text) for tag in _SYNONYMS for text in _quoted(term, tag))),
        tuple(words[0] for words in parents),
        tuple(map(Description, _quoted(term, "def"))),
        related=tuple(words[1] for words in links if len(words) > 1),
        notes=tuple(Note("general", _plain(text)) for text in term.get("comment", ())),
        columns=tuple(_columns(term)),
    )


def _columns(term: Stanza) -> Iterator[tuple[str, str]]:
    """The tags that have no field, and the sources and scopes that follow a quoted text."""
    for tag, values in term.items():
        if tag == "def":
            if sources := "".join(_QUOTED.sub("", value, 1).strip(" []") for value in values):
                yield "obo def xrefs", sources
        elif tag not in _FIELDS and (cell := join_values(map(_plain, values))):
            yield f"obo {tag}", cell


def _turtle(identifier: str, kind: str, stanza: Stanza, prefixes: dict[str, str]) -> str:
    """A stanza that is no concept, with its tags as the OBO Foundry's OWL names them."""
    statements: list[tuple[str, NamedNode | Literal]] = [
        ("a", NamedNode(_TYPES.get(kind, _TYPES[""])))
    ]
    for tag, values in stanza.items():
        predicate = NamedNode(_PROPERTIES.get(tag) or OBO_IN_OWL + quote(tag, safe=""))
        statements += [(str(predicate), Literal(_plain(value))) for value in values]
    return rdf.turtle(iris.to_iri(identifier, iris.namespace("obo"), prefixes), statements)


def _stanzas(file: File) -> Iterator[tuple[int, str, Stanza]]:
    """The header, and then each stanza with its line's number and its kind."""
    start, kind, stanza = 1, "", Stanza()
    for number, line in enumerate(map(str.strip, file.lines()), 1):
        if line.startswith("["):
            yield start, kind, stanza
            start, kind, stanza = number, line[1:].partition("]")[0], {}
        elif line and not line.startswith("!"):
            tag, _, value = line.partition(":")
            stanza.setdefault(tag, []).append(value.strip())
    yield start, kind, stanza


def _plain(value: str) -> str:
    return _unescaped(_MODIFIERS.sub("", _COMMENT.sub("", value).strip()))


def _words(term: Stanza, tag: str) -> Iterator[list[str]]:
    return filter(None, (_plain(value).split() for value in term.get(tag, ())))


def _quoted(term: Stanza, tag: str) -> list[str]:
    return [_unescaped(found[1]) for value in term.get(tag, ()) if (found := _QUOTED.match(value))]


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: " " if found[1] in "ntW" else found[1], text)
