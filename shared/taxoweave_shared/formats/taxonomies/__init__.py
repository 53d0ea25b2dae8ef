"""Taxonomies, read as their publishers ship them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from taxoweave_shared.formats import tables
from taxoweave_shared.formats.files import opened
from taxoweave_shared.formats.options import TaxonomyOptions
from taxoweave_shared.formats.taxonomies import wordnet
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.taxonomy import Concept, Description, Label, Taxonomy


@dataclass(frozen=True)
class Imported:
    taxonomy: Taxonomy
    notes: list[str]
    """What was kept, repaired and left out."""


def read_taxonomy(paths: Sequence[Path], options: TaxonomyOptions) -> Imported:
    concepts = []
    with opened(paths) as files:
        if any(file.plain_name == "data.noun" for file in files):
            draft = Draft(options)
            wordnet.read(files, draft)
            return Imported(draft.finish(), draft.notes.lines())
        for file in files:
            if file.suffix not in tables.SUFFIXES:
                terms = dict.fromkeys(filter(None, map(str.strip, file.lines())))
                concepts += [Concept(term, (Label(term, preferred=True),)) for term in terms]
                continue
            table = tables.open_table(file)
            header = [name.lower() for name in table.header]
            if "id" not in header or "label" not in header:
                raise file.error("the columns id and label are expected")
            concepts += [_concept(dict(zip(header, cells, strict=True))) for _, cells in table]
    return Imported(Taxonomy(concepts), [])


def _concept(row: dict[str, str]) -> Concept:
    def values(name: str) -> list[str]:
        return [*dict.fromkeys(filter(None, re.split(r"\s*[|\n]\s*", row.get(name, ""))))]

    others = (Label(text) for text in values("alt_labels") if text != row["label"])
    descriptions = (Description(row["description"]),) if row.get("description") else ()
    labels = (Label(row["label"], preferred=True), *others)
    return Concept(row["id"], labels, tuple(values("parent")), descriptions)
