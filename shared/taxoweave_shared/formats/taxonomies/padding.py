"""Codes that are padded to one width: 31100000 stands for 311, and 00-XX for 00."""

import re
from collections.abc import Sequence
from functools import cache

# CPV has a check digit after its eight.
_CHECK_DIGIT = re.compile(r"(?<=^[0-9]{8})-[0-9]$")
_PLACEHOLDERS = re.compile(r"(?<=\w)[.-]?[xX]{2,}$|(?<=\w)[._-]{2,}$")
_MARKS = re.compile(r"[\W_]")
_NUMBER = re.compile(r"[1-9]")
_WIDEST = 16
_PROBES = 1_000
_TOLERANCE = 0.12
"""The share of codes that may contradict a level. Dewey's 101 to 109, with no 10, are a tenth."""


def unpadded(codes: Sequence[str]) -> dict[str, str]:
    """Return each code without its padding, or nothing if the codes are not padded."""
    if len(set(map(len, codes))) != 1:
        return _extended(codes) if codes else {}
    if any(map(_PLACEHOLDERS.search, codes)):
        return {code: _PLACEHOLDERS.sub("", code) for code in codes}
    bare = {code: _MARKS.sub("", _CHECK_DIGIT.sub("", code)) for code in codes}
    width = len(bare[codes[0]])
    if not 1 < width <= _WIDEST or any(len(digits) != width for digits in bare.values()):
        return {}
    # s0, s1, s2 and 00, 01, 02 only count from zero: no digit is left to be the parent's.
    if len({digits[:-1] for digits in bare.values()}) == 1 and not _NUMBER.search(
        bare[codes[0]][:-1]
    ):
        return {}
    known = {digits.rstrip("0") for digits in bare.values()}
    ends = _level_ends(sorted(known)[:: len(known) // _PROBES + 1], known, width)

    def stem(digits: str) -> str:
        short = digits.rstrip("0")
        above = max((end for end in ends if end < len(short)), default=0)
        # SOC's 15-1200 is a minor group, there being no 15-1000.
        if above and digits[:above].rstrip("0") not in known:
            return short
        return digits[: min(end for end in ends if end >= len(short))]

    return {code: stem(digits) for code, digits in bare.items()}


def _extended(codes: Sequence[str]) -> dict[str, str]:
    """Padded codes that may go on after a dot: 11-0000 > 11-1000 > 11-1011.00 > 11-1011.03."""
    parts = {code: code.partition(".") for code in codes}
    heads = list(dict.fromkeys(head for head, _, _ in parts.values()))
    if len(set(map(len, heads))) > 1 or not any(head.endswith("000") for head in heads):
        return {}
    stems = unpadded(heads)
    return stems and {
        code: stems[head] + (dot + tail if tail.strip("0") or head in parts else "")
        for code, (head, dot, tail) in parts.items()
    }


def _level_ends(probes: list[str], known: set[str], width: int) -> tuple[int, ...]:
    """After which digits the levels end: (2, 4, 6, 8) in UNSPSC, and (2, 3, … 8) in CPV.

    They are as many as the codes allow. A code contradicts a level if it has only zeros there and
    goes on, or if it ends there and the code above it is missing.
    """

    def worth(start: int, end: int) -> float:
        reaching = [code for code in probes if len(code) > start]
        ending = [code for code in reaching if len(code) <= end]
        if not start or not reaching:
            return _TOLERANCE if ending or start else 0
        hollow = sum(not code[start:end].strip("0") for code in reaching) / len(reaching)
        orphans = sum(code[:start].rstrip("0") not in known for code in ending)
        return (_TOLERANCE if ending else 0) - hollow - orphans / max(2 * len(ending), 1)

    @cache
    def best(start: int) -> tuple[float, tuple[int, ...]]:
        if start == width:
            return 0, ()
        # Where the codes leave it open, the levels are as alike in width as they can be.
        return max(
            (worth(start, end) - (end - start) ** 2 / 1e4 + best(end)[0], (end, *best(end)[1]))
            for end in range(start + 1, width + 1)
        )

    return best(0)[1]
