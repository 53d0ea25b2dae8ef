"""Sets that are one table: rated pairs, analogies and categories."""

import math
import re
from collections.abc import Callable
from typing import TypeVar

from taxoweave_embeddings.evaluation import sets
from taxoweave_embeddings.evaluation.sets import BenchmarkSet, Pair, RatedPair
from taxoweave_shared.errors import TooLarge
from taxoweave_shared.formats import tables
from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.tables.table import Row

T = TypeVar("T")
MOST_CATEGORISED = 20_000
"""Agglomerative clustering holds a distance for every two words."""
_RATINGS = ("similarity", "score", "rating", "simlex999", "human(mean)")


def read_table(file: File) -> BenchmarkSet | None:
    rows = _rows(file)
    if not rows:
        return None
    header = ["".join(cell.lower().split()) for cell in rows[0][1]]

    def columns(*names: str | tuple[str, ...]) -> list[Row]:
        choices = [(name,) if isinstance(name, str) else name for name in names]
        places = [next((header.index(n) for n in c if n in header), -1) for c in choices]
        if -1 in places:
            return []
        return [(n, [cells[at] for at in places if at < len(cells)]) for n, cells in rows[1:]]

    def most(test: Callable[[list[str]], bool]) -> list[Row]:
        return rows if 2 * sum(test(cells) for _, cells in rows) > len(rows) else []

    if chosen := columns("word", ("category", "class")):
        return _categories(file, chosen)
    if chosen := columns("word1", "word2", _RATINGS) or most(_is_rated):
        return sets.RatedPairs(
            file.name, parse_rows(file, chosen, _rated, "two words and a rating")
        )
    if chosen := columns("word1", "word2", "word3", ("target", "word4")) or most(_is_analogy):
        return sets.Analogies(file.name, parse_rows(file, chosen, _analogy, "four words"))
    return None


def _rows(file: File) -> list[Row]:
    """The filled rows, without comments and section titles. Spaces part a lone cell's words."""
    rows = []
    for number, raw in next(tables.sheets(file), ("", ()))[1]:
        cells = [cell.strip() for cell in raw]
        if any(cells) and not cells[0].startswith(("# ", ": ")):
            rows.append((number, cells[0].split() if len(cells) == 1 else cells))
    return rows


def parse_rows(
    file: File, rows: list[Row], parse: Callable[[list[str]], T], wanted: str
) -> list[T]:
    items = []
    for number, cells in rows:
        try:
            items.append(parse(cells))
        except ValueError:
            raise file.error(f"expected {wanted}, found {cells}", number) from None
    return items


def _rated(cells: list[str]) -> RatedPair:
    one, other, text = filter(None, cells)
    if not math.isfinite(rating := float(text.replace(",", "."))):
        raise ValueError(text)
    return one, other, rating


def _is_rated(cells: list[str]) -> bool:
    return len(cells) == 3 and re.fullmatch(r"[-+]?[\d.,]+", cells[2]) is not None


def _analogy(cells: list[str]) -> tuple[str, str, str, str]:
    a, b, c, d = filter(None, cells)
    return a, b, c, d


def _is_analogy(cells: list[str]) -> bool:
    return len(cells) == 4 and all(any(map(str.isalpha, cell)) for cell in cells)


def _categories(file: File, rows: list[Row]) -> sets.Categories:
    def member(cells: list[str]) -> Pair:
        word, category = filter(None, cells)
        return re.sub(r"_[NV]$", "", word), category  # ESSLLI tags the part of speech.

    filled = [(number, cells) for number, cells in rows if len(cells) == 2 and cells[0]]
    if len(filled) > MOST_CATEGORISED:
        raise TooLarge(f"{file.name}: it has more than {MOST_CATEGORISED:,} words to cluster")
    return sets.Categories(file.name, parse_rows(file, filled, member, "a word and its category"))
