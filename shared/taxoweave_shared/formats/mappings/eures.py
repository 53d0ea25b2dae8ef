"""The EURES mapping table, in which countries map their classifications to ESCO.

Its `broadMatch` marks the national concept as the broader one, whichever column that is in.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from taxoweave_shared.formats.mappings.about import About
from taxoweave_shared.formats.mappings.relations import inverse
from taxoweave_shared.formats.tables import write_table
from taxoweave_shared.formats.tables.table import Table
from taxoweave_shared.model.mapping import Mapping

_ESCO = "://data.europa.eu/esco/"


def is_eures(table: Table) -> bool:
    first_cells = (cells[0].lower() for _, cells in (*table.titles, table.header_row))
    return "Type of Match" in table.header or any(
        cell.startswith("classification 1") for cell in first_cells
    )


def interpret(mappings: Sequence[Mapping]) -> Iterator[Mapping]:
    """From the table's relations to SKOS's, or back: the change is its own inverse."""
    for m in mappings:
        to_esco = _ESCO in (m.target_id or "") and _ESCO not in m.source_id
        yield replace(m, relation=inverse(m.relation)) if to_esco else m


def write(mappings: Sequence[Mapping], about: About) -> bytes:
    header = [f"Classification {n} {part}" for n in "12" for part in ("URI", "PrefLabel", "URL")]
    header += ["Mapping relation", "Editorial note"]
    titles = [
        ["Mapping project name", about.title],
        ["Classification 1 Name", about.source],
        ["Classification 2 Name", about.target],
        [],
    ]
    rows = [
        [
            *_side(m.source_id, m.source_label),
            *_side(m.target_id or "", m.target_label),
            m.relation or "",
            _note(m),
        ]
        for m in interpret([m for m in mappings if not m.rejected])
    ]
    first, *others = (cells + [""] * (len(header) - len(cells)) for cells in titles)
    return write_table(first, [*others, header, *rows], "csv")


def _note(mapping: Mapping) -> str:
    if not mapping.unreviewed or mapping.comment.startswith("Unreviewed"):
        return mapping.comment
    confidence = "" if mapping.confidence is None else f", confidence {mapping.confidence:g}"
    return f"Unreviewed{confidence}. {mapping.comment}".strip()


def _side(identifier: str, label: str) -> tuple[str, str, str]:
    return identifier, label, identifier if identifier.startswith(("http://", "https://")) else ""
