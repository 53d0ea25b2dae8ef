"""Cells that hold a code and then a label: `01.1 Bread`, `7 - Food`, `11: Managers`."""

import re
from collections.abc import Sequence

_CODED = re.compile(
    r"(\S+)\s+[-–:]\s+(.+)"
    r"|(\S*\d[^\s:)]*|[A-Z]|[IVX]+\.?|(?i:section) [A-Z])[:)]?\s+(?:[-–]\s+)?(.+)",
    re.DOTALL,
)
_ID_AND_PATH = re.compile(r"\S+\s+[-:] ")
_NUMBER = re.compile(r"[0-9][0-9.-]*")
_GAP = re.compile(r"(?:\s*[:)]|\.)?\s+(?:[-–—:]+\s*)*")


def split_code(cell: str) -> tuple[str, str]:
    """Return the code, which is empty if there is none, and the label."""
    found = _CODED.fullmatch(cell)
    return (found[1] or found[3], found[2] or found[4]) if found else ("", cell)


def are_coded(cells: Sequence[str]) -> bool:
    """Return whether cells begin with codes, bar a few titles, and are not terms like `3D art`."""
    codes = [code for cell in cells if (code := split_code(cell)[0])]
    numbered = [code for code in codes if any(map(str.isdigit, code)) or "://" in code]
    if len(codes) < max(2, min(0.9 * len(cells), len(cells) - 1)):
        return False
    if len(set(codes)) < 0.9 * len(codes):
        return False
    if any(" > " in cell for cell in cells) and all(map(_ID_AND_PATH.match, cells)):
        return True
    plain = sum(bool(_NUMBER.fullmatch(code)) for code in codes)
    return 2 * len(numbered) > len(codes) and (len(codes) >= 5 or plain == len(cells))


def without_code(label: str, code: str) -> str:
    """Return a label without its code and the dashes that indent it: `0101 29 00 -- Other`."""
    head, _, rest = label.partition(" - ")
    # `CHAPTER 1 - LIVE ANIMALS` has the code 01.
    if rest and len(words := head.split()) == 2 and words[0].isalpha():
        return rest if words[1].lstrip("0") == code.lstrip("0") else label
    at = 0
    for character in filter(str.isalnum, code):
        while label[at : at + 1] in (" ", ".", "-"):
            at += 1
        if label[at : at + 1] != character:
            return label
        at += 1
    gap = _GAP.match(label, at) if at else None
    return label[gap.end() :] or label if gap else label
