"""A sheet's header, found beneath any title rows, and the rows below it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.formats.tables.header import Vocabulary, extent, find_header, known_names

Cell = str | int | float | bool | None
Row = tuple[int, list[str]]
"""A row's number, as the user's editor shows it, and its cells."""

SAMPLE_ROWS = 200
_TITLE_ROWS = 10_000


@dataclass
class Table:
    file: File
    sheet: str
    titles: list[Row]
    header_row: Row
    """It has the number 0 if the file has no such row, as one of records has not."""
    sample: list[Row]
    """The first rows, to tell the columns' roles from. Iterating gives them too."""
    rest: Iterator[Row]
    recognised: int
    has_header: bool
    """Whether the header row holds names. If it does not, `number_columns` makes it data."""
    delimiter: str | None = None
    other_sheets: list[str] = field(default_factory=list)

    @staticmethod
    def of(
        file: File,
        sheet: str,
        rows: Iterator[Row],
        known: Vocabulary | None = None,
        header_row: int | None = None,
    ) -> "Table | None":
        """Return the table in some rows, or None if they are empty.

        Args:
            file: Where the rows are from.
            sheet: Their sheet's name, if it has one.
            rows: The rows. A row 0 holds the names of records' fields.
            known: The column names that mark a header.
            header_row: The header's number if the user has stated it, with 0 for none.
        """
        known, filled = known or (lambda _: False), _filled(rows)
        titles: list[Row] = []
        for row in filled:
            is_comment = row[1][0].startswith("#") and extent(row[1]) == 1
            is_title = row[0] < header_row if header_row is not None else is_comment
            if not (row[0] and is_title and len(titles) < _TITLE_ROWS):
                break
            titles.append(row)
        else:
            if header_row is not None or not titles:
                return None
            row, filled, titles = titles[0], iter(titles[1:]), []
        head = [row, *islice(filled, SAMPLE_ROWS)]
        if row[0] and header_row not in (None, 0, row[0]):
            raise file.error("it is empty, and so cannot be the header", header_row)
        if row[0] and header_row is None:
            at, named = find_header([cells for _, cells in head], known)
        else:
            at, named = 0, not row[0] or header_row != 0
        recognised = known_names(head[at][1], known) if named else 0
        table = Table(
            file, sheet, titles + head[:at], head[at], head[at + 1 :], filled, recognised, named
        )
        if header_row == 0 and not named:
            table.number_columns()
        return table

    @property
    def header(self) -> list[str]:
        """The columns' names. One that has cells and no name is there too, with an empty one."""
        names = self.header_row[1]
        width = extent(names)
        if width < len(names):
            width = min(len(names), max([width, *(extent(cells) for _, cells in self.sample)]))
        return [" ".join(name.split()) for name in names[:width]]

    def read_ahead(self, rows: int) -> bool:
        """Let the sample grow to so many rows, and return whether it then holds them all."""
        self.sample += islice(self.rest, max(rows - len(self.sample), 0))
        return len(self.sample) < rows

    def number_columns(self) -> None:
        """Take the first row for data, and call the columns 1, 2, 3."""
        if not self.has_header and not self.header_row[0]:
            return
        # Short rows at the top were taken for titles, which have just one cell.
        short = [row for row in self.titles if extent(row[1]) > 1]
        self.titles = [row for row in self.titles if extent(row[1]) == 1]
        self.sample[:0] = [*short, self.header_row]
        width = max(len(cells) for _, cells in self.sample)
        self.header_row = (0, [str(at + 1) for at in range(width)])
        self.has_header, self.recognised = False, 0

    def position(self, name: str) -> int:
        """Return the place of a column that a user has given by its name or number."""
        header = self.header
        names, wanted = [each.casefold() for each in header], " ".join(name.split()).casefold()
        if wanted in names:
            return names.index(wanted)
        if wanted in map(str, range(1, len(names) + 1)):
            return int(wanted) - 1
        raise self.file.error(f"there is no column {name!r}; it has {', '.join(header)}")

    def positions(self, names: str) -> list[int]:
        """Return the places of columns whose names, which may have commas, are joined by commas."""
        known = {name.casefold() for name in self.header}
        parts, found = names.split(","), []
        while parts:
            ends = range(len(parts), 1, -1)
            end = next((e for e in ends if ",".join(parts[:e]).strip().casefold() in known), 1)
            found.append(self.position(",".join(parts[:end])))
            del parts[:end]
        return found

    def note_what_is_left_out(self, notes: Notes) -> None:
        for _, cells in self.titles:
            notes.add("Title rows left out", next(filter(None, cells))[:60])
        for sheet in self.other_sheets:
            notes.add(f"Sheets left out in favour of {self.sheet!r}", sheet)

    def __iter__(self) -> Iterator[Row]:
        """The rows, each as wide as the header."""
        header, width = self.header_row[1], len(self.header)
        for number, cells in chain(self.sample, self.rest):
            if len(cells) > len(header) and any(cells[extent(header) :]):
                cause = f"it has {extent(cells)} cells, and the header has {extent(header)}"
                raise self.file.error(f"{cause}; is a quotation mark or a name missing?", number)
            # Files that were joined, or printed in pages, repeat their header.
            if cells != header or not self.recognised or width == 1:
                yield number, cells if len(cells) == width else (cells + [""] * width)[:width]


def _filled(rows: Iterator[Row]) -> Iterator[Row]:
    for number, raw in rows:
        cells = [cell.strip() for cell in raw]
        # Text that was copied from a web page or a chat may bring its code fence along.
        if any(cells) and not (cells[0].startswith("```") and extent(cells) == 1):
            yield number, cells
