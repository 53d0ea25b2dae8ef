"""The hierarchy that a classification's codes spell: 01 > 01.1 > 01.11."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from taxoweave_shared.formats.notes import Notes

_LAST_NUMBER = re.compile(r"(.*?)([0-9]{1,18})")
_PLAIN_NUMBER = re.compile(r"([^\d]*)[1-9][0-9]*")
_RANGE = re.compile(r"([0-9]{2})[-–]([0-9]{2})")
_BLOCK = re.compile(r"([A-Z][0-9][0-9A-Z]|[0-9]{2,4}) ?[-–] ?([A-Z][0-9][0-9A-Z]|[0-9]{2,4})")
_ROMAN = re.compile(r"X{0,3}(IX|IV|V?I{0,3})")
# CPV has a check digit after its eight.
_PADDING = re.compile(r"(?<=.)(0*(?<=[0-9]{8})-[0-9]|[0.-]{1,20})$")
_LONGEST_CODE = 100


def parents_from_codes(codes: list[str], notes: Notes) -> dict[str, str]:
    """Each code's parent, if it has one. The codes are in the order of their rows."""
    codes = list(dict.fromkeys(codes))
    blocks = _blocks(codes)
    stems = _stems([code for code in codes if code not in blocks])
    owners = {stem: code for code, stem in stems.items()} | dict(_ranges(codes))
    counters = _counting_segments(owners)
    lettered = [code for code in codes if code.isalpha()]
    numerals = set(lettered) if all(map(_ROMAN.fullmatch, lettered)) else set()
    parents = {}
    for code, stem in stems.items():
        above = (owners[p] for p in _prefixes(stem, counters) if owners.get(p, code) != code)
        if code not in numerals and (parent := next(above, None)):
            parents[code] = parent
    if blocks:
        return parents | dict(_in_blocks(blocks, [code for code in stems if code not in parents]))
    return parents | _sections(codes, parents, notes)


def by_chance(ids: list[str], parents: dict[str, str]) -> bool:
    """Whether ids only happen to begin with one another, as a database's 1, 12 and 25 do."""
    if 2 * len(parents) < len(ids):
        return True
    lengths = sorted(set(map(len, ids)))
    prefixes = {match and match[1] for match in map(_PLAIN_NUMBER.fullmatch, ids)}
    numbered = len(prefixes) == 1 and None not in prefixes
    if len(lengths) == 1 or not (numbered or all(map(str.isalpha, ids))):
        return False
    # Codes go down a level at a time, and stand in outline order or else fill every top branch.
    above = {length: shorter for shorter, length in pairwise(lengths)}
    lower = [id for id in ids if len(id) in above]
    strays = sum(len(parents.get(id, "")) != above[len(id)] for id in lower)
    bare = {id for id in ids if len(id) not in above} - set(parents.values())
    outlined = ids == sorted(ids) != sorted(ids, key=len)
    thin = 10 * len(bare) > len(ids) - len(lower) or _serial(ids)
    return 10 * strays > len(lower) or (thin and not outlined)


def _stems(codes: list[str]) -> dict[str, str]:
    """Codes of one width are padded with zeros: 11-1000 stands for 11-1."""
    if len(set(map(len, codes))) > 1 or _serial(codes):
        return {code: code.rstrip(".") or code for code in codes}
    return {code: _PADDING.sub("", code) for code in codes}


def _serial(codes: list[str]) -> bool:
    """Whether the codes fill most of a range of numbers, as 1001, 1002, 1003 do."""
    found = [_LAST_NUMBER.fullmatch(code) for code in codes]
    if len({match and match[1] for match in found}) > 1:
        return False
    numbers = [int(match[2]) for match in found if match]
    return bool(numbers) and len(numbers) > 0.5 * (max(numbers) - min(numbers))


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


def _counting_segments(owners: dict[str, str]) -> set[int]:
    """The segments whose numbers count, so that 1.10 follows 1.9 and is not under 1.1."""
    lowest: dict[tuple[str, str], int] = {}
    for stem in owners:
        if (found := _LAST_NUMBER.fullmatch(stem[-_LONGEST_CODE:])) and len(found[2]) > 1:
            head, digits = found.groups()
            if stem[:-1] in owners:
                key = head, digits[:-1]
                lowest[key] = min(int(digits), lowest.get(key, int(digits)))
    votes: dict[int, int] = defaultdict(int)
    for (head, digits), number in lowest.items():
        # Counting reaches 10 from 9, whereas a digit for each level goes from 1 straight to 11.
        counts = digits[0] != "0" and any(f"{head}{number - step}" in owners for step in (1, 2))
        votes[_segment(head)] += 1 if counts and number % 10 < 2 else -1
    return {segment for segment, vote in votes.items() if vote > 0}


def _segment(head: str) -> int:
    return sum(not character.isalnum() for character in head)


def _prefixes(stem: str, counters: set[int]) -> Iterator[str]:
    for end in range(min(len(stem) - 1, _LONGEST_CODE), 0, -1):
        in_number = stem[end - 1].isdigit() and stem[end].isdigit()
        if not (in_number and counters and _segment(stem[:end]) in counters):
            yield stem[:end]


def _sections(codes: list[str], parents: dict[str, str], notes: Notes) -> dict[str, str]:
    """Letters among numbers stand above the rows that follow them, as in ISIC."""
    roots = [code for code in codes if code not in parents]
    sections = {code for code in roots if code.isalpha()} - set(parents.values())
    if not sections or not any(code[0].isdigit() for code in roots):
        return {}
    heading = sum(a in sections and b not in sections for a, b in pairwise(roots))
    if 2 * heading <= len(sections) or roots[0] not in sections:
        for code in filter(sections.__contains__, roots):
            notes.add("Sections kept as roots, being listed apart from their divisions", code)
        return {}
    above = {}
    for code in roots:
        if code in sections:
            section = code
        else:
            above[code] = section
    return above
