"""Column names, and cells that hold several values."""

import re
from collections.abc import Iterable

from taxoweave_shared.text.tokens import plain

_VALUE = re.compile(r"(?:\\[\\|]|[^|\n])+")
_ESCAPE = re.compile(r"\\([\\|])")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")


def join_values(values: Iterable[str]) -> str:
    return "|".join(value.replace("\\", "\\\\").replace("|", "\\|") for value in values)


def split_values(cell: str) -> list[str]:
    """Values stand on lines of their own or between bars. `\\|` is a bar within a value."""
    if "\\" in cell:
        parts = [_ESCAPE.sub(r"\1", part) for part in _VALUE.findall(cell)]
    else:
        parts = cell.replace("\n", "|").split("|")
    return [value for part in parts if (value := part.strip())]


def name_words(name: str) -> list[str]:
    """`parentID`, `Parent Id` and `PARENT_ID` are all `parent`, `id`."""
    return re.findall(r"[^\W\d_]+|\d+", plain(_WORD_START.sub(" ", name)))
