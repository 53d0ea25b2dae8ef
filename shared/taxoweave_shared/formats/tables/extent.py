"""How much memory a workbook would take, told before it is parsed.

The parser allocates each sheet's whole rectangle, however few of its cells are filled, and copies
a text into every cell that refers to it or repeats it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from xml.parsers import expat
from zipfile import ZipFile

from taxoweave_shared.errors import TooLarge
from taxoweave_shared.formats import limits
from taxoweave_shared.formats.files import File, check_size

_REFERENCE = re.compile(rb"""\sr=["']([A-Za-z]+)([0-9]+)["']""")
_SHARED = re.compile(rb"""\st=["']s["'][^<]{0,200}<(?:\w+:)?v>(\d{1,9})<""")
_STRING = re.compile(rb"<(?:\w+:)?si[\s/>]")


@dataclass
class _Sheet:
    rows: int = 0
    columns: int = 0
    filled: int = 0
    """The cells that the file spells out."""
    text_bytes: int = 0


def check_extent(file: File, archive: ZipFile) -> None:
    """Refuse an xlsx or ods file whose sheets, taken together, are past a limit."""
    check_size(file.name, sum(entry.file_size for entry in archive.infolist()), file.most_bytes)
    is_ods = "content.xml" in archive.namelist()
    sheets = _OpenDocument(file, archive).sheets if is_ods else list(_xlsx_sheets(file, archive))
    check_size(file.name, sum(sheet.text_bytes for sheet in sheets), file.most_bytes)
    filled = sum(sheet.filled for sheet in sheets)
    most = min(limits.CELLS, max(limits.GRACE_CELLS, limits.SPARSENESS * filled))
    if (cells := sum(sheet.rows * sheet.columns for sheet in sheets)) > most:
        raise TooLarge(
            f"{file.name}: its sheets span {cells:,} cells, and the limit for {filled:,} filled "
            f"ones is {most:,}; delete any stray cell far from the table"
        )


def _xlsx_sheets(file: File, archive: ZipFile) -> Iterator[_Sheet]:
    names = (name for name in archive.namelist() if name.lower().endswith("sharedstrings.xml"))
    sizes = [len(text) for name in names for text in _STRING.split(archive.read(name))[1:]]
    longest = max(sizes, default=0)
    for name in archive.namelist():
        sheet = _Sheet()
        for block in _blocks(archive, name):
            if found := _REFERENCE.findall(block):
                letters, numbers = zip(*found, strict=True)
                sheet.rows = max(sheet.rows, *map(int, set(numbers)))
                sheet.columns = max(sheet.columns, *map(_column_number, set(letters)))
            sheet.filled += block.count(b"v>") // 2 + block.count(b"is>") // 2
        if longest * sheet.filled > file.most_bytes // len(archive.filelist):
            uses = (int(at) for block in _blocks(archive, name) for at in _SHARED.findall(block))
            sheet.text_bytes = sum(sizes[at] for at in uses if at < len(sizes))
        yield sheet


def _blocks(archive: ZipFile, name: str) -> Iterator[bytes]:
    """They overlap, so that no cell's tag is missed for being cut in two."""
    with archive.open(name) as part:
        tail = b""
        while block := part.read(1 << 20):
            yield tail + block
            tail = block[-64:]


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - 64, letters.upper()[:8], 0)


class _OpenDocument:
    """Empty rows and cells are repeated up to a sheet's edge, and count only before a value."""

    def __init__(self, file: File, archive: ZipFile) -> None:
        self.sheets = [_Sheet()]
        self._row = self._column = 0
        self._height = self._width = 1
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._text
        try:
            with archive.open("content.xml") as content:
                parser.ParseFile(content)
        except expat.ExpatError as error:
            raise file.error(f"it is not a workbook that can be read ({error})") from None

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self.sheets.append(_Sheet())
            self._row = 0
        elif tag == "table:table-row":
            self._height = abs(int(attributes.get("table:number-rows-repeated", 1)))
            self._row, self._column = self._row + self._height, 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self._width = abs(int(attributes.get("table:number-columns-repeated", 1)))
            self._column += self._width
            if any(name.startswith("office:") or name == "table:formula" for name in attributes):
                sheet = self.sheets[-1]
                sheet.rows, sheet.columns = self._row, max(sheet.columns, self._column)
                sheet.filled += 1
                self._text(attributes.get("office:string-value", ""))
        elif tag == "text:s":
            self._count(abs(int(attributes.get("text:c", 1))))

    def _text(self, text: str) -> None:
        self._count(len(text))

    def _count(self, characters: int) -> None:
        self.sheets[-1].text_bytes += characters * self._height * self._width
