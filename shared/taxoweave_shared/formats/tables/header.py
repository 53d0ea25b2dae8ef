"""Finding the row that names the columns."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import median_high

from taxoweave_shared.formats.tables.cells import is_code, is_iri

Vocabulary = Callable[[str], object]
"""Says whether a text is a column name that the reader knows."""

_TITLE_ROWS = 60
_YEAR = re.compile(r"(19|20)\d\d")


def find_header(rows: Sequence[list[str]], known: Vocabulary) -> tuple[int, bool]:
    """Return where the table starts beneath any titles, and whether that row is a header.

    A header is as wide as the table, stands above the first row that looks like those beneath it,
    and holds the most known names.
    """
    counts = [sum(map(bool, cells)) for cells in rows]
    usual = median_high(counts)
    top = range(min(len(rows), _TITLE_ROWS))
    shapes = Counter(pair for cells in rows for pair in enumerate(map(_shape, cells)) if pair[1])
    names = [known_names(rows[at], known) for at in top]

    def is_data(at: int) -> bool:
        return 2 * counts[at] > usual and _has_usual_code(rows[at], shapes)

    start = next(filter(is_data, top), None)
    # A row of known names is a header even beneath rows that look like data, or if it does itself.
    named = [at for at in top if names[at] > 1 and 2 * names[at] > counts[at]]
    named = [at for at in named if not _recurs(rows, at) and _may_head(at, start, counts, usual)]
    if named:
        return max(named, key=names.__getitem__), True
    reach = median_high(map(extent, rows))
    wide = [at for at in top[:start] if extent(rows[at]) >= reach or counts[at] >= max(usual, 2)]
    if start is None:
        first = next(iter(wide), 0)
        return first, names[first] > 1 or not _recurs(rows, first)
    # A header may leave its last columns unnamed.
    wide = wide or [at for at in top[:start][-1:] if 2 * counts[at] > usual]
    if not wide:
        return start, False
    return max(wide, key=lambda at: (counts[at] >= usual, names[at], counts[at])), True


def known_names(cells: list[str], known: Vocabulary) -> int:
    return sum(bool(known(cell)) for cell in set(cells) if cell)


def extent(cells: list[str]) -> int:
    """Return how far the filled cells reach."""
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return end


def _may_head(at: int, start: int | None, counts: list[int], usual: int) -> bool:
    """Whether no more than a few lines of metadata, such as `Version, 3`, stand above a row."""
    rows_above = sum(count >= usual for count in counts[:at])
    return (start is not None and at <= start) or rows_above <= 3 or counts[at] > usual


def _recurs(rows: Sequence[list[str]], at: int) -> bool:
    """Whether a row's cell turns up again in its column, as a value does and a name does not."""
    others = [cells for cells in rows[at + 1 :] if cells != rows[at]]
    return any(
        cell and sum(cells[column : column + 1] == [cell] for cells in others) > len(others) // 50
        for column, cell in enumerate(rows[at])
    )


def _has_usual_code(cells: list[str], shapes: Counter[tuple[int, str]]) -> bool:
    return any(
        shape and (shapes[at, shape] > 1 or shape == "9" or (shape == "A" and shapes[at, "9"]))
        for at, shape in enumerate(map(_shape, cells))
    )


def _shape(cell: str) -> str:
    """What the codes of one column have in common. It is empty for other text."""
    if is_iri(cell):
        return "://"
    if not is_code(cell) or (cell.isalpha() and len(cell) > 1):
        return ""
    if _YEAR.fullmatch(cell):
        return "year"
    return re.sub(r"[\d. -]+", "9", re.sub(r"[^\W\d]", "A", cell))
