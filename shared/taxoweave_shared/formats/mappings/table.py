"""Mappings as a table: two columns of ids, or named columns as in SSSOM and EURES."""

import re
from collections.abc import Iterator, Sequence

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.mappings import eures, sssom
from taxoweave_shared.formats.mappings.relations import denies, read_relation
from taxoweave_shared.formats.mappings.verdicts import Verdict, are_verdicts, read_verdict
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.formats.tables import open_table, write_table
from taxoweave_shared.formats.tables.cells import join_values, name_words, split_values
from taxoweave_shared.formats.tables.table import Table
from taxoweave_shared.model.mapping import Mapping

_SOURCE = "(source|subject|from|left|(classification|entity) 1)"
_TARGET = "(target|object|to|right|(classification|entity) 2)"
_ID = "( ?(id|uri|iri|code))?"
_LABEL = " ?(pref ?label|label|name|title)"
_ROLES = {
    "source_id": _SOURCE + _ID,
    "source_label": _SOURCE + _LABEL,
    "target_id": _TARGET + _ID,
    "target_label": _TARGET + _LABEL,
    "relation": "(mapping )?relation|predicate( id)?|type of match|match( type)?",
    "confidence": "confidence|score",
    "rejected": "rejected|predicate modifier",
    "reviewers": "reviewers?( label)?",
    "comment": "comments?|(editorial )?notes?",
    "unreviewed": "unreviewed",
    "other": "other",
    "verdict": "(\\w+ )?(verdict|decision)|(is )?(correct|valid|accepted|approved|ok)",
    "proposed": "proposed",
}
_WRITTEN = [*list(_ROLES)[:9], "source_code", "target_code", "unreviewed", "decided_by"]
_LABEL_WORDS = {"label", "preflabel", "name", "title"}
_PROSE_WORDS = {"description", "definition", "url"}
_YES = {"true", "yes", "y", "x", "1", "not", "vero", "wahr", "vrai", "verdadero"}


def read(file: File, notes: Notes) -> Iterator[Mapping]:
    table = open_table(file, _role)
    if not table.has_header:
        table.number_columns()
    columns = _columns(table)
    mappings = (
        mapping
        for number, cells in table
        if (mapping := _mapping({r: cells[at] for r, at in columns.items()}, file, number, notes))
    )
    if ["subject", "id"] in map(name_words, table.header):
        return sssom.interpret(table, mappings, notes)
    if eures.is_eures(table):
        return iter(eures.interpret(table, mappings, notes))
    for at, name in enumerate(table.header):
        if name and at not in columns.values() and name not in _WRITTEN[9:]:
            notes.add("Columns left out", name)
    return mappings


def write(mappings: Sequence[Mapping], format: str) -> bytes:
    rows = (
        [join_values(m.reviewers) if name == "reviewers" else getattr(m, name) for name in _WRITTEN]
        for m in mappings
    )
    return write_table(_WRITTEN, rows, format)


def _role(name: str) -> str | None:
    words = " ".join(name_words(name))
    return next((role for role, names in _ROLES.items() if re.fullmatch(names, words)), None)


def _columns(table: Table) -> dict[str, int]:
    roles = list(map(_role, table.header))
    for at in range(2, len(roles)):
        if not roles[at] and are_verdicts(cells[at] for _, cells in table.sample if cells[at:]):
            roles[at] = "verdict"
    columns = {role: roles.index(role) for role in roles if role}
    if "source_id" in columns and columns.keys() & {"target_id", "target_label"}:
        return columns
    # Crosswalks name their columns after the taxonomies: `NAICS code, NAICS title, NACE code`.
    words = {
        at: set(name_words(name))
        for at, name in enumerate(table.header)
        if name and roles[at] in (None, "source_id", "target_id")
    }
    labels = [at for at in words if words[at] & _LABEL_WORDS]
    ids = [at for at in words if at not in labels and not words[at] & _PROSE_WORDS]
    if len(words) == 2:
        ids, labels = list(words), []
    if len(ids) != 2:
        raise table.file.error(
            f"which columns hold the ids is unclear among {', '.join(table.header)}; "
            "name them source_id and target_id"
        )
    if len(labels) == 2:
        columns |= {"source_label": labels[0], "target_label": labels[1]}
    return columns | {"source_id": ids[0], "target_id": ids[1]}


def _mapping(row: dict[str, str], file: File, number: int, notes: Notes) -> Mapping | None:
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
        unreviewed=row.get("unreviewed", "").lower() in _YES
        or sssom.UNREVIEWED in split_values(row.get("other", "")),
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
