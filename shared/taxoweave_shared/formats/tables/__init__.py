"""Tables, whichever way they were saved. Every cell is text."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType

from taxoweave_shared.formats.files import File, opened_one
from taxoweave_shared.formats.names import TABLE_FORMATS as TABLE_FORMATS
from taxoweave_shared.formats.names import extension
from taxoweave_shared.formats.options import TableOptions
from taxoweave_shared.formats.tables import delimited
from taxoweave_shared.formats.tables.header import Vocabulary
from taxoweave_shared.formats.tables.table import Cell, Row, Table

_READERS = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "workbooks"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson", ".parquet"), "records"),
}
_WRITERS = {
    "csv": ("delimited", "write_csv"),
    "tsv": ("delimited", "write_tsv"),
    "xlsx": ("workbooks", "write"),
    "json": ("records", "write_json"),
}
SUFFIXES = (".csv", ".tsv", ".tab", *_READERS)


def sheets(file: File) -> Iterator[tuple[str, Iterator[Row]]]:
    """Each sheet's name and rows. Only a workbook has several, and names them."""
    yield from (_module(_READERS.get(file.suffix, "delimited")).read(file))


def open_tables(file: File, known: Vocabulary | None, options: TableOptions) -> list[Table]:
    """Return the sheet that was asked for, or else each that is neither hidden nor empty."""
    reader, delimiter = _READERS.get(file.suffix), None
    if reader is None:
        delimiter = options.delimiter or delimited.find_delimiter(file)
        found = dict(delimited.read(file, delimiter))
    elif reader == "workbooks":
        found = dict(_module(reader).read(file, options.sheet))
    else:
        found = dict(sheets(file))
    if options.sheet is not None and reader != "workbooks":
        raise file.error(f"there is no sheet {options.sheet!r}; it has none")
    opened = (Table.of(file, name, rows, known, options.header_row) for name, rows in found.items())
    if not (tables := [table for table in opened if table]):
        raise file.error(f"it is empty{' from that header row on' if options.header_row else ''}")
    for table in tables:
        table.delimiter = delimiter
        table.other_sheets = [other.sheet for other in tables if other is not table]
    return tables


def open_table(file: File, known: Vocabulary | None = None) -> Table:
    """Return the first of the sheets whose header is known best."""
    return max(open_tables(file, known, TableOptions()), key=lambda table: table.recognised)


def rows_by_name(file: File, columns: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Numbered rows, by their headers in lower case. The `columns` must be among them."""
    table = open_table(file, lambda name: name.lower() in columns)
    header = [name.lower() for name in table.header]
    if missing := [name for name in columns if name not in header]:
        raise file.error(f"there is no column {missing[0]!r}; it has {', '.join(table.header)}")
    for number, cells in table:
        yield number, dict(zip(header, cells, strict=True))


def read_table(path: Path, columns: Sequence[str] = ()) -> Iterator[dict[str, str]]:
    with opened_one(path) as file:
        yield from (row for _, row in rows_by_name(file, columns))


def write_table(header: Sequence[str], rows: Iterable[Sequence[Cell]], format: str) -> bytes:
    """Text that starts like a formula stays text, and numbers stay numbers."""
    module, function = _WRITERS[extension(format, TABLE_FORMATS)]
    return bytes(getattr(_module(module), function)(header, rows))


def _module(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")
