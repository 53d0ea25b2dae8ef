"""Which columns of a table give the ids, the hierarchy and the texts."""

import re
from dataclasses import dataclass, field

from taxoweave_shared.formats.tables.table import Table

_CODE = re.compile(r"[A-Z]{1,4}|(?=\S*\d)\S{1,40}")


@dataclass
class Layout:
    table: Table
    roles: dict[str, list[int]] = field(default_factory=dict)
    languages: list[str] = field(default_factory=list)
    levels: list[tuple[int | None, int | None]] = field(default_factory=list)
    """Each level's column of codes and its column of labels, from the top down."""

    def one(self, role: str) -> int | None:
        return next(iter(self.roles.get(role, ())), None)

    def values(self, at: int) -> list[str]:
        return [cells[at] for _, cells in self.table.sample if cells[at : at + 1] not in ([], [""])]

    def holds_codes(self, at: int) -> bool:
        values = self.values(at)
        if not at:  # Remarks stand alone in the first column.
            values = [row[0] for _, row in self.table.sample if row[0] and row[1:]] or values
        codes = [value for value in values if _CODE.fullmatch(value)]
        acronyms = all(map(str.isalpha, codes)) and any(len(code) > 1 for code in codes)
        return len(codes) > 0.8 * len(values) and not acronyms

    def cells(self, at: int) -> list[str]:
        """A column of the sample, with its blanks."""
        return ["".join(cells[at : at + 1]) for _, cells in self.table.sample]

    def refers(self, at: int, key: int) -> bool:
        """Whether a column holds other rows' ids, and is blank for some root."""
        ids, cells = self.cells(key), self.cells(at)
        own = any(cell and cell == name for cell, name in zip(cells, ids, strict=True))
        return "" in cells and set(cells) <= {"", *ids} and not own

    def unused(self) -> list[int]:
        used = {at for group in (*self.roles.values(), *self.levels) for at in group}
        return [at for at in range(len(self.table.header)) if at not in used]
