"""Mappings as a table: two columns of ids, or named columns as in SSSOM and EURES."""

import re
from collections.abc import Iterator, Sequence

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.mappings import correspondence, eures, sssom
from taxoweave_shared.formats.mappings.columns import is_known, propose
from taxoweave_shared.formats.mappings.relations import denies, read_relation
from taxoweave_shared.formats.mappings.verdicts import Verdict, read_verdict
from taxoweave_shared.formats.mappings.weights import column_of_shares, read_weight, weights_mark
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.formats.options import MappingOptions
from taxoweave_shared.formats.plans import Plan, propose_each, record
from taxoweave_shared.formats.tables import open_tables, write_table
from taxoweave_shared.formats.tables.cells import is_code, join_values, name_words, split_values
from taxoweave_shared.formats.tables.numbers import Mark
from taxoweave_shared.formats.tables.table import Cell, Table
from taxoweave_shared.model.mapping import Mapping

WRITTEN = [
    *("source_id", "source_label", "target_id", "target_label", "relation", "confidence"),
    *("rejected", "reviewers", "comment", "source_code", "target_code", "unreviewed", "decided_by"),
    "weight",
]
_CODES = "source_code", "target_code"
_LISTED = re.compile(r"\s*[;|\n]\s*|,\s+")
_YES = {"true", "yes", "y", "x", "1", "not", "vero", "wahr", "vrai", "verdadero"}


def read(file: File, notes: Notes, options: MappingOptions) -> Iterator[Mapping]:
    table, roles = _plan(file, notes, options)
    columns = {role: at for at, role in roles.items() if role != "none"}
    codes = {name: at for at, name in enumerate(table.header) if name in _CODES}
    columns |= {name: at for name, at in codes.items() if at not in roles}
    rows = [(number, {role: cells[at] for role, at in columns.items()}) for number, cells in table]
    if not {"source_id", "subject_id"} & set(table.header) and "weight" not in columns:
        rows = [(number, single) for number, row in rows for single in _one_pair_each(row)]
    mark = weights_mark([row.get("weight", "") for _, row in rows])
    mappings = filter(None, (_mapping(row, file, number, notes, mark) for number, row in rows))
    if ["subject", "id"] in map(name_words, table.header):
        return sssom.interpret(table, mappings, notes)
    if eures.is_eures(table):
        return iter(eures.interpret(table, mappings, notes))
    for at, name in enumerate(table.header):
        is_known_spare = name in WRITTEN[9:] or at in correspondence.roles(table.header)
        if name and at not in columns.values() and not is_known_spare:
            notes.add("Columns left out", name)
    return mappings


def write(mappings: Sequence[Mapping], format: str) -> bytes:
    return write_table(WRITTEN, map(cells, mappings), format)


def cells(mapping: Mapping) -> list[Cell]:
    reviewers = join_values(mapping.reviewers)
    return [reviewers if name == "reviewers" else getattr(mapping, name) for name in WRITTEN]


def _plan(file: File, notes: Notes, options: MappingOptions) -> tuple[Table, dict[int, str]]:
    """Of the sheets that hold mappings, the longest is read."""
    plans = propose_each(open_tables(file, is_known, options), lambda t: (t, *propose(t, options)))
    table, roles, doubt = max(plans, key=lambda plan: (not plan[2], len(plan[0].sample)))
    roles |= column_of_shares(table, roles)
    listed = [roles.get(at, "none") for at in range(len(table.header))]
    record(Plan.of(table, listed), table, notes)
    if doubt:
        raise file.error(doubt)
    for sheet in table.other_sheets:
        notes.add(f"Sheets left out in favour of {table.sheet!r}", sheet)
    return table, roles


def _one_pair_each(row: dict[str, str]) -> list[dict[str, str]]:
    """A correspondence table may list several codes in one cell. A label then names none alone."""
    for side in ("target", "source"):
        codes = _LISTED.split(row.get(f"{side}_id", "").rstrip(";"))
        if len(codes) > 1 and all(map(is_code, codes)):
            return [row | {f"{side}_id": code, f"{side}_label": ""} for code in codes]
    return [row]


def _mapping(
    row: dict[str, str], file: File, number: int, notes: Notes, mark: Mark
) -> Mapping | None:
    try:
        verdict = _verdict(row)
    except InvalidInput as error:
        raise file.error(str(error), number) from None
    if verdict == "unsure":
        notes.add("Suggestions left out, being neither proposed nor decided", f"row {number}")
        return None
    # SSSOM's literal mappings have a label in place of an id, as the terms of a flat list do.
    source = row["source_id"] or row.get("source_label")
    if not source:
        notes.add("Rows left out for having no source", f"row {number}")
        return None
    target = row.get("target_id") or row.get("target_label")
    if verdict == "no match" or (verdict == "reject" and not target):
        row, target, verdict = row | {"relation": "", "target_label": ""}, None, "accept"
    other = dict(pair.partition("=")[::2] for pair in split_values(row.get("other", "")))
    return Mapping(
        source,
        target or None,
        read_relation(row.get("relation", ""), notes),
        verdict == "reject"
        or row.get("rejected", "").lower() in _YES
        or denies(row.get("relation", "")),
        read_confidence(row.get("confidence", ""), file, number),
        row.get("source_label", ""),
        row.get("target_label", ""),
        tuple(split_values(row.get("reviewers", ""))),
        row.get("comment", ""),
        row.get("source_code") or other.get("subject_code", ""),
        (target and (row.get("target_code") or other.get("object_code"))) or "",
        unreviewed=(row.get("unreviewed") or other.get("unreviewed", "")).lower() in _YES
        or ("proposed" in row and not row.get("verdict")),
        weight=read_weight(row.get("weight") or other.get("weight", ""), file, number, mark),
    )


def _verdict(row: dict[str, str]) -> Verdict:
    """A row asserts its pair, unless the table has a column that is there to say whether."""
    if row.get("verdict"):
        return read_verdict(row["verdict"])
    asserted = row["proposed"].lower() in _YES if "proposed" in row else "verdict" not in row
    return "accept" if asserted else "unsure"


def read_confidence(text: str, file: File, row: int | None = None) -> float | None:
    if text.lower() in ("", "nan", "na", "n/a", "null", "none"):
        return None
    try:
        value = float(text.removesuffix("%").replace(",", ".")) / (100 if "%" in text else 1)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise file.error(f"the confidence {text!r} is not a number from 0 to 1", row)
    return value
