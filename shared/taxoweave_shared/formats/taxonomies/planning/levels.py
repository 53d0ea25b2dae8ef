"""Readings in which columns hold the levels: by their names, by their steps, or by nesting."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from taxoweave_shared.formats.tables.cells import is_code
from taxoweave_shared.formats.tables.profile import Profile
from taxoweave_shared.formats.taxonomies.evidence import Finding, resemblance
from taxoweave_shared.formats.taxonomies.layout import Layout
from taxoweave_shared.formats.taxonomies.planning.roles import Survey

Level = Sequence[Profile]
"""A level's column of codes, its column of labels, or both."""

_POSSIBLE = (None, "thing", "label", "description", "code", "id")
_WIDEST = 40
_STEPPED_ROWS = 2_000


def by_levels(survey: Survey) -> Iterator[Layout]:
    columns = [
        each
        for each in survey.free()[:_WIDEST]
        if survey.named(each).role in _POSSIBLE and each.values and not each.holds_iris
    ]
    stated = {at: role for at, role in survey.stated.items() if role.startswith("level_")}
    if stated:
        yield survey.layout("levels", dict(_names_for(survey, stated, columns)), (9, ""))
    elif named := _numbered(survey, columns):
        yield _layout(survey, named, (5.5, "the columns are named as levels"))
    elif stepped := _stepped(columns):
        yield _layout(survey, stepped, (5.5, "each row goes at most one column further"))
    elif nested := _nested(survey, columns):
        layout = _layout(survey, nested, (2.25, "each column's values lie within those of another"))
        if len(nested) > 1 or len(nested[0]) > 1 or _groups(survey, nested[0][0], layout):
            yield layout


def _groups(survey: Survey, only: Profile, layout: Layout) -> bool:
    """Any column that repeats nests with the labels. Its name or its words must speak for it."""
    label = layout.one("label", "coded_label")
    links = list(zip(label.cells, only.cells, strict=True)) if label else []
    return survey.named(only).names_a_group or all(points > 0 for points, _ in resemblance(links))


def _layout(survey: Survey, levels: Sequence[Level], finding: Finding) -> Layout:
    roles: dict[int, str] = {}
    for number, level in enumerate(levels, 1):
        for each in level:
            role = f"level_{number}{'_code' * _is_coded(survey, each)}"
            if role not in roles.values():
                roles[each.at] = role
    return survey.layout("levels", roles, finding)


def _is_coded(survey: Survey, profile: Profile) -> bool:
    return profile.holds_codes or (survey.named(profile).role in ("id", "code"))


def _names_for(
    survey: Survey, stated: dict[int, str], columns: list[Profile]
) -> Iterator[tuple[int, str]]:
    """A level that was given by its codes is named by the column that goes with them."""
    for at, role in stated.items():
        level = role.removesuffix("_code")
        unnamed = level != role and level not in stated.values()
        if unnamed and (name := _name_of(survey.profiles[at], columns)):
            columns = [each for each in columns if each is not name]
            yield name.at, level


def _numbered(survey: Survey, columns: list[Profile]) -> list[Level]:
    """`Level 1 code, Level 1 name, Level 2 code`, or `Category, Subcategory`."""
    levels: dict[int, list[Profile]] = {}
    for each in sorted(columns, key=lambda each: survey.named(each).role == "description"):
        if (number := survey.named(each).level) is not None:
            levels.setdefault(number, []).append(each)
    if levels and min(levels) == 2:
        first = min(each.at for each in levels[2])
        levels[1] = [each for each in columns if first - len(levels[2]) <= each.at < first]
    found: list[Level] = [levels[number] for number in sorted(levels) if levels[number]]
    return found if len(found) > 1 else []


def _stepped(columns: list[Profile]) -> list[Level]:
    """Neighbouring columns in which each row repeats or skips the path above and adds a step."""
    for start in range(min(len(columns), 4)):
        run, best = [columns[start]], []
        for each in columns[start + 1 :]:
            if each.at != run[-1].at + 1 or each.holds_codes != run[0].holds_codes:
                break
            run.append(each)
            if _is_outline(run):
                best = list(run)
        if best:
            return [[each] for each in best]
    return []


def _is_outline(run: list[Profile]) -> bool:
    path: list[str] = []
    rows = faults = steps = 0
    for cells in zip(*(each.cells[:_STEPPED_ROWS] for each in run), strict=True):
        filled = [at for at, cell in enumerate(cells) if cell]
        if filled:
            depth, rows = filled[-1], rows + 1
            faults += depth > len(path) or any(cells[at] != path[at] for at in filled[:-1])
            steps += depth > 0
            path = [*(path + [""] * depth)[:depth], cells[depth]]
    most = 2 * rows > min(len(run[0].cells), _STEPPED_ROWS)
    return most and faults <= 0.05 * rows and 3 * steps > rows > steps


