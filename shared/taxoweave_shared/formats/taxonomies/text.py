"""Plain text, as a table: its lines are cut into cells, or else each is one cell."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.tables import delimited
from taxoweave_shared.formats.tables.profile import profiles
from taxoweave_shared.formats.tables.table import SAMPLE_ROWS, Row, Table
from taxoweave_shared.formats.taxonomies.columns import is_known
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.formats.taxonomies.labels import tidy
from taxoweave_shared.formats.taxonomies.table import read_table

_BULLET = re.compile(r"\A(\s*)[-–*•◦▪][ \t]+(?=\S)")


def read(file: File, draft: Draft) -> None:
    head = [line for _, line in islice(_lines(file), SAMPLE_ROWS)]
    if not head:
        raise file.error("it is empty")
    stated = draft.options.delimiter
    if stated and stated != "none":
        table = _cut(file, stated, draft)
    else:
        table = None if stated else next(_tables(file, head, draft), None)
        table = table or _whole_lines(file, head, draft)
    if table is None:
        raise file.error("it is empty")
    read_table(table, draft)


def _cut(file: File, delimiter: str, draft: Draft) -> Table | None:
    rows = next(delimited.read(file, delimiter))[1]
    if table := Table.of(file, "", rows, is_known, draft.options.header_row):
        table.delimiter = delimiter
    return table


def _tables(file: File, head: list[str], draft: Draft) -> Iterator[Table]:
    """Commas or spaces alone do not make a table, for terms have those too."""
    tabbed = 2 * sum("\t" in line.strip() for line in head) > len(head)
    spaced = sum("  " in line.strip() for line in head) >= 0.3 * len(head)
    marked = any(" > " in line or " : " in line for line in head)
    stated = bool(draft.options.named_columns()) or "," in (draft.options.columns or "")
    delimiters = ["tab"] if tabbed else [delimited.find_delimiter(file)]
    for delimiter in delimiters + ["spaces"] * (spaced and not marked):
        try:
            table = _cut(file, delimiter, draft)
        except InvalidInput:  # A term may begin with a quotation mark.
            if tabbed:
                raise
            continue
        if table and len(table.header) > 1 and (tabbed or stated or _is_regular(table)):
            yield table
    if not all(name.isdecimal() for name in draft.options.named_columns().values()):
        yield from filter(None, [_cut(file, "tab", draft)])


def _is_regular(table: Table) -> bool:
    """Whether its header is known, or its rows are alike and have a column of codes."""
    widths = Counter(len(cells) for _, cells in table.sample)
    if table.recognised > 1 and table.has_header and 2 * widths[1] < widths.total():
        return True
    alike = len(table.sample) > 1 and widths[len(table.header)] >= 0.9 * widths.total()
    return alike and any(column.holds_keys and column.fill > 0.9 for column in profiles(table))


def _whole_lines(file: File, head: list[str], draft: Draft) -> Table | None:
    """One column, and one of depths before it if the lines are an indented outline."""
    indented = not _indent(head[0]) and 3 * sum(_indent(line) > 1 for line in head) >= len(head)
    indented = indented or draft.options.hierarchy == "depths"
    lines = (row for row in _lines(file, draft) if row[0] > (draft.options.header_row or 0))
    rows: Iterator[Row] = (
        (number, [str(_indent(line)), line] if indented else [line]) for number, line in lines
    )
    if table := Table.of(file, "", chain([(0, ["indent"] * indented + ["name"])], rows)):
        table.delimiter = "none"
    return table


def _lines(file: File, draft: Draft | None = None) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(file.lines(), 1):
        if line.startswith("# "):
            if draft:
                draft.notes.add("Comments left out", line[2:60].strip())
        elif tidy(line):
            yield number, _BULLET.sub(r"\1", line)


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))
