"""The columns in which a table holds hidden labels, notes, further codes and deprecation."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import get_args

from msgspec.structs import replace

from taxoweave_shared.formats.tables.cells import join_values, split_values
from taxoweave_shared.model.taxonomy import Concept, Label, Note, NoteKind

_NOTES: dict[str, NoteKind] = {f"{kind}_notes": kind for kind in get_args(NoteKind)}
_NAMES = ("hidden_labels", "other_codes", "deprecated", "replaced_by", *_NOTES)
_HEADING = re.compile(rf"({'|'.join(_NAMES)})(?:@([\w-]+))?")


def tag(language: str, own: str) -> str:
    """Return what marks a column's language, given the language of the concept's own label."""
    return "" if language == own else f"@{language or 'und'}"


def cells(concept: Concept) -> Iterator[tuple[str, str]]:
    """Yield the heading and the cell of each detail that the concept has."""
    own, values = concept.labels[0].language, dict[str, list[str]]()
    for label in concept.labels:
        if label.hidden:
            values.setdefault(f"hidden_labels{tag(label.language, own)}", []).append(label.text)
    for note in concept.notes:
        values.setdefault(f"{note.kind}_notes{tag(note.language, own)}", []).append(note.text)
    yield from ((heading, join_values(texts)) for heading, texts in values.items())
    yield "other_codes", join_values(concept.notations)
    yield "deprecated", "true" if concept.deprecated else ""
    yield "replaced_by", join_values(concept.replaced_by)


@lru_cache(1024)
def is_detail(heading: str) -> bool:
    return _HEADING.fullmatch(heading.lower().replace(" ", "_")) is not None


def restored(concept: Concept) -> Concept:
    """Return the concept with the details that its `columns` hold in their own fields."""
    if not any(is_detail(heading) for heading, _ in concept.columns):
        return concept
    own = concept.labels[0].language if concept.labels else ""
    columns, concept = concept.columns, replace(concept, columns=())
    for heading, cell in columns:
        found = _HEADING.fullmatch(heading.lower().replace(" ", "_"))
        name, language = (found[1], found[2] or own) if found else ("", "")
        language, values = "" if language == "und" else language, tuple(split_values(cell))
        if name == "hidden_labels":
            hidden = (Label(text, language, hidden=True) for text in values)
            concept = replace(concept, labels=(*concept.labels, *hidden))
        elif name in _NOTES:
            notes = (Note(_NOTES[name], text, language) for text in values)
            concept = replace(concept, notes=(*concept.notes, *notes))
        elif name == "other_codes":
            concept = replace(concept, notations=values)
        elif name == "replaced_by":
            concept = replace(concept, replaced_by=values)
        elif name == "deprecated" and cell.lower() in ("true", "yes", "y", "x", "1"):
            concept = replace(concept, deprecated=True)
        else:
            concept = replace(concept, columns=(*concept.columns, (heading, cell)))
    return concept
