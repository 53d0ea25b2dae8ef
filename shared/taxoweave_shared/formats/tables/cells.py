"""Column names, codes, and cells that hold several values."""

import re
from collections.abc import Iterable

from taxoweave_shared.text.tokens import plain

_VALUE = re.compile(r"(?:\\[\\|]|[^|\n])+")
_ESCAPE = re.compile(r"\\([\\|])")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
# A code may be spaced, as `0101 29` and `A00 - B99` are, but then it holds no word.
_CODE = re.compile(r"[A-Z]{1,4}|(?=\S*\d)\S{1,40}|(?=.*\d)(?!.*[A-Z]{3})[\dA-Z .–-]{1,40}")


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


def is_code(cell: str) -> bool:
    return len(cell) <= 40 and _CODE.fullmatch(cell) is not None


def is_iri(cell: str) -> bool:
    return ("://" in cell or cell.startswith("urn:")) and " " not in cell
