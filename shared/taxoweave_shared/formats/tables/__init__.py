"""Tables, whichever way they were saved. Every cell is text."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType

from taxoweave_shared.formats.files import File, opened_one
from taxoweave_shared.formats.names import TABLE_FORMATS as TABLE_FORMATS
from taxoweave_shared.formats.names import extension
from taxoweave_shared.formats.tables.table import Cell, Row, Table, Vocabulary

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


def open_table(file: File, known: Vocabulary | None = None, sheet: str | None = None) -> Table:
    """The sheet that was asked for, or else the first of those whose header is known best."""
    found = dict(sheets(file))
    if sheet is not None:
        names = [name for name in found if name.casefold() == sheet.casefold()]
        if not names:
            raise file.error(f"there is no sheet {sheet!r}; it has {', '.join(found) or 'none'}")
        found = {names[0]: found[names[0]]}
    tables = [table for name, rows in found.items() if (table := Table.of(file, name, rows, known))]
    if not tables:
        raise file.error("it is empty")
    best = max(tables, key=lambda table: table.recognised)
    best.other_sheets = [table.sheet for table in tables if table is not best]
    return best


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
