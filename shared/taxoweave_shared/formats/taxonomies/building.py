"""Carrying out a plan. Nothing here guesses at a column's role."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from taxoweave_shared.formats.options import Hierarchy
from taxoweave_shared.formats.taxonomies.codes import code_tree
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.formats.taxonomies.entries import Entry, entries, identified
from taxoweave_shared.formats.taxonomies.labels import tidy
from taxoweave_shared.formats.taxonomies.layout import Layout
from taxoweave_shared.formats.taxonomies.levels import by_levels
from taxoweave_shared.formats.taxonomies.paths import (
    SEPARATOR,
    Outline,
    Paths,
    depth_ranks,
    path_mark,
    split_path,
)
from taxoweave_shared.model.taxonomy import Concept, Label


def build(layout: Layout, draft: Draft) -> None:
    """Add a table's concepts to a draft."""
    _BUILDERS[layout.hierarchy](layout, entries(layout, draft), draft)


def _by_parents(layout: Layout, rows: Iterable[Entry], draft: Draft) -> None:
    file = layout.table.file
    rows = identified(layout, rows, draft)
    if len(layout.columns("parent")) > 1:
        rows = _without_grandparents(list(rows))
    for number, _, concept in rows:
        if concept.id in concept.parents:
            draft.notes.add("Links dropped from a concept to itself", concept.id)
            concept = replace(concept, parents=tuple(p for p in concept.parents if p != concept.id))
        draft.add_row(concept, file, number)


def _without_grandparents(rows: list[Entry]) -> Iterator[Entry]:
    """Several columns may list a row's ancestors, of which only the nearest is its parent."""
    listed = {concept.id: set(concept.parents) - {concept.id} for _, _, concept in rows}
    for number, cells, concept in rows:
        farther = {
            name
            for parent in listed[concept.id]
            for name in listed.get(parent.replace("–", "-"), ())
        }
        parents = tuple(parent for parent in concept.parents if parent not in farther)
        yield number, cells, replace(concept, parents=parents or concept.parents)


def _by_codes(layout: Layout, rows: Iterable[Entry], draft: Draft) -> None:
    found = [(number, concept) for number, _, concept in identified(layout, rows, draft)]
    coded = layout.one("code", "coded_label")
    ids = {code: each.id for _, each in found if (code := each.code if coded else each.id)}
    tree = layout.tree if layout.tree and layout.tree.codes == list(ids) else code_tree(list(ids))
    parents = tree.parents
    draft.notes.add(
        "The hierarchy was read from the codes" if parents else "The codes spell no hierarchy"
    )
    for section in tree.apart:
        draft.notes.add("Sections kept as roots, being listed apart from their divisions", section)
    for number, concept in found:
        if (parent := parents.get(concept.code or concept.id)) and ids[parent] != concept.id:
            concept = replace(concept, parents=(ids[parent],))
        draft.add_row(concept, layout.table.file, number)


def _by_depths(layout: Layout, rows: Iterable[Entry], draft: Draft) -> None:
    at, found = layout.columns("depth")[0], list(rows)
    ranks = depth_ranks([cells[at] for _, cells, _ in found])
    draft.notes.add(f"The hierarchy was read from the depths in {layout.profiles[at]}")
    for number, cells, concept in found:
        if concept.id and cells[at] not in ranks:
            raise layout.table.file.error("its level is missing", number)
    _outline(layout, ((n, ranks.get(cells[at]), concept) for n, cells, concept in found), draft)


def _by_staircase(layout: Layout, rows: Iterable[Entry], draft: Draft) -> None:
    columns = layout.columns("staircase")

    def steps() -> Iterator[tuple[int, int | None, Concept]]:
        for number, cells, concept in rows:
            filled = [at for at in columns if cells[at]]
            if len(filled) < 2:
                yield number, None, concept
                continue
            code, labels = cells[filled[0]], (Label(cells[filled[1]], preferred=True),)
            concept = replace(concept, id=code, code=code, labels=labels + concept.labels)
            for at in filled[2:]:
                draft.notes.add("Cells left out after a label", f"row {number}, column {at + 1}")
            yield number, filled[0], concept

    _outline(layout, steps(), draft)


def _outline(layout: Layout, rows: Iterable[tuple[int, int | None, Concept]], draft: Draft) -> None:
    """A concept with no id goes by its path."""
    outline = Outline()
    for number, depth, concept in rows:
        if depth is None or not (concept.id or concept.labels):
            draft.notes.add("Remarks left out", f"row {number}")
            continue
        path = outline.place(concept.id or tidy(concept.label), depth)
        if not concept.id:
            path[-1] = SEPARATOR.join(path[-2:])
        parents = tuple(parent for parent in path[-2:-1] if parent != path[-1])
        draft.add_row(replace(concept, id=path[-1], parents=parents), layout.table.file, number)


def _by_paths(layout: Layout, rows: Iterable[Entry], draft: Draft) -> None:
    """The labels are the paths, or a column of paths leads to each label or to its parent."""
    own = layout.one("path")
    source = own or layout.one("coded_label", "label")
    mark = path_mark(layout.texts(source) if source else [], named=True) or SEPARATOR
    paths = Paths(layout.table.file, draft)
    for number, cells, concept in rows:
        name = tidy(concept.label) if concept.labels and concept.labels[0].preferred else ""
        steps = split_path(cells[own.at] if own else name, mark)
        if not own and steps:
            last = replace(concept.labels[0], text=steps[-1])
            concept = replace(concept, labels=(last, *concept.labels[1:]))
        elif own and name and steps[-1:] != [name]:
            steps.append(name)
        paths.add(steps, concept, number)
    paths.finish()


_BUILDERS: dict[Hierarchy, Callable[[Layout, Iterable[Entry], Draft], None]] = {
    "parents": _by_parents,
    "flat": _by_parents,
    "codes": _by_codes,
    "depths": _by_depths,
    "staircase": _by_staircase,
    "paths": _by_paths,
    "levels": by_levels,
}
