"""Tables. Their hierarchy is in a parent column, level columns, paths, depths or the codes."""

from collections.abc import Callable, Iterable
from itertools import pairwise

from msgspec.structs import replace

from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.tables import open_table
from taxoweave_shared.formats.tables.table import Table
from taxoweave_shared.formats.taxonomies.codes import by_chance, parents_from_codes
from taxoweave_shared.formats.taxonomies.columns import column, is_known
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.formats.taxonomies.entries import Entry, entries, identified
from taxoweave_shared.formats.taxonomies.layout import Layout
from taxoweave_shared.formats.taxonomies.levels import by_levels
from taxoweave_shared.formats.taxonomies.paths import SEPARATOR, Outline, Paths, split_path
from taxoweave_shared.formats.taxonomies.roles import find_layout


def read(file: File, draft: Draft) -> None:
    read_table(open_table(file, is_known, draft.options.sheet), draft)


def read_table(table: Table, draft: Draft) -> None:
    named = draft.options.model_dump(
        exclude={"encoding", "language", "sheet", "pillar"}, exclude_none=True
    )
    numbered = named and all(name.replace(",", "").isdigit() for name in named.values())
    if (numbered and not table.recognised) or not (named or _has_header(table)):
        table.number_columns()
    layout = find_layout(table, draft.options)
    table.note_what_is_left_out(draft.notes)
    for at in layout.unused():
        draft.notes.add("Columns left out", table.header[at] or f"number {at + 1}")
    _placement(layout)(layout, entries(layout, draft), draft)


def _has_header(table: Table) -> bool:
    first, *others = table.header
    if not others:
        return column(first).role in ("label", "thing") and len(first.split()) < 3
    # A root's id turns up again, as the parent of the rows below it.
    referred = any(first in cells[1:] for _, cells in table.sample if first)
    return table.has_header and (table.recognised > 1 or not referred)


def _placement(layout: Layout) -> Callable[[Layout, Iterable[Entry], Draft], None]:
    label, depth = layout.one("label"), layout.one("depth")
    labels = [] if label is None else layout.values(label)
    if "parent" in layout.roles:
        return _by_parents
    if layout.levels:
        return by_levels
    if 2 * sum(SEPARATOR in text for text in labels) >= len(labels) > 0:
        return _by_paths
    if depth is not None and "code" not in layout.roles and _are_depths(layout.values(depth)):
        return _by_depths
    return _by_codes if layout.roles.keys() & {"code", "id"} else _by_parents


def _are_depths(values: list[str]) -> bool:
    """Depths start at the top and go down one step at a time, which skill levels do not."""
    if not values or not all(value.isdecimal() and len(value) < 4 for value in values):
        return False
    depths = list(map(int, values))
    steps = (below - above for above, below in pairwise(depths))
    return depths[0] == min(depths) and all(step <= 1 for step in steps)


def _by_parents(layout: Layout, rows: Iterable[Entry], draft: Draft) -> None:
    for number, _, concept in identified(layout, rows, draft):
        draft.add_row(concept, layout.table.file, number)


def _by_codes(layout: Layout, rows: Iterable[Entry], draft: Draft) -> None:
    found = [(number, concept) for number, _, concept in identified(layout, rows, draft)]
    ids = {concept.code or concept.id: concept.id for _, concept in found}
    parents = parents_from_codes(list(ids), draft.notes)
    if "code" not in layout.roles and by_chance(list(ids), parents):
        parents = {}
    draft.notes.add(
        "The hierarchy was read from the codes"
        if parents
        else "No hierarchy was found; --parent-column, --code-column or --level-columns give one"
    )
    for number, concept in found:
        if parent := parents.get(concept.code or concept.id):
            concept = replace(concept, parents=(ids[parent],))
        draft.add_row(concept, layout.table.file, number)


def _by_depths(layout: Layout, rows: Iterable[Entry], draft: Draft) -> None:
    at, outline = layout.roles["depth"][0], Outline()
    for number, cells, concept in identified(layout, rows, draft):
        if not (cells[at].isdecimal() and len(cells[at]) < 9):
            raise layout.table.file.error(f"the level {cells[at]!r} is not a number", number)
        draft.add_row(outline.place(concept, int(cells[at])), layout.table.file, number)


def _by_paths(layout: Layout, rows: Iterable[Entry], draft: Draft) -> None:
    paths = Paths(layout.table.file, draft)
    for number, cells, concept in rows:
        steps = split_path(cells[layout.roles["label"][0]])
        paths.add(steps, replace(concept, labels=concept.labels[1:]), number)
    paths.finish()
