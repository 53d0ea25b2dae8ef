"""The rows of a table as concepts."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from taxoweave_shared.formats.tables.cells import split_values
from taxoweave_shared.formats.tables.table import Row
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.formats.taxonomies.labels import tidy
from taxoweave_shared.formats.taxonomies.layout import Layout
from taxoweave_shared.model.taxonomy import Concept, Description, Label

Entry = tuple[int, list[str], Concept]
"""A row's number, its cells, and its concept before it has a place in the hierarchy."""


def _without_footnotes(layout: Layout, draft: Draft) -> Iterator[Row]:
    """A sentence alone in the column of codes is a remark, such as the table's source."""
    firsts = [cells[0] for _, cells in layout.table.sample if len(cells) > 1]
    coded = firsts and not any(" " in cell for cell in firsts) and layout.holds_codes(0)
    for number, cells in layout.table:
        if coded and " " in cells[0] and not any(cells[1:]):
            draft.notes.add("Remarks left out", f"row {number}")
        else:
            yield number, cells


def entries(layout: Layout, draft: Draft) -> Iterator[Entry]:
    def tagged(role: str) -> list[tuple[int, str]]:
        return [(at, layout.languages[at]) for at in layout.roles.get(role, ())]

    def tongue(tag: str) -> str:
        return "" if tag == "und" else tag or own

    def links(cells: list[str], columns: list[int]) -> tuple[str, ...]:
        return tuple([name for at in columns if cells[at] for name in split_values(cells[at])])

    preferred, others, described = tagged("label"), tagged("alt_labels"), tagged("description")
    key, code, language = (layout.one(role) for role in ("id", "code", "language"))
    parents, related, kinds = (
        layout.roles.get(r, []) for r in ("parent", "related", "instance_of")
    )
    split = {at: _splitter(layout, at) for at, _ in others}
    for number, cells in _without_footnotes(layout, draft):
        own = "" if language is None else cells[language].lower()
        labels = [Label(cells[at], tongue(tag), True) for at, tag in preferred if cells[at]]
        labels += [
            Label(t, tongue(tag)) for at, tag in others if cells[at] for t in split[at](cells[at])
        ]
        notation = "" if code is None else cells[code]
        concept = Concept(
            notation if key is None else cells[key] or notation,
            tuple(labels),
            links(cells, parents),
            tuple([Description(cells[at], tongue(tag)) for at, tag in described if cells[at]]),
            notation,
            links(cells, related),
            links(cells, kinds),
        )
        yield number, cells, concept


def _splitter(layout: Layout, at: int) -> Callable[[str], list[str]]:
    """Semicolons part the labels of a column that has no bars, unless Taxoweave wrote it."""
    ours = layout.table.header[at].startswith("alt_labels") and "description" in layout.table.header
    if ours or any("|" in cell or "\n" in cell for cell in layout.values(at)):
        return split_values
    return lambda cell: split_values(cell.replace(";", "|"))


def identified(layout: Layout, rows: Iterable[Entry], draft: Draft) -> Iterator[Entry]:
    for number, cells, concept in rows:
        if concept.id:
            yield number, cells, concept
        elif concept.labels and (name := tidy(concept.label)):
            if layout.roles.keys() & {"id", "code"}:
                draft.notes.add("Rows with no id, which go by their label", f"row {number}")
            yield number, cells, replace(concept, id=name)
        else:
            draft.notes.add("Rows left out for having no id and no label", f"row {number}")
