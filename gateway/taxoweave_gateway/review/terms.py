"""The decisions on new terms as a table, with all that the reviewers said of them."""

from collections.abc import Sequence
from dataclasses import replace

from taxoweave_gateway.review.rules.additions import answers_of
from taxoweave_gateway.review.rules.tally import Tally
from taxoweave_shared.formats.mappings import table
from taxoweave_shared.formats.tables import write_table
from taxoweave_shared.formats.tables.table import Cell
from taxoweave_shared.model.mapping import Mapping


def write_terms(decided: Sequence[Mapping], tally: Tally, format: str) -> bytes:
    """The columns of any mapping table come first. A term that is not valid is `rejected`."""

    def cells(row: Mapping) -> list[Cell]:
        [decision] = (d for d in tally.settled(row.source_id) if d.target_id == row.target_id)
        wording, kind, skill_type = answers_of(decision)
        row = replace(row, rejected=row.rejected or row.target_id is None)
        label = "" if row.rejected else wording or row.source_label
        return [*table.cells(row), label, kind or "", skill_type or ""]

    header = (*table.WRITTEN, "wording", "kind", "skill_type")
    return write_table(header, map(cells, decided), format)
