"""Spreadsheets: xlsx, xls and ods in, xlsx out."""

import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain

from taxoweave_shared.errors import TooLarge
from taxoweave_shared.formats.files import File, check_size
from taxoweave_shared.formats.tables.table import Cell, Row


def read(file: File) -> Iterator[tuple[str, Iterator[Row]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    content = io.BytesIO(file.read())
    try:
        if zipfile.is_zipfile(content):
            unpacked = sum(entry.file_size for entry in zipfile.ZipFile(content).infolist())
            check_size(file.name, unpacked, file.most_bytes)
        content.seek(0)
        workbook = CalamineWorkbook.from_filelike(content)
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name)
            if sheet.start:
                yield name, enumerate(([*map(_text, row)] for row in sheet.iter_rows()), 1)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise file.error(f"it is not a workbook that can be read ({error})") from None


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
        sheet.set_column(0, len(header) - 1, 24)
        sheet.set_row(0, None, workbook.add_format({"bold": True}))
        for at, row in enumerate(chain([header], rows)):
            for column, cell in enumerate(row):
                put = sheet.write_string if isinstance(cell, str) else sheet.write
                if cell not in ("", None) and put(at, column, cell):
                    raise TooLarge(
                        f"row {at + 1} does not fit a workbook, which holds 1,048,576 rows and "
                        "32,767 characters a cell; write CSV instead"
                    )
    return content.getvalue()
