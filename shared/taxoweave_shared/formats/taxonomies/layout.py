"""Which columns of a table give the ids, the hierarchy and the texts."""

import re
from dataclasses import dataclass, field

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats.options import TaxonomyOptions
from taxoweave_shared.formats.tables.table import Table
from taxoweave_shared.formats.taxonomies.columns import Column, column

_CODE = re.compile(r"[A-Z]{1,4}|(?=\S*\d)\S{1,40}")
_ASSIGNABLE = ("id", "parent", "label", "alt_labels", "description", "code")
_FOR_EACH_LANGUAGE = ("label", "alt_labels", "description")


@dataclass
class Layout:
    table: Table
    roles: dict[str, list[int]] = field(default_factory=dict)
    languages: list[str] = field(default_factory=list)
    levels: list[tuple[int | None, int | None]] = field(default_factory=list)
    """Each level's column of codes and its column of labels, from the top down."""

    def one(self, role: str) -> int | None:
        return next(iter(self.roles.get(role, ())), None)

    def values(self, at: int) -> list[str]:
        return [cells[at] for _, cells in self.table.sample if cells[at : at + 1] not in ([], [""])]

    def holds_codes(self, at: int) -> bool:
        values = self.values(at)
        if not at:  # Remarks stand alone in the first column.
            values = [row[0] for _, row in self.table.sample if row[0] and row[1:]] or values
        return sum(bool(_CODE.fullmatch(value)) for value in values) > 0.8 * len(values)

    def unused(self) -> list[int]:
        used = {at for group in (*self.roles.values(), *self.levels) for at in group}
        return [at for at in range(len(self.table.header)) if at not in used]


def find_layout(table: Table, options: TaxonomyOptions) -> Layout:
    columns = [column(name) for name in table.header]
    layout = Layout(table, languages=[found.language for found in columns])
    for role in _ASSIGNABLE:
        if name := getattr(options, f"{role}_column"):
            layout.roles[role] = [_position(table, name)]
    if options.level_columns:
        chosen = [_position(table, name) for name in options.level_columns.split(",")]
        layout.levels = _levels(layout, [[at] for at in chosen])
    elif not layout.roles.keys() & {"parent", "code"} and all(c.role != "parent" for c in columns):
        layout.levels = _levels(layout, _named_levels(columns) or _staircase(layout))
    _assign_by_name(layout, columns)
    _assign_by_content(layout, columns)
    return layout


def _position(table: Table, name: str) -> int:
    names = [found.casefold() for found in table.header]
    wanted = " ".join(name.split()).casefold()
    if wanted in names:
        return names.index(wanted)
    raise table.file.error(f"there is no column {name!r}; it has {', '.join(table.header)}")


def _named_levels(columns: list[Column]) -> list[list[int]]:
    """`Level 1 code, Level 1 name, Level 2 code`, or `Category, Subcategory`."""
    levels: dict[int, list[int]] = {}
    for at, found in enumerate(columns):
        if found.level is not None and found.role not in ("description", "alt_labels", "other"):
            levels.setdefault(found.level, []).append(at)
    if levels and min(levels) == 2 and (first := levels[2][0]):
        levels[1] = list(range(max(first - len(levels[2]), 0), first))
    return [levels[level] for level in sorted(levels)] if len(levels) > 1 else []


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
        known = any(column(name).role in _ASSIGNABLE[3:5] for name in layout.table.header[:end])
        if end - start > 1 and not known and layout.values(start):
            return [[at] for at in range(start, end)]
    return []


def _levels(layout: Layout, groups: list[list[int]]) -> list[tuple[int | None, int | None]]:
    levels = []
    for group in groups:
        found = {at: column(layout.table.header[at]) for at in group}
        codes = [at for at in group if found[at].role in ("id", "code") or layout.holds_codes(at)]
        labels = [at for at in group if at not in codes]
        levels.append((next(iter(codes), None), next(iter(labels), None)))
    return levels


def _assign_by_name(layout: Layout, columns: list[Column]) -> None:
    assigned = set(layout.roles)
    # `Parent id` is a surer link than `Parent name`.
    for at in sorted(layout.unused(), key=lambda at: columns[at].names_a_label):
        role = columns[at].role
        if role is None or role in ("other", "thing") or role in assigned:
            continue
        if role == "id" and not _fit_for_ids(layout, at):
            continue
        others = layout.roles.setdefault(role, [])
        if role == "label" and any(columns[at].language == columns[o].language for o in others):
            continue
        # `Parent 1, Parent 2` add to each other.
        numbered = role == "parent" and layout.table.header[at][-1].isdigit()
        if not others or numbered or role in _FOR_EACH_LANGUAGE:
            others.append(at)


def _fit_for_ids(layout: Layout, at: int) -> bool:
    """A column called URI may hold just the tail of one, beside the codes that people use."""
    tail = layout.table.header[at].lower() == "uri" and ":" not in "".join(layout.values(at))
    return not (tail and at > 0 and layout.holds_codes(0))


def _assign_by_content(layout: Layout, columns: list[Column]) -> None:
    def unknown() -> list[int]:
        free = (at for at in layout.unused() if columns[at].role in (None, "thing"))
        return [at for at in free if layout.values(at)]

    roles = layout.roles
    if not (roles.keys() & {"id", "code"} or layout.levels) and len(columns) > 1:
        for at in unknown()[:1]:
            if layout.holds_codes(at) or "://" in layout.values(at)[0]:
                roles["code" if layout.holds_codes(at) else "id"] = [at]
    if "label" in roles or any(label is not None for _, label in layout.levels):
        return
    texts = [at for at in unknown() if not layout.holds_codes(at)] or unknown()[:1]
    things = [at for at in texts if columns[at].role == "thing"]
    if things or (len(texts) == 1 and "description" not in roles):
        roles["label"] = (things or texts)[:1]
    elif "description" in roles and (not texts or roles.keys() & {"id", "code"}):
        # Classifications call their titles descriptions.
        firsts = {layout.languages[at]: at for at in reversed(roles["description"])}
        roles["label"] = sorted(firsts.values())
        roles["description"] = [at for at in roles["description"] if at not in firsts.values()]
    elif texts or not (roles.keys() & {"id", "code"} or layout.levels):
        raise unclear(layout.table)


def unclear(table: Table) -> InvalidInput:
    return table.file.error(
        f"the roles of its columns are unclear ({', '.join(filter(None, table.header))}); assign "
        "them with --label-column, and --id-column and --parent-column, or --code-column, or "
        "--level-columns"
    )
