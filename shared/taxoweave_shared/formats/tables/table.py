"""A sheet's header, found beneath any title rows, and the rows below it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from statistics import median_high

from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.notes import Notes

Cell = str | int | float | bool | None
Row = tuple[int, list[str]]
"""A row's number, as the user's editor shows it, and its cells."""
Vocabulary = Callable[[str], object]
"""Says whether a text is a column name that the reader knows."""

_TITLE_ROWS = 150
_SAMPLE_ROWS = 200


@dataclass
class Table:
    file: File
    sheet: str
    titles: list[Row]
    header_row: Row
    sample: list[Row]
    """The first rows, to tell the columns' roles from. Iterating gives them too."""
    rest: Iterator[Row]
    recognised: int
    other_sheets: list[str] = field(default_factory=list)

    @staticmethod
    def of(
        file: File, sheet: str, rows: Iterator[Row], known: Vocabulary | None = None
    ) -> "Table | None":
        filled = _filled(rows)
        head = list(islice(filled, _SAMPLE_ROWS))
        if not head:
            return None
        usual = median_high(len(cells) for _, cells in head)
        # Titles are narrower than the table. A header is not, and holds the most known names.
        wide = [at for at, (_, cells) in enumerate(head) if len(cells) >= usual]
        scores = {
            at: sum(bool(known(cell)) for cell in set(cells) if cell) if known else 0
            for at, (_, cells) in enumerate(head[:_TITLE_ROWS])
        }
        best = max(scores, key=scores.__getitem__)
        at = best if scores[best] > 1 else wide[0]
        if head[0][0] == 0:  # The names of records' fields.
            at = 0
        return Table(file, sheet, head[:at], head[at], head[at + 1 :], filled, scores.get(at, 0))

    @property
    def header(self) -> list[str]:
        return [" ".join(name.split()) for name in self.header_row[1]]

    @property
    def has_header(self) -> bool:
        """Whether the first row holds names: known ones, or unlike anything beneath them."""
        return self.recognised > 1 or not any(
            _shape(name) == _shape(cell)
            for _, cells in self.sample
            for name, cell in zip(self.header, cells, strict=False)
            if any(map(str.isdigit, cell)) or "://" in cell or _shape(cell) == "A"
        )

    def number_columns(self) -> None:
        """Take the first row for data, and call the columns 1, 2, 3."""
        # Short rows at the top were taken for titles, which have just one cell.
        short = [row for row in self.titles if len(row[1]) > 1]
        self.titles = [row for row in self.titles if len(row[1]) == 1]
        self.sample[:0] = [*short, self.header_row]
        width = max(len(cells) for _, cells in self.sample)
        self.header_row = (0, [str(at + 1) for at in range(width)])

    def note_what_is_left_out(self, notes: Notes) -> None:
        for _, cells in self.titles:
            notes.add("Title rows left out", next(filter(None, cells))[:60])
        for sheet in self.other_sheets:
            notes.add(f"Sheets left out in favour of {self.sheet!r}", sheet)

    def __iter__(self) -> Iterator[Row]:
        """The rows, each as wide as the header."""
        header = self.header_row[1]
        width = len(header)
        for number, cells in chain(self.sample, self.rest):
            if len(cells) > width:
                cause = f"it has {len(cells)} cells, and the header has {width}"
                raise self.file.error(f"{cause}; is a quotation mark or a name missing?", number)
            # Files that were joined, or printed in pages, repeat their header.
            if cells != header or not self.recognised or width == 1:
                yield number, cells + [""] * (width - len(cells))


def _shape(text: str) -> str:
    """What ids of one kind have in common."""
    if "://" in text:
        return "://"
    if len(text) == 1 and text.isupper():
        return "A"
    return re.sub(r"[\d.-]+", "9", re.sub(r"[^\W\d]+", "a", text))


def _filled(rows: Iterator[Row]) -> Iterator[Row]:
    for number, raw in rows:
        cells = [cell.strip() for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        # Text that was copied from a web page or a chat may bring its code fence along.
        if cells and not (len(cells) == 1 and cells[0].startswith("```")):
            yield number, cells
