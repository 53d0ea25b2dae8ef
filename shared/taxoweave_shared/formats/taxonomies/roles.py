"""Telling the columns' roles: from the options, then their names, then their content."""

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats.options import TaxonomyOptions
from taxoweave_shared.formats.tables.table import Table
from taxoweave_shared.formats.taxonomies.columns import Column, column
from taxoweave_shared.formats.taxonomies.layout import Layout
from taxoweave_shared.formats.taxonomies.level_columns import find_levels, pair_up

_ASSIGNABLE = ("id", "parent", "label", "alt_labels", "description", "code")
_FOR_EACH_LANGUAGE = ("label", "alt_labels", "description")


def find_layout(table: Table, options: TaxonomyOptions) -> Layout:
    columns = [column(name) for name in table.header]
    layout = Layout(table, languages=[found.language for found in columns])
    for role in _ASSIGNABLE:
        if name := getattr(options, f"{role}_column"):
            layout.roles[role] = [_position(table, name)]
    if options.level_columns:
        chosen = [_position(table, name) for name in options.level_columns.split(",")]
        layout.levels = pair_up(layout, [[at] for at in chosen])
    elif not layout.roles.keys() & {"parent", "code"} and all(c.role != "parent" for c in columns):
        layout.levels = pair_up(layout, find_levels(layout, columns))
    _assign_by_name(layout, columns)
    _find_ids(layout, columns)
    _find_parents(layout, columns)
    _find_labels(layout, columns)
    return layout


def _position(table: Table, name: str) -> int:
    names = [found.casefold() for found in table.header]
    wanted = " ".join(name.split()).casefold()
    if wanted in names:
        return names.index(wanted)
    raise table.file.error(f"there is no column {name!r}; it has {', '.join(table.header)}")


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


def _unknown(layout: Layout, columns: list[Column]) -> list[int]:
    free = (at for at in layout.unused() if columns[at].role in (None, "thing"))
    return [at for at in free if layout.values(at)]


def _find_ids(layout: Layout, columns: list[Column]) -> None:
    unknown = _unknown(layout, columns)
    if layout.roles.keys() & {"id", "code"} or len(columns) < 2 or not unknown:
        return
    first = unknown[0]
    linked = len(unknown) > 2 and any(layout.refers(other, first) for other in unknown[1:])
    if layout.holds_codes(first) and not layout.levels:
        layout.roles["code"] = [first]
    elif layout.holds_codes(first) or linked or "://" in layout.values(first)[0]:
        layout.roles["id"] = [first]


def _find_parents(layout: Layout, columns: list[Column]) -> None:
    keys = [at for role in ("id", "code") for at in layout.roles.get(role, ())]
    if keys and not ("parent" in layout.roles or layout.levels):
        for at in [at for at in _unknown(layout, columns) if layout.refers(at, keys[0])][:1]:
            layout.roles["parent"] = [at]


def _find_labels(layout: Layout, columns: list[Column]) -> None:
    roles, unknown = layout.roles, _unknown(layout, columns)
    if "label" in roles or any(label is not None for _, label in layout.levels):
        return
    texts = [at for at in unknown if not layout.holds_codes(at)] or unknown[:1]
    things = [at for at in texts if columns[at].role == "thing"]
    if len(things) > 1:
        raise _unclear(layout.table)
    if things or (len(texts) == 1 and "description" not in roles):
        roles["label"] = (things or texts)[:1]
    elif "description" in roles and (not texts or roles.keys() & {"id", "code"}):
        # Classifications call their titles descriptions.
        firsts = {layout.languages[at]: at for at in reversed(roles["description"])}
        roles["label"] = sorted(firsts.values())
        roles["description"] = [at for at in roles["description"] if at not in firsts.values()]
    elif texts or not (roles.keys() & {"id", "code"} or layout.levels):
        raise _unclear(layout.table)


def _unclear(table: Table) -> InvalidInput:
    return table.file.error(
        f"the roles of its columns are unclear ({', '.join(filter(None, table.header))}); assign "
        "them with --label-column, and --id-column and --parent-column, or --code-column, or "
        "--level-columns"
    )
