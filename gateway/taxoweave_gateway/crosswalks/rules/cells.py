"""A table summed up by group and code, with every amount counted once."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from taxoweave_gateway.crosswalks.rules.amounts import Floats, Indices, added, distinct
from taxoweave_gateway.crosswalks.rules.crosswalk import Crosswalk
from taxoweave_gateway.crosswalks.rules.totals import Flags, Nesting, are_alike, hierarchies
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats.notes import Notes

Totals = Literal["auto", "drop", "keep"]


@dataclass(frozen=True)
class Cells:
    """The last axis of each array runs over the cells. All that they hold can be added up."""

    group: Indices
    code: Indices
    sums: Floats
    """For each column to sum: its amounts in whole units, and how many of them are known."""
    means: Floats
    """For each column to average: weighted values and their weights, then both unweighted."""

    def merged(self) -> "Cells":
        """Return one cell for each group and code, in that order."""
        first, index = distinct(self.group, self.code)

        def add(measures: Floats) -> Floats:
            rows = [added(row, index) for column in measures for row in column]
            return np.array(rows).reshape(*measures.shape[:2], len(first))

        return Cells(self.group[first], self.code[first], add(self.sums), add(self.means))

    def taken(self, cells: Indices | Flags) -> "Cells":
        measures = self.sums[..., cells], self.means[..., cells]
        return Cells(self.group[cells], self.code[cells], *measures)

    @property
    def amounts(self) -> Floats:
        """Those of the first column to sum, by which totals are told and shares are stated."""
        amounts: Floats = self.sums[0, 0] if len(self.sums) else np.zeros(len(self.code))
        return amounts


def counted_once(
    cells: Cells,
    frame: Indices,
    codes: list[str],
    ids: list[str | None],
    crosswalk: Crosswalk,
    totals: Totals,
    notes: Notes,
) -> Cells:
    """Return the cells without those that are totals of others. What a total has to spare stays.

    A total and its parts are in one `frame`: a group, but for columns such as the level of a code.
    """
    parents = hierarchies(codes, ids, crosswalk.source)
    ways = [Nesting.of(frame, cells.code, each, cells.amounts) for each in parents]
    nesting = max(ways, key=lambda way: (way.matching.sum(), way.possible.sum()))
    converts = np.array([id in crosswalk.by_source for id in ids])[cells.code]
    is_known = len(ways) == 1
    is_total = nesting.parts > 0

    def named(flags: Flags) -> list[str]:
        return [codes[at] or "no code" for at in np.unique(cells.code[flags])]

    if totals == "auto" and not nesting.is_tabulated:
        is_total = nesting.matching & (nesting.parts > 1) & (is_known | ~converts)
        doubtful = nesting.possible & ~is_total & (is_known | (nesting.parts > 1))
        is_usual = 2 * nesting.possible.sum() >= (nesting.parts > 0).sum()
        if is_known and is_usual and (twice := named(doubtful & converts)):
            raise InvalidInput(
                f"the table has {twice[0]!r} and also codes under it, and the figures do not show "
                "whether it is their total; set `totals` to drop if it is, or else to keep"
            )
        for code in named(doubtful) if is_known or is_usual else ():
            notes.add("Codes that were kept, though they may be totals (see `totals`)", code)
    sums = cells.sums.copy()
    for amounts, known in sums:
        amounts[is_total] = nesting.excess(amounts)[is_total]
        known[is_total] = 1
    is_spent = is_total & ~sums[:, 0].any(axis=0)
    for code in named(is_total & ~is_spent):
        notes.add("Totals that exceed their listed parts, and count only for the excess", code)
    left = replace(cells, sums=sums, means=cells.means * ~is_total)
    is_spent |= (
        _grand_totals(
            replace(left, group=frame), np.array([_is_blank(code) for code in codes]), ~is_spent
        )
        & ~converts
    )
    for code in named(is_spent):
        notes.add("Codes left out for being totals of other rows", code)
    return left.taken(~is_spent)


def _is_blank(code: str) -> bool:
    return not code.strip("0-. ")


def _grand_totals(cells: Cells, is_blank: Flags, counts: Flags) -> Flags:
    """A row with no code, or with one such as 00-0000, that equals the rest of its group."""
    others = added(cells.amounts, cells.group)[cells.group] - cells.amounts
    has_parts = added(counts.astype(np.float64), cells.group)[cells.group] > 2
    found: Flags = is_blank[cells.code] & has_parts & are_alike(cells.amounts, others)
    return found
