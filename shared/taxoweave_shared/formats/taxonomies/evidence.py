"""Checks on a hierarchy that was inferred. Each gives points for it or against it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from taxoweave_shared.formats.taxonomies.codes import CodeTree

Finding = tuple[float, str]
"""Points, and what they are for. The unit is what a column's being called `code` is worth."""

_PROBES = 400
# Beginnings of words, or pairs of characters in the scripts that have no spaces.
_STEM = re.compile(r"(?=([\u3040-\u9fff\uac00-\ud7af]{2}))|\b([^\W\d]{4})")
_NUMBERED = re.compile(r"(\D*)(\d{1,18})")


def resemblance(links: Sequence[tuple[str, str]]) -> Iterator[Finding]:
    """Children share words with their own parents more often than with other children's."""
    probes = links[:: len(links) // _PROBES + 1]
    pairs = [(_stems(child), _stems(parent)) for child, parent in probes]
    pairs = [pair for pair in pairs if all(pair)]
    half = len(pairs) // 2
    strangers = zip(pairs, pairs[half:] + pairs[:half], strict=True)
    own = sum(bool(child & parent) for child, parent in pairs)
    gain = own - sum(bool(child & parent) for (child, _), (_, parent) in strangers)
    # Chance alone gives a difference of about the square root.
    if gain >= max(0.1 * len(pairs), 2, 1.5 * own**0.5):
        yield 2, f"{own / len(pairs):.0%} of the children share a word with their parent"
    elif len(pairs) >= 50 and gain < max(0.02 * len(pairs), own**0.5):
        yield -1.5, "children resemble their parents no more than any other concept"


def check_codes(tree: CodeTree, labels: Mapping[str, str]) -> Iterator[Finding]:
    """Whether codes follow one scheme throughout, or only happen to begin with one another."""
    stems, links = tree.stems, tree.by_prefix
    if tree.by_heading:
        yield 2, "sections or ranges stand above their codes"
    if not links:
        return
    marked = sum(_is_marked(child, stems[parent], stems[child]) for child, parent in links.items())
    if 2 * marked > len(links):
        yield 2, "the codes mark where their levels end"
    else:
        yield from _evenness(tree)
        yield from _numbering(tree)
    yield from resemblance([(labels[child], labels[parent]) for child, parent in links.items()])


def _is_marked(child: str, above: str, stem: str) -> bool:
    """Whether the parent's part of a code ends at a dot or dash, or where digits begin."""
    places = (at for at, character in enumerate(child) if character.isalnum())
    end = len(above) if child.startswith(stem) else [-1, *places][len(above)] + 1
    before, after = child[end - 1 : end], child[end : end + 1]
    return not after.isalnum() or before.isdigit() != after.isdigit()


def _evenness(tree: CodeTree) -> Iterator[Finding]:
    """Beneath the top, each code has a parent, and that is of the level just above."""
    parents = tree.parents
    heads = set(tree.by_heading.values())
    sizes = {code: len(stem) for code, stem in tree.stems.items() if code not in heads}
    if any(not code.isalpha() for code in sizes):
        sizes = {code: size for code, size in sizes.items() if not code.isalpha()}
    above = {size: shorter for shorter, size in pairwise(sorted(set(sizes.values())))}
    if not (lower := [code for code in sizes if sizes[code] in above]):
        return
    placed = sum(code in parents for code in lower) / len(lower)
    even = sum(sizes.get(parents.get(c, "")) == above[sizes[c]] for c in lower) / len(lower)
    if even >= 0.9:
        yield 1, "the levels are even"
    elif placed >= 0.97:
        yield 0, "all codes beneath the top have a parent, though some skip a level"
    else:
        points = -1 if placed >= 0.8 else -3 if placed >= 0.5 else -8
        yield points, f"{1 - placed:.0%} of the longer codes have no parent"
    tops = [code for code in sizes if sizes[code] not in above]
    if len(set(tops) - set(parents.values())) > 0.1 * len(tops):
        yield -0.5, "some of the shortest codes have no children"


def _numbering(tree: CodeTree) -> Iterator[Finding]:
    codes = list(tree.stems)
    found = [match for code in codes if (match := _NUMBERED.fullmatch(code))]
    if len(found) == len(codes) and len({match[1] for match in found}) == 1:
        numbers = [int(match[2]) for match in found]
        if len(numbers) > 0.5 * (max(numbers) - min(numbers)):
            yield -2.5, "the codes fill a range of numbers, as serial numbers do"
        if len(found[0][1]) > 1:
            yield -1, f"all the codes begin {found[0][1]!r}, as the ids of records do"
    if tree.padded and 4 * sum(code.endswith("00") for code in codes) > len(codes):
        yield 1, "many codes are padded with zeros"
    elif tree.padded:
        yield -0.5, "the codes are of one width"
    elif codes == sorted(codes) != sorted(codes, key=len):
        yield 1, "the codes stand in outline order"
    elif any(code[0] == "0" for code in tree.by_prefix):
        yield 1, "codes of several lengths begin with a zero"
    children: dict[str, list[str]] = defaultdict(list)
    for child, parent in tree.by_prefix.items():
        children[parent].append(tree.stems[child])
    firsts = [min(stems)[len(tree.stems[p]) :].strip("0.- ") for p, stems in children.items()]
    if sum(first in ("", "1", "A", "a") for first in firsts) > 0.7 * len(firsts):
        yield 0.5, "each parent's children are numbered from the start"
    else:
        yield -0.5, "children are not numbered from the start"


def _stems(label: str) -> set[str]:
    return {pair or start for pair, start in _STEM.findall(label.lower())}
