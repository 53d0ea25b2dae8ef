"""What the cells of a column say about it."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise

from taxoweave_shared.formats.tables.cells import is_code, is_iri
from taxoweave_shared.formats.tables.table import Row, Table

_PROBES = 300
_QUANTITY = re.compile(r"-?(0|[1-9]\d*)([.,]\d+)? ?%?|\d{4}-\d\d-\d\d.*|\d\d?[./]\d\d?[./]\d{4}")
_FLAGS = {"0", "1", "*", "x", "y", "n", "p", "ex", "yes", "no", "true", "false", "part", "partial"}


class Profile:
    """A column of the rows that were read ahead. Each figure is computed when it is first used."""

    def __init__(self, at: int, name: str, rows: Sequence[Row]) -> None:
        self.at, self.name, self._rows = at, name, rows

    def __str__(self) -> str:
        return repr(self.name) if self.name.strip("0123456789") else f"column {self.at + 1}"

    @cached_property
    def cells(self) -> list[str]:
        at = self.at
        return [cells[at] if at < len(cells) else "" for _, cells in self._rows]

    @cached_property
    def values(self) -> list[str]:
        """The cells that are filled."""
        return list(filter(None, self.cells))

    @cached_property
    def distinct(self) -> set[str]:
        return set(self.values)

    @property
    def fill(self) -> float:
        """The share of rows that fill it."""
        return len(self.values) / max(len(self.cells), 1)

    @property
    def variety(self) -> float:
        """Its distinct values for each row: 1 for a key, and little for a column of groups."""
        return len(self.distinct) / max(len(self.cells), 1)

    @cached_property
    def probes(self) -> list[str]:
        """A few hundred values from all over."""
        return self.values[:: len(self.values) // _PROBES + 1]

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(value)) for value in self.probes) / max(len(self.probes), 1)

    @cached_property
    def length(self) -> float:
        return sum(map(len, self.probes)) / max(len(self.probes), 1)

    @cached_property
    def holds_codes(self) -> bool:
        """Short capitals alone, such as SQL, are words. Headings such as `SECTION A` may mix in."""
        codes = [value for value in self.probes if is_code(value)]
        acronyms = all(map(str.isalpha, codes)) and any(len(code) > 1 for code in codes)
        return not acronyms and self.share(lambda v: is_code(v) or is_heading(v)) > 0.8

    @cached_property
    def holds_iris(self) -> bool:
        return self.share(is_iri) > 0.8

    @property
    def holds_keys(self) -> bool:
        return self.holds_codes or self.holds_iris

    @property
    def holds_text(self) -> bool:
        return bool(self.values) and not (self.holds_keys or self.holds_flags)

    @cached_property
    def holds_quantities(self) -> bool:
        """Whether it could be amounts or dates."""
        return self.share(_QUANTITY.fullmatch) == 1

    @cached_property
    def holds_flags(self) -> bool:
        return len(self.distinct) <= 4 and {value.lower() for value in self.distinct} <= _FLAGS

    @cached_property
    def counts_rows(self) -> bool:
        """Whether it goes 1, 2, 3, nearly always."""
        if len(self.values) < 2 or self.share(lambda v: v.isdecimal() and len(v) < 9) < 1:
            return False
        numbers = [int(value) for value in self.values if value.isdecimal() and len(value) < 9]
        steps = sum(after == before + 1 for before, after in pairwise(numbers))
        return self.values[0] in ("0", "1") and steps >= 0.9 * (len(numbers) - 1)

    def determines(self, other: "Profile") -> float:
        """Return 1 if each of its values goes with one value of the other, and less if not."""
        pairs = {pair for pair in zip(self.cells, other.cells, strict=True) if pair[0] and pair[1]}
        return len(dict(pairs)) / len(pairs) if pairs else 0


def is_heading(value: str) -> bool:
    """Return whether it is a word with a letter or numeral, such as `SECTION A`."""
    return re.fullmatch(r"[^\W\d]{4,12} ([A-Z]|[IVX]{1,5})", value) is not None


def profiles(table: Table) -> list[Profile]:
    """Return the columns, without the rows that are a remark alone in the first of them."""
    rows = [row for row in table.sample if any(row[1][1:]) or " " not in row[1][0]]
    first = Profile(0, "", rows)
    remarks = len(rows) < len(table.sample) < 2 * len(rows) and first.holds_keys
    rows = rows if remarks else table.sample
    return [Profile(at, name, rows) for at, name in enumerate(table.header)]
