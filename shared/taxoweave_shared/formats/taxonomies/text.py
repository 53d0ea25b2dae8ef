"""Plain text: a list of terms, a list of paths, an indented outline, or a table after all."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.tables import open_table
from taxoweave_shared.formats.tables.table import Table
from taxoweave_shared.formats.taxonomies.columns import is_known
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.formats.taxonomies.labels import tidy
from taxoweave_shared.formats.taxonomies.paths import SEPARATOR, Paths, split_path
from taxoweave_shared.formats.taxonomies.table import read_table
from taxoweave_shared.model.taxonomy import Concept, Label

_ID_AND_PATH = re.compile(r"(\S+) [-:] (.+)")
_BULLET = re.compile(r"\A(\s*)[-–*•◦▪][ \t]+(?=\S)")
_CODE_AND_NAME = re.compile(r"([0-9][0-9.-]*) (?:[-:] )?(.+)")


def read(file: File, draft: Draft) -> None:
    head = [line for _, line in islice(_lines(file), 200)]
    if _is_table(file, head, draft):
        read_table(open_table(file, is_known), draft)
    elif mark := _path_mark(head):
        _read_paths(file, draft, mark, all(_ID_AND_PATH.fullmatch(tidy(line)) for line in head))
    elif len(head) > 1 and all(_CODE_AND_NAME.fullmatch(tidy(line)) for line in head):
        rows = ((number, _code_and_name(line)) for number, line in _lines(file, draft))
        if table := Table.of(file, "", chain([(0, ["code", "label"])], rows), is_known):
            read_table(table, draft)
    elif not _indent(head[0]) and 3 * sum(_indent(line) > 1 for line in head) >= len(head):
        _read_outline(file, draft)
    else:
        for number, line in _lines(file, draft):
            draft.add_row(Concept(tidy(line), (Label(line, preferred=True),)), file, number)


def _path_mark(head: list[str]) -> str | None:
    """Terms such as `age > 65` have the mark too, but seldom, and not after another term."""
    lines = {tidy(line) for line in head}
    for mark in (SEPARATOR, ">"):
        above = [line.rpartition(mark)[0] for line in lines if mark in line]
        if 3 * len(above) >= len(lines) or any(path in lines for path in above):
            return mark
    return None


def _read_paths(file: File, draft: Draft, mark: str, with_ids: bool) -> None:
    paths = Paths(file, draft)
    for number, line in _lines(file, draft):
        found = with_ids and _ID_AND_PATH.fullmatch(tidy(line))
        identifier, path = found.groups() if found else ("", line)
        paths.add(split_path(path.replace(mark, SEPARATOR)), Concept(identifier, ()), number)
    paths.finish()


def _read_outline(file: File, draft: Draft) -> None:
    draft.notes.add("The hierarchy was read from the indentation")
    paths = Paths(file, draft)
    above: list[tuple[int, str]] = []
    for number, line in _lines(file, draft):
        indent = _indent(line)
        above = [*(step for step in above if step[0] < indent), (indent, tidy(line))]
        paths.add([name for _, name in above], Concept("", ()), number)
    paths.finish()


def _code_and_name(line: str) -> list[str]:
    found = _CODE_AND_NAME.fullmatch(tidy(line))
    return list(found.groups()) if found else ["", line]


def _is_table(file: File, head: list[str], draft: Draft) -> bool:
    """Commas alone do not make one, for terms have commas too."""
    if not head:
        raise file.error("it is empty")
    if draft.options.label_column or 2 * sum("\t" in line.strip() for line in head) > len(head):
        return True
    table = open_table(file, is_known)
    width = len(table.header)
    coded = all(len(cells) == width and cells[0][-1:].isdigit() for _, cells in table.sample)
    return table.recognised > 1 or (width > 1 and coded and len(table.sample) > 1)


def _lines(file: File, draft: Draft | None = None) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(file.lines(), 1):
        if line.startswith("# "):
            if draft:
                draft.notes.add("Comments left out", line[2:60].strip())
        elif tidy(line):
            yield number, _BULLET.sub(r"\1", line)


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))
