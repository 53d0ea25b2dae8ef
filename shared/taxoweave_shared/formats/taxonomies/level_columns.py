"""Finding the columns that each hold one level of the hierarchy."""

from itertools import pairwise

from taxoweave_shared.formats.taxonomies.columns import Column, column
from taxoweave_shared.formats.taxonomies.layout import Layout


def find_levels(layout: Layout, columns: list[Column]) -> list[list[int]]:
    """The columns of each level, from the top down, or none."""
    if named := _named_levels(columns):
        return named + _leaves(layout, columns, named[-1][-1])
    return _staircase(layout) or _nested(layout, columns)


def _named_levels(columns: list[Column]) -> list[list[int]]:
    """`Level 1 code, Level 1 name, Level 2 code`, or `Category, Subcategory`."""
    levels: dict[int, list[int]] = {}
    for at, found in enumerate(columns):
        if found.level is not None and found.role not in ("description", "alt_labels", "other"):
            levels.setdefault(found.level, []).append(at)
    if levels and min(levels) == 2 and (first := levels[2][0]):
        levels[1] = list(range(max(first - len(levels[2]), 0), first))
    return [levels[level] for level in sorted(levels)] if len(levels) > 1 else []


def _leaves(layout: Layout, columns: list[Column], last: int) -> list[list[int]]:
    """The `Product` after `Category, Subcategory`, where a subcategory has several of them."""
    at = last + 1
    labelled = any(each.role == "label" and each.level is None for each in columns)
    if labelled or at == len(columns) or columns[at].role not in (None, "thing"):
        return []
    named = any(character.isalpha() for value in layout.values(at) for character in value)
    return [[at]] if named and _within(layout, at, last) and not _within(layout, last, at) else []


def _staircase(layout: Layout) -> list[list[int]]:
    """Neighbouring columns of which each row fills just one."""
    rows = [cells for _, cells in layout.table.sample if len(cells) > 1 or cells[0]]
    width = len(layout.table.header)
    for start in range(min(width, 2)):
        end = start
        while end < width and all(sum(map(bool, row[start : end + 1])) <= 1 for row in rows):
            end += 1
        while end > start and not layout.values(end - 1):
            end -= 1
        known = any(
            column(name).role in ("alt_labels", "description") for name in layout.table.header[:end]
        )
        if end - start > 1 and not known and layout.values(start):
            return [[at] for at in range(start, end)]
    return []


def pair_up(layout: Layout, groups: list[list[int]]) -> list[tuple[int | None, int | None]]:
    """Each level's column of codes and its column of labels."""
    levels = []
    for group in groups:
        found = {at: column(layout.table.header[at]) for at in group}
        codes = [at for at in group if found[at].role in ("id", "code") or layout.holds_codes(at)]
        labels = [at for at in group if at not in codes]
        levels.append((next(iter(codes), None), next(iter(labels), None)))
    return levels


def _nested(layout: Layout, columns: list[Column]) -> list[list[int]]:
    """Columns whose values repeat and each lie within one value of the column to their left."""
    free = [at for at in layout.unused() if layout.values(at)]
    if free and (columns[free[0]].role in ("id", "code") or not _repeats(layout, free[0])):
        # Beside ids, a column that repeats is a mere attribute, unless it is called a category.
        unnamed = not layout.table.header_row[0]
        free = free[1:] if free[1:] and (unnamed or columns[free[1]].role == "thing") else []
    free = [at for at in free if columns[at].role in (None, "thing", "label", "code")]
    if not free or not _repeats(layout, free[0]) or layout.refers(free[0], 0):
        return []
    levels: list[list[int]] = []
    for at in free:
        if levels and len(levels[-1]) == 1 and _names(layout, at, levels[-1][0]):
            levels[-1].append(at)
        elif not columns[at].language or all(not columns[o[0]].language for o in levels):
            levels.append([at])
    if all(len(level) == 1 and layout.holds_codes(level[0]) for level in levels[:-1]):
        levels = [level for level in levels if layout.holds_codes(level[0])]
    nested = all(_within(layout, lower[0], upper[0]) for upper, lower in pairwise(levels))
    return levels if len(levels) > 1 and nested else []


def _repeats(layout: Layout, at: int) -> bool:
    return len(set(layout.values(at))) <= 0.7 * len(layout.table.sample)


def _names(layout: Layout, at: int, codes: int) -> bool:
    """Whether a column has one name for each code of another."""
    pairs = set(zip(layout.cells(codes), layout.cells(at), strict=True))
    paired = len(pairs) == len(dict(pairs)) and all(all(pair) or not any(pair) for pair in pairs)
    return paired and layout.holds_codes(codes) and not layout.holds_codes(at)


def _within(layout: Layout, lower: int, upper: int) -> bool:
    """Nearly always: `Other` stands under several parents."""
    pairs = {pair for pair in zip(layout.cells(lower), layout.cells(upper), strict=True) if pair[0]}
    return len(dict(pairs)) >= 0.8 * len(pairs)