def _nested(survey: Survey, columns: list[Profile]) -> list[Level]:
    """Columns whose values repeat, and each lie within one value of the level above.

    Such a column may also be a mere attribute, such as a status or an employer. So beside ids,
    or after the labels, it must have codes with its names, or be named as a group.
    """
    key = survey.layout("flat", {}).one("id", "code")
    upper = [each for each in columns if _may_group(survey, each, columns)]
    names = [each for each in upper if not _is_coded(survey, each)]
    levels: list[Level] = []
    for codes in (each for each in upper if _is_coded(survey, each)):
        if name := _name_of(codes, names):
            names.remove(name)
            levels.append([codes, name])
    leaf = min((e.at for e in columns if e.holds_text and e not in upper), default=_WIDEST)
    before = [each for each in names if each.at < leaf]
    after = [each for each in names if each.at > leaf and survey.named(each).names_a_group]
    if key and key.at < leaf and key not in upper and survey.table.has_header:
        before = [each for each in before if survey.named(each).names_a_group]
    if not levels:
        levels = [[each] for each in before or (after if not key or len(after) > 1 else [])]
    return _chain(levels, leaf < _WIDEST)


def _may_group(survey: Survey, profile: Profile, columns: list[Profile]) -> bool:
    """Whether a column's values repeat. Near the leaves they may do so only a little."""
    name, few = survey.named(profile), len(profile.cells) < 20
    if (name.sure and name.role != "thing") or profile.holds_flags or profile.length > 150:
        return False
    if len(profile.distinct) == 1 and not (few or name.names_a_group):
        return False
    alike = (each for each in columns if each.holds_codes == profile.holds_codes)
    finer = any(len(profile.distinct) < 0.9 * len(each.distinct) for each in alike)
    beside_codes = any(each.holds_codes for each in columns if abs(each.at - profile.at) <= 1)
    return profile.variety <= 0.7 or (finer and (few or name.names_a_group or beside_codes))


def _chain(levels: list[Level], has_leaves: bool) -> list[Level]:
    """The levels from the top down, without those that cut across the one above."""
    levels.sort(key=lambda level: level[0].at)
    sizes = [max(len(each.distinct) for each in level) for level in levels]
    if levels and sizes[0] > sizes[-1] and levels[-1][0].fill > 0.95:
        levels.reverse()
    chain = levels[:1]
    for level in levels[1:]:
        # Nearly always: `Other` stands under several parents. Codes may start anew in each.
        above = chain[-1][0]
        within = max(each.determines(above) for each in level)
        if within >= 0.8 or not within:
            chain.append(level)
    return chain if len(chain) + has_leaves > 1 else []


def _name_of(codes: Profile, columns: list[Profile]) -> Profile | None:
    """The nearest column that has a name for each of the codes, and for nothing else."""

    def names(each: Profile) -> bool:
        if not each.holds_text or abs(each.fill - codes.fill) > 0.05:
            return False
        # A name may be spelt in two ways, and two codes may have one name.
        pairs = Counter(pair for pair in zip(codes.cells, each.cells, strict=True) if all(pair))
        usual = {code: count for (code, _), count in reversed(pairs.most_common())}
        strays = pairs.total() - sum(usual.values())
        if pairs and strays <= max(0.05 * pairs.total(), len(usual) > 1 and _akin(codes, each)):
            return len(each.distinct) >= 0.75 * len(codes.distinct)
        # Codes that start anew under each parent.
        return each.at == codes.at + 1 and each.determines(codes) >= 0.95 and _akin(codes, each)

    nearest = sorted(columns, key=lambda each: abs(each.at - codes.at - 0.1))
    return next(filter(names, nearest), None)


def _akin(one: Profile, other: Profile) -> bool:
    return len(one.name) > 2 and one.name[:3] == other.name[:3]


def by_staircase(survey: Survey) -> Iterator[Layout]:
    """Each row has a code and then its label, and begins as far to the right as it is deep."""
    if survey.stated_as("staircase"):
        yield survey.layout("staircase", {}, (9, ""))
        return
    starts = []
    rows = [cells for _, cells in survey.table.sample[:_STEPPED_ROWS] if sum(map(bool, cells)) > 1]
    for cells in rows:
        at = next(at for at, cell in enumerate(cells) if cell)
        if is_code(cells[at]) and cells[at + 1] and not is_code(cells[at + 1]):
            starts.append(at)
    steps = [after - before for before, after in pairwise(starts)]
    if len(starts) < 0.9 * len(rows) or not steps or starts[0] > min(starts):
        return
    if max(steps) == 1 and 3 * starts.count(starts[0]) < 2 * len(starts):
        roles = dict.fromkeys(range(min(starts), max(starts) + 2), "staircase")
        why = "each row has a code and a label, and goes at most one column further"
        yield survey.layout("staircase", roles, (6.5, why))
