"""The EURES mapping table, in which countries map their classifications to ESCO.

ESCO is Classification 1, and relations read from it as in SKOS. Only the crosswalk of O*NET, which
has a layout of its own, reads the other way.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from taxoweave_shared.formats.mappings.about import About
from taxoweave_shared.formats.mappings.relations import inverse, turned
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.formats.tables import write_table
from taxoweave_shared.formats.tables.table import Table
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.suggestion import Relation

_ESCO = re.compile(r"https?://data\.europa\.eu/esco/(occupation|skill|isco|isced-f)/")
"""Several countries have their own ids under `esco/concept/`."""
_TELLING = 50
"""Austria's table is off by over 400 concepts each way. Those of Estonia and Italy are not."""


def is_eures(table: Table) -> bool:
    first_cells = (cells[0].lower() for _, cells in (*table.titles, table.header_row))
    return "Type of Match" in table.header or any(
        cell.startswith("classification 1") for cell in first_cells
    )


def interpret(table: Table, mappings: Iterable[Mapping], notes: Notes) -> list[Mapping]:
    """The rows of the table, with their relations in SKOS's direction."""
    is_onet = "Type of Match" in table.header
    read = [
        replace(m, relation=inverse(m.relation))
        if is_onet and _ESCO.match(m.target_id or "")
        else m
        for m in mappings
    ]
    if _fan_out(read, Relation.BROAD) > _TELLING and _fan_out(read, Relation.NARROW) < -_TELLING:
        notes.add(
            "Its publisher seems to have swapped broadMatch and narrowMatch, which are kept as "
            "written: a source has several broader targets, and shares its narrower ones"
        )
    return read


def _fan_out(mappings: list[Mapping], relation: Relation) -> int:
    """How many more targets than sources have the relation."""
    related = [m for m in mappings if m.relation is relation]
    return len({m.target_id for m in related}) - len({m.source_id for m in related})


def write(mappings: Sequence[Mapping], about: About) -> bytes:
    header = [f"Classification {n} {part}" for n in "12" for part in ("URI", "PrefLabel", "URL")]
    header += ["Mapping relation", "Editorial note"]
    kept, names = [m for m in mappings if not m.rejected], (about.source, about.target)
    if _in_esco(m.target_id for m in kept) > _in_esco(m.source_id for m in kept):
        kept, names = [turned(m) for m in kept], (about.target, about.source)
    titles = [
        ["Mapping project name", about.title],
        ["Classification 1 Name", names[0]],
        ["Classification 2 Name", names[1]],
        [],
    ]
    rows = [
        [
            *_side(m.source_id, m.source_label),
            *_side(m.target_id or "", m.target_label),
            m.relation or "",
            _note(m),
        ]
        for m in kept
    ]
    first, *others = (cells + [""] * (len(header) - len(cells)) for cells in titles)
    return write_table(first, [*others, header, *rows], "csv")


def _in_esco(ids: Iterable[str | None]) -> int:
    return sum(_ESCO.match(identifier or "") is not None for identifier in ids)


def _note(mapping: Mapping) -> str:
    if not mapping.unreviewed or mapping.comment.startswith("Unreviewed"):
        return mapping.comment
    confidence = "" if mapping.confidence is None else f", confidence {mapping.confidence:g}"
    return f"Unreviewed{confidence}. {mapping.comment}".strip()


def _side(identifier: str, label: str) -> tuple[str, str, str]:
    return identifier, label, identifier if identifier.startswith(("http://", "https://")) else ""
