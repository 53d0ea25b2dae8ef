"""Where the amounts of each of a table's codes go."""

from dataclasses import dataclass, replace

import numpy as np

from taxoweave_gateway.crosswalks.rules.amounts import Floats, Indices
from taxoweave_gateway.crosswalks.rules.cells import Cells
from taxoweave_gateway.crosswalks.rules.crosswalk import Category, Crosswalk
from taxoweave_gateway.crosswalks.rules.totals import Flags
from taxoweave_shared.errors import TooLarge
from taxoweave_shared.formats import limits
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.model.mapping import Mapping


@dataclass(frozen=True)
class Destinations:
    """The links from codes to the rows of the result, sorted by code."""

    rows: list[Category]
    """The targets, and then a row without an id for each code that cannot be converted."""
    code: Indices
    row: Indices
    share: Floats
    unreviewed: Flags

    @staticmethod
    def of(
        codes: list[str], ids: list[str | None], crosswalk: Crosswalk, notes: Notes
    ) -> "Destinations":
        """The crosswalk has been weighed."""
        scope, links = set(crosswalk.source.scope) | crosswalk.undecided, []
        for at, (code, id) in enumerate(zip(codes, ids, strict=True)):
            mapped = crosswalk.by_source.get(id or "")
            if id and not mapped and id not in scope:
                above = next(filter(scope.__contains__, crosswalk.source.above(id)), "")
                if mapped := crosswalk.by_source.get(above):
                    notes.add("Codes converted as the broader code that the crosswalk has", code)
            for each in (m for m in mapped or [Mapping(code, None)] if m.weight != 0):
                row = crosswalk.target.members.get(each.target_id or "")
                row = row or Category("", "", _why_not(code, id, mapped, crosswalk))
                links.append((at, row, each.weight or 1.0, each.unreviewed))
        rows = sorted({link[1] for link in links}, key=lambda r: (not r.id, r.code, r.label))
        place = {row: at for at, row in enumerate(rows)}
        numbered = [(at, place[row], *rest) for at, row, *rest in links]
        return Destinations(rows, *map(np.array, zip(*numbered, strict=True)))

    def spread(self, cells: Cells) -> tuple[Cells, Flags]:
        """Return a part of each cell for each of its code's links, and which are unreviewed."""
        counts = np.bincount(self.code)[cells.code]
        if counts.sum() > limits.SHARES:
            raise TooLarge(f"its rows split into more than the limit of {limits.SHARES:,} parts")
        cell = np.repeat(np.arange(len(counts)), counts)
        starts = np.searchsorted(self.code, cells.code) - (counts.cumsum() - counts)
        link = starts[cell] + np.arange(len(cell))
        parts, share = cells.taken(cell), self.share[link]
        shared = replace(
            parts, code=self.row[link], sums=parts.sums * share, means=parts.means * share
        )
        return shared, self.unreviewed[link]


def _why_not(code: str, id: str | None, rows: list[Mapping] | None, crosswalk: Crosswalk) -> str:
    if not code:
        return "Not converted: there is no code"
    if rows:
        return f"Not converted: {'a part of ' * (len(rows) > 1)}{code} has no match"
    cause = "undecided" if id in crosswalk.undecided else "not in the crosswalk"
    return f"Not converted: {code} is {cause}"
