"""A long table column by column, with each distinct cell held once."""

from collections import defaultdict
from itertools import count, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from taxoweave_shared.errors import TooLarge
from taxoweave_shared.formats import limits
from taxoweave_shared.formats.tables.table import SAMPLE_ROWS, Table

_BATCH = 500
_IN_MEMORY = 256 << 20
"""The characters of the longest text that is parsed in one piece."""
_SPECIAL = frozenset("'\"=<`")
"""A cell that starts so may need unwrapping, which only the reader of rows does."""


class Columns(NamedTuple):
    texts: list[list[str]]
    """Each column's distinct cells, as they first appear."""
    indices: list[NDArray[np.intp]]
    """For each column and row, the place of its cell among those."""
    row_numbers: NDArray[np.intp]


def read_columns(table: Table) -> Columns:
    """Return what iterating over the table gives, as columns."""
    is_long = not table.read_ahead(SAMPLE_ROWS + 1)
    return (_of_plain_text(table) if is_long else None) or _of_rows(table)


def _of_rows(table: Table) -> Columns:
    places = [defaultdict[str, int](count().__next__) for _ in table.header]
    indices: list[list[int]] = [[] for _ in places]
    numbers: list[int] = []
    rows = iter(table)
    while batch := list(islice(rows, _BATCH)):
        own, cells = zip(*batch, strict=True)
        numbers += own
        _check_size(table, len(numbers))
        for place, index, column in zip(places, indices, zip(*cells, strict=True), strict=True):
            index += map(place.__getitem__, column)
    return Columns(list(map(list, places)), list(map(np.array, indices)), np.array(numbers))


def _of_plain_text(table: Table) -> Columns | None:
    """Arrow is ten times as quick. It serves if each line is a full row of plain cells."""
    import pyarrow as pa
    from pyarrow import csv

    delimiter, first = (table.delimiter or "").replace("tab", "\t"), table.sample[0][0]
    if len(delimiter) != 1 or len(text := table.file.read_text(_IN_MEMORY)) == _IN_MEMORY:
        return None
    content = text.rstrip("\n").encode().split(b"\n", first - 1)[-1]
    rows, names = content.count(b"\n") + 1, list(map(str, range(len(table.header))))
    _check_size(table, rows)
    try:
        parsed = csv.read_csv(
            pa.py_buffer(content),
            csv.ReadOptions(column_names=names, use_threads=False),
            csv.ParseOptions(delimiter=delimiter),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowException:
        return None
    encoded = [column.combine_chunks().dictionary_encode() for column in parsed.columns]
    texts = [column.dictionary.to_pylist() for column in encoded]
    indices = [column.indices.to_numpy().astype(np.intp) for column in encoded]
    if parsed.num_rows != rows or b"\0" in content or not all(map(_are_plain, texts, table.header)):
        return None
    blanks = [
        index == own.index("") for own, index in zip(texts, indices, strict=True) if "" in own
    ]
    start = [
        [own[at] for at in index[: len(table.sample)]]
        for own, index in zip(texts, indices, strict=True)
    ]
    if len(blanks) == len(texts) and np.all(blanks, axis=0).any():
        return None
    # The reader of rows has numbered records, not lines, and has its own rules for quotation marks.
    if list(enumerate(map(list, zip(*start, strict=True)), first)) != table.sample:
        return None
    return Columns(texts, indices, np.arange(first, first + rows))


def _are_plain(texts: list[str], name: str) -> bool:
    return all(t == t.strip() and t[:1] not in _SPECIAL and t != name for t in texts if t)


def _check_size(table: Table, rows: int) -> None:
    if rows > limits.DATA_ROWS or rows * len(table.header) > limits.CELLS:
        limit = f"{limits.DATA_ROWS:,} rows or {limits.CELLS:,} cells"
        raise TooLarge(f"{table.file.name}: it has more than the limit of {limit}")
