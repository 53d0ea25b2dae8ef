"""Numbers as people save them: with thousands separators, decimal commas and marks for gaps."""

import re
from collections.abc import Collection
from typing import Literal

Mark = Literal[".", ","]
"""What stands before the decimals."""

_GAP = re.compile(
    r"[.:…*#~_–—/-]*|n\.?/?[ad]\.?|#n/a|nan|null|none|missing|<na>|[xcs]|[(\[][a-z]{1,3}[)\]]",
    re.IGNORECASE,
)
_UNITS = str.maketrans("−\xa0\u202f\u2009’'", "-     ", "$€£¥%")
_SPELLINGS = {
    # The second kind of grouping is India's, as in 12,34,567.
    mark: re.compile(
        rf"[+-]?(?=[{mark}]?\d)(\d*|[1-9]\d{{0,2}}(([{other} ])\d{{3}})(\3\d{{3}})*"
        rf"|[1-9]\d?(,\d\d)+{other}\d{{3}})([{mark}]\d*)?([eE][+-]?\d\d?)?",
        re.ASCII,
    )
    for mark, other in (".,", ",.")
}
_LONGEST = 40


def is_gap(text: str) -> bool:
    """Return whether a cell is empty, or marks a value that is missing or suppressed."""
    return _GAP.fullmatch(text) is not None


def read_number(text: str, mark: Mark) -> float | None:
    """Return the number in a cell, or None if it is not one with this decimal mark.

    >>> read_number("1.234,5", ","), read_number("$1,234.5", "."), read_number("1,23", ".")
    (1234.5, 1234.5, None)
    """
    if len(text) > _LONGEST:
        return None
    if text.isascii() and text.replace(mark, "", 1).isdecimal():
        return float(text.replace(",", "."))
    if not _SPELLINGS[mark].fullmatch(text := text.translate(_UNITS).strip()):
        return None
    return float(text.replace(" ", "").replace("," if mark == "." else ".", "").replace(",", "."))


def shown_mark(texts: Collection[str]) -> Mark | None:
    """Return the decimal mark of the first cell that can be read in one way only, if any can."""
    for text in (text for text in texts if "." in text or "," in text):
        point, comma = read_number(text, "."), read_number(text, ",")
        if (point is None) != (comma is None):
            return "." if comma is None else ","
    return None


def likely_mark(texts: Collection[str], delimiter: str | None) -> Mark | None:
    """Return the decimal mark of a column in which `1,234` or `1.234` could be read either way.

    The column's other cells and the file's delimiter must not disagree. None leaves it open.
    """
    marked = [text for text in texts if "." in text or "," in text]
    if not (marked := [text for text in marked if read_number(text, ".") is not None]):
        return "."
    if len(signs := {sign for text in marked for sign in ".," if sign in text}) > 1:
        return None
    as_decimals: Mark = "." if "." in signs else ","
    as_thousands: Mark = "," if "." in signs else "."
    whole = [len(text) for text in texts if text.isdecimal()]
    # Whatever writes 56 and 1.200 in one column does not mean 1.2.
    is_grouped = bool(whole) and max(whole) < 4 and any(text.endswith("0") for text in marked)
    if whole and max(whole) > 3:
        return as_decimals if as_decimals == "." or delimiter == ";" else None
    if delimiter == ";":
        return as_thousands if is_grouped or (whole and as_thousands == ",") else None
    if delimiter == "tab" and (whole or as_decimals == ","):
        return as_thousands if is_grouped else None
    return None if is_grouped and as_thousands == "," else "."
