"""Text whose columns are lined up with spaces."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

_GAP = re.compile(r"\s{2,}|\t")
_WIDEST = 400


def cut(lines: Iterable[str], head: Sequence[str]) -> Iterator[list[str]]:
    """Yield each line's cells, by the columns that the first lines keep to.

    A line that does not keep to them, as a header often does not, is cut at its wide gaps.
    """
    starts = _starts([line.rstrip() for line in head if line.strip()])
    for line in lines:
        if starts and all(line[start - 1 : start].strip() == "" for start in starts):
            cells = [line[start:end] for start, end in pairwise([0, *starts, None])]
        else:
            cells = _GAP.split(line.strip())
        yield [_unquoted(cell.strip()) for cell in cells]


def _starts(lines: list[str]) -> list[int]:
    """Where cells start: after a place that all lines leave blank, and not within a phrase."""
    lines = lines[min(len(lines) // 4, 10) :]
    starts: list[int] = []
    for at in range(1, min(max(map(len, lines), default=0), _WIDEST)):
        long = [line for line in lines if len(line) > at]
        if 2 * len(long) <= len(lines):
            break
        if all(line[at - 1] == " " for line in long) and any(line[at] != " " for line in long):
            before = [line[starts[-1] if starts else 0 : at] for line in long]
            gap = any(cell.endswith("  ") and cell.strip() for cell in before)
            if gap or all(re.fullmatch(r" *\S*\d\S* ", cell) for cell in before):
                starts.append(at)
    return starts


def _unquoted(cell: str) -> str:
    quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1]
    return cell[1:-1] if quoted else cell
