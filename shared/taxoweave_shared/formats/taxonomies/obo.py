"""The OBO flat file format, versions 1.2 and 1.4."""

import re
from collections.abc import Iterator

from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.model.taxonomy import Concept, Description, Label

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"')
_COMMENT = re.compile(r"\s!(?:\s.*)?$")
_MODIFIERS = re.compile(r"\s\{[^{}=]*=[^{}]*\}$")
_ESCAPE = re.compile(r"\\(.)")
_SYNONYMS = ("synonym", "exact_synonym", "narrow_synonym", "broad_synonym", "related_synonym")

Stanza = dict[str, list[str]]


def read(file: File, draft: Draft) -> None:
    for number, term in _terms(file):
        identifier = next(_words(term, "id"), None)
        if identifier is None:
            raise file.error("the term has no id", number)
        if ["true"] in _words(term, "is_obsolete"):
            draft.notes.add("Obsolete terms left out", identifier[0])
            continue
        # A definition by intersection has one bare class, the genus, among its relations.
        links = [*_words(term, "relationship"), *_words(term, "intersection_of")]
        parents = [*_words(term, "is_a"), *(words for words in links if len(words) == 1)]
        labels = [Label(_plain(name), preferred=True) for name in term.get("name", ())]
        draft.add(
            Concept(
                identifier[0],
                (*labels, *(Label(text) for tag in _SYNONYMS for text in _quoted(term, tag))),
                tuple(words[0] for words in parents),
                tuple(map(Description, _quoted(term, "def"))),
                related=tuple(words[1] for words in links if len(words) > 1),
            )
        )


def _terms(file: File) -> Iterator[tuple[int, Stanza]]:
    start, term = 0, Stanza()
    for number, line in enumerate(map(str.strip, file.lines()), 1):
        if line.startswith("["):
            if start:
                yield start, term
            start, term = number if line.startswith("[Term]") else 0, {}
        elif start:
            tag, _, value = line.partition(":")
            term.setdefault(tag, []).append(value.strip())
    if start:
        yield start, term


def _plain(value: str) -> str:
    return _unescaped(_MODIFIERS.sub("", _COMMENT.sub("", value).strip()))


def _words(term: Stanza, tag: str) -> Iterator[list[str]]:
    return filter(None, (_plain(value).split() for value in term.get(tag, ())))


def _quoted(term: Stanza, tag: str) -> list[str]:
    return [_unescaped(found[1]) for value in term.get(tag, ()) if (found := _QUOTED.match(value))]


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: " " if found[1] in "ntW" else found[1], text)
