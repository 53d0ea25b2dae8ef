"""Spreadsheets: xlsx, xls and ods in, xlsx out."""

import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from taxoweave_shared.errors import TooLarge
from taxoweave_shared.formats.files import DAMAGE, File
from taxoweave_shared.formats.tables.extent import check_extent
from taxoweave_shared.formats.tables.number_formats import DigitFormats, digit_formats, shown
from taxoweave_shared.formats.tables.table import Cell, Row


def read(file: File, wanted: str | None = None) -> Iterator[tuple[str, Iterator[Row]]]:
    """The sheet that is wanted, or else all that are not hidden."""
    content, formats = file.read(), {}
    try:
        if zipfile.is_zipfile(io.BytesIO(content)):
            check_extent(file, archive := zipfile.ZipFile(io.BytesIO(content)))
            formats = digit_formats(archive)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        merges = file.suffix != ".ods"
        sheets = [
            workbook.get_sheet_by_name(name, load_merged_cells=merges)
            for name in _chosen(workbook, wanted)
        ]
    except BaseException as error:
        # The parser panics on some damaged files, and its panic is not an Exception.
        panic = type(error).__name__ == "PanicException"
        if not (panic or isinstance(error, (CalamineError, ValueError, RuntimeError, *DAMAGE))):
            raise
        raise file.error(f"it is not a workbook that can be read ({error})") from None
    if wanted is not None and not sheets:
        raise file.error(f"there is no sheet {wanted!r}; it has {', '.join(workbook.sheet_names)}")
    filled = (sheet for sheet in sheets if sheet.start)
    return ((sheet.name, _rows(sheet, merges, formats.get(sheet.name, {}))) for sheet in filled)


def _chosen(workbook: CalamineWorkbook, wanted: str | None) -> list[str]:
    if wanted is not None:
        return [name for name in workbook.sheet_names if name.casefold() == wanted.casefold()]
    sheets = workbook.sheets_metadata
    return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]


def _rows(sheet: CalamineSheet, merges: bool, formats: DigitFormats) -> Iterator[Row]:
    """A cell that is merged down over several rows belongs to each of them."""
    first = sheet.start[1] if sheet.start else 0
    starts: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if merges else ():
        starts.setdefault(top, []).append((left - first, bottom))
    spans: list[tuple[int, int, str]] = []
    for at, row in enumerate(sheet.iter_rows()):
        cells = list(map(_text, row))
        for column, format in formats.get(at + 1, ()):
            if 0 <= column - first < len(row) and isinstance(number := row[column - first], float):
                cells[column - first] = shown(number, format) or cells[column - first]
        spans = [span for span in spans if span[1] >= at]
        for column, _, text in spans:
            cells[column] = text
        spans += [(c, end, cells[c]) for c, end in starts.get(at, ()) if 0 <= c < len(cells)]
        yield at + 1, cells


def _text(value: object) -> str:
    # A workbook keeps every number as a float, and shows 15 digits of it.
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def write(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"constant_memory": True, "nan_inf_to_errors": True}) as workbook:
        # A fixed date makes the same table the same bytes.
        workbook.set_properties({"created": datetime(2000, 1, 1)})
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        # Cells are text, so that a code such as 68.10 stays what it is when someone types it.
        text, number = (workbook.add_format({"num_format": kind}) for kind in ("@", "General"))
        sheet.set_column(0, len(header) - 1, 24, text)
        sheet.set_row(0, None, workbook.add_format({"bold": True}))
        for at, row in enumerate(chain([header], rows)):
            for column, cell in enumerate(row):
                is_text = isinstance(cell, str)
                put, style = (sheet.write_string, None) if is_text else (sheet.write, number)
                if cell not in ("", None) and put(at, column, cell, style):
                    raise TooLarge(
                        f"row {at + 1} does not fit a workbook, which holds 1,048,576 rows and "
                        "32,767 characters a cell; write CSV instead"
                    )
    return content.getvalue()
