"""CSV and TSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from taxoweave_shared.formats import limits
from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.tables.table import Cell, Row

# A spreadsheet takes a leading apostrophe to mean text. Text that already has the apostrophe
# gets another, so that taking one off always restores it.
_FORMULA = re.compile(r"'*(?:[=@\t\r]|[+-](?!\d+(?:\.\d+)?\Z))")

csv.field_size_limit(limits.LINE_CHARACTERS)


def read(file: File) -> Iterator[tuple[str, Iterator[Row]]]:
    yield "", rows(file, file.lines())


def rows(file: File, lines: Iterator[str], delimiter: str | None = None) -> Iterator[Row]:
    head = list(islice(lines, 500))
    reader = csv.reader(
        chain(head, lines), delimiter=delimiter or find_delimiter(head), skipinitialspace=True
    )
    number = 1
    try:
        for cells in reader:
            yield number, [unguard(cell) if cell[:1] == "'" else cell for cell in cells]
            number = reader.line_num + 1
    except csv.Error as error:
        raise file.error(str(error), number) from None


def find_delimiter(lines: list[str]) -> str:
    """The one that cuts the most rows into the same number of cells."""

    def agreement(delimiter: str) -> int:
        widths = Counter(map(len, csv.reader(lines, delimiter=delimiter, skipinitialspace=True)))
        return max((count for width, count in widths.items() if width > 1), default=0)

    return max("\t;,|", key=agreement)


def guard(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text[:1] == "'" and _FORMULA.match(text, 1) else text


def _write(header: Sequence[str], rows: Iterable[Sequence[Cell]], delimiter: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerows(map(_spell, row) for row in chain([header], rows))
    return text.getvalue().encode()


def _spell(cell: Cell) -> Cell:
    if isinstance(cell, bool):
        return str(cell).lower()
    return guard(cell) if isinstance(cell, str) else cell


write_csv = partial(_write, delimiter=",")
write_tsv = partial(_write, delimiter="\t")
