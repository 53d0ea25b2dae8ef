"""The hierarchy that a classification's codes spell: 01 > 01.1 > 01.11."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from taxoweave_shared.formats.tables.profile import is_heading
from taxoweave_shared.formats.taxonomies.padding import unpadded

_LAST_NUMBER = re.compile(r"(.*?)([0-9]{1,18})")
_RANGE = re.compile(r"([0-9]{2})[-–]([0-9]{2})")
_BLOCK = re.compile(r"([A-Z][0-9][0-9A-Z]|[0-9]{2,4}) ?[-–] ?([A-Z][0-9][0-9A-Z]|[0-9]{2,4})")
_ROMAN = re.compile(r"X{0,3}(IX|IV|V?I{0,3})")
_LONGEST_CODE = 100


@dataclass(frozen=True)
class CodeTree:
    codes: list[str]
    stems: dict[str, str]
    """The part of each code that its children begin with, in the order of the rows."""
    by_prefix: dict[str, str]
    """The parent of each code that begins with another."""
    by_heading: dict[str, str]
    """The section or range above each of the others."""
    padded: bool
    apart: list[str]
    """Sections that are not listed with their members."""

    @property
    def parents(self) -> dict[str, str]:
        return self.by_prefix | self.by_heading


def code_tree(codes: Sequence[str]) -> CodeTree:
    """Return the links that codes spell, if they are read as a hierarchy. Their order counts."""
    codes = list(dict.fromkeys(codes))
    blocks = _blocks(codes)
    # Letters among numbers, as in ISIC.
    sections = [code for code in codes if code.isalpha() or (" " in code and is_heading(code))]
    if 2 * len(sections) > len(codes) and not any(code[0].isdigit() for code in codes):
        sections = []
    apart = {*blocks, *sections}
    padded = unpadded([code for code in codes if code not in apart])
    stems = {c: padded.get(c) or c.rstrip(".") or c for c in codes if c not in blocks}
    numerals = set(sections) if all(map(_ROMAN.fullmatch, sections)) else set()
    owners = {stem: code for code, stem in stems.items() if code not in numerals}
    owners |= {} if padded else dict(_ranges(codes))
    counters = set() if padded else _counting_segments(owners)
    parents = {}
    for code, stem in stems.items():
        above = (owners[p] for p in _prefixes(stem, counters) if owners.get(p, code) != code)
        if code not in numerals and (parent := next(above, None)):
            parents[code] = parent
    roots = [code for code in stems if code not in parents]
    if blocks:
        return CodeTree(codes, stems, parents, dict(_in_blocks(blocks, roots)), bool(padded), [])
    headed = _under_sections([c for c in stems if c in apart or c not in parents], apart)
    numbered = any(code[0].isdigit() for code in roots)
    unplaced = sections if numbered and not headed else []
    return CodeTree(codes, stems, parents, headed, bool(padded), unplaced)


def _ranges(codes: list[str]) -> Iterator[tuple[str, str]]:
    """NAICS has the one sector 31-33 for the codes that begin 31, 32 and 33."""
    known = set(codes)
    for code in codes:
        if (ends := _RANGE.fullmatch(code)) and ends[1] not in known:
            yield from ((f"{n:02}", code) for n in range(int(ends[1]), int(ends[2]) + 1))


def _blocks(codes: list[str]) -> dict[str, tuple[str, str]]:
    """The ends of each range. `01-05` is one if it comes before `01`, and else a child of it."""
    found = ((code, _BLOCK.fullmatch(code)) for code in codes)
    ends = {code: (match[1], match[2]) for code, match in found if match and match[1] <= match[2]}
    ends = {code: (low, high) for code, (low, high) in ends.items() if len(low) == len(high)}
    row = {code: at for at, code in enumerate(codes)} if ends else {}
    heads = (low[0].isalpha() or row[code] < row.get(low, 0) for code, (low, _) in ends.items())
    return ends if any(heads) else {}


def _in_blocks(blocks: Mapping[str, Sequence[str]], roots: list[str]) -> Iterator[tuple[str, str]]:
    """Each range or code with the narrowest range around it: ICD-10's A00-B99 > A00-A09 > A01."""
    width = max(len(low) for low, _ in blocks.values())
    spans = {**blocks, **{code: (code[:width], code[:width]) for code in roots}}
    widest_first = sorted(spans, key=lambda code: spans[code][1], reverse=True)
    around: list[str] = []
    for code in sorted(widest_first, key=lambda code: spans[code][0]):
        while around and spans[around[-1]][1] < spans[code][1]:
            around.pop()
        if around:
            yield code, around[-1]
        if code in blocks:
            around.append(code)


def _counting_segments(owners: Mapping[str, str]) -> set[int]:
    """The segments whose numbers count, so that 1.10 follows 1.9 and is not under 1.1.

    Counting gets to 10 by way of 9 and goes on with few gaps. With a digit for each level, there
    is a gap after each parent's last child: 1, 2, 3, 11, 12, 21.
    """
    numbers: dict[str, set[int]] = defaultdict(set)
    for stem in owners:
        if (found := _LAST_NUMBER.fullmatch(stem[-_LONGEST_CODE:])) and found[2][0] != "0":
            numbers[found[1]].add(int(found[2]))
    votes: Counter[int] = Counter()
    for head, found_numbers in numbers.items():
        if (tens := [n for n in found_numbers if 10 <= n < 100]) and min(found_numbers) < 10:
            counts = found_numbers & {8, 9} and len(tens) >= 0.85 * (max(tens) - 9)
            votes[_segment(head)] += 1 if counts else -1
    return {segment for segment, vote in votes.items() if vote > 0}


def _segment(head: str) -> int:
    return sum(not character.isalnum() for character in head)


def _prefixes(stem: str, counters: set[int]) -> Iterator[str]:
    for end in range(min(len(stem) - 1, _LONGEST_CODE), 0, -1):
        in_number = stem[end - 1].isdigit() and stem[end].isdigit()
        if not (in_number and counters and _segment(stem[:end]) in counters):
            yield stem[:end]


def _under_sections(tops: list[str], sections: set[str]) -> dict[str, str]:
    """A section stands above the numbers that follow it, if most sections are followed by some."""
    heading = sum(a in sections and b[0].isdigit() for a, b in pairwise(tops))
    if 3 * heading <= len(sections) or heading < min(2, len(sections)):
        return {}
    above, section = {}, None
    for code in tops:
        if code in sections:
            section = code
        elif section and code[0].isdigit():
            above[code] = section
    return above
