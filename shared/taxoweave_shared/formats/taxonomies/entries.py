"""The rows of a table as concepts, before they have their places in the hierarchy."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from taxoweave_shared.formats.tables.cells import is_code, split_values
from taxoweave_shared.formats.tables.profile import is_heading
from taxoweave_shared.formats.tables.table import Row
from taxoweave_shared.formats.taxonomies.coded_labels import split_code, without_code
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.formats.taxonomies.labels import tidy
from taxoweave_shared.formats.taxonomies.layout import Layout, is_own
from taxoweave_shared.model.taxonomy import Concept, Description, Label

Entry = tuple[int, list[str], Concept]
"""A row's number, its cells, and its concept."""


def entries(layout: Layout, draft: Draft) -> Iterator[Entry]:
    rows = _concepts(layout, _without_remarks(layout, draft))
    if coded := layout.one("coded_label"):
        return _with_codes_split_off(layout, coded.at, rows, draft)
    return _with_plain_labels(rows, draft) if _labels_repeat_codes(layout) else rows


def identified(layout: Layout, rows: Iterable[Entry], draft: Draft) -> Iterator[Entry]:
    for number, cells, concept in rows:
        if concept.id:
            yield number, cells, concept
        elif concept.labels and (name := tidy(concept.label)):
            if layout.one("id", "code", "coded_label"):
                draft.notes.add("Rows with no id, which go by their label", f"row {number}")
            yield number, cells, replace(concept, id=name)
        else:
            draft.notes.add("Rows left out for having no id and no label", f"row {number}")


def _without_remarks(layout: Layout, draft: Draft) -> Iterator[Row]:
    """A sentence alone in a first column of codes is a remark, such as the table's source."""
    first = layout.profiles[0]
    coded = len(layout.roles) > 1 and not layout.roles[0].startswith("label") and first.holds_keys
    for number, cells in layout.table:
        alone = coded and " " in cells[0] and not any(cells[1:])
        if alone and not (is_code(cells[0]) or is_heading(cells[0])):
            draft.notes.add("Remarks left out", f"row {number}")
        else:
            yield number, cells


def _concepts(layout: Layout, rows: Iterable[Row]) -> Iterator[Entry]:
    def tagged(role: str) -> list[tuple[int, str]]:
        return [(at, layout.language(at)) for at in layout.columns(role)]

    def tongue(tag: str) -> str:
        return "" if tag == "und" else tag or own

    def values(cells: list[str], columns: list[int]) -> tuple[str, ...]:
        return tuple([name for at in columns if cells[at] for name in split_values(cells[at])])

    preferred, described = sorted(tagged("label") + tagged("coded_label")), tagged("description")
    others = [(at, tag, _splitter(layout, at)) for at, tag in tagged("alt_labels")]
    key, code, language = (next(iter(layout.columns(r)), None) for r in ("id", "code", "language"))
    parents = layout.columns("parent") if layout.hierarchy == "parents" else []
    related, kinds = layout.columns("related"), layout.columns("instance_of")
    extra = _extra_columns(layout)
    for number, cells in rows:
        own = "" if language is None else cells[language].lower()
        labels = [Label(cells[at], tongue(tag), True) for at, tag in preferred if cells[at]]
        labels += [
            Label(t, tongue(tag))
            for at, tag, split in others
            if cells[at]
            for t in split(cells[at])
        ]
        notation = "" if code is None else cells[code]
        concept = Concept(
            notation if key is None else cells[key] or notation,
            tuple(labels),
            values(cells, parents),
            tuple([Description(cells[at], tongue(tag)) for at, tag in described if cells[at]]),
            notation,
        )
        if related or kinds or extra:
            concept = replace(
                concept,
                related=values(cells, related),
                instance_of=values(cells, kinds),
                columns=tuple([(name, cells[at]) for at, name in extra if cells[at]]),
            )
        yield number, cells, concept


def _extra_columns(layout: Layout) -> list[tuple[int, str]]:
    """Their places and their names, which differ from one another."""
    names: dict[str, int] = {}
    for at in layout.columns("extra"):
        name = layout.profiles[at].name if layout.table.has_header else ""
        names[name if name and name not in names else f"{name or 'column'} {at + 1}"] = at
    return [(at, name) for name, at in names.items()]


def _splitter(layout: Layout, at: int) -> Callable[[str], list[str]]:
    """Semicolons part the labels of a column that has no bars, unless Taxoweave wrote it."""
    if is_own(layout.table) or any("|" in c or "\n" in c for c in layout.profiles[at].values):
        return split_values
    return lambda cell: split_values(cell.replace(";", "|"))


def _with_codes_split_off(
    layout: Layout, at: int, rows: Iterable[Entry], draft: Draft
) -> Iterator[Entry]:
    begun = not any(split_code(cell)[0] for cell in layout.profiles[at].values)
    for number, cells, concept in rows:
        code, text = split_code(cells[at])
        if not (begun := begun or bool(code)):
            draft.notes.add("Title rows left out", text[:60])
            continue
        labels = (replace(e, text=text) if e.text == cells[at] else e for e in concept.labels)
        concept = replace(concept, id=concept.id or code, labels=tuple(labels))
        # What stands before a path is a mere id.
        yield number, cells, concept if layout.hierarchy == "paths" else replace(concept, code=code)


def _labels_repeat_codes(layout: Layout) -> bool:
    key, label = layout.one("code", "id"), layout.one("label")
    if not key or not label or is_own(layout.table) or not key.holds_codes:
        return False
    pairs = list(zip(label.cells[:300], key.cells, strict=False))
    return 2 * sum(without_code(text, code) != text for text, code in pairs) > len(pairs)


def _with_plain_labels(rows: Iterable[Entry], draft: Draft) -> Iterator[Entry]:
    draft.notes.add("The labels begin with their codes, which were taken off")
    for number, cells, concept in rows:
        code = concept.code or concept.id
        labels = (replace(one, text=without_code(one.text, code)) for one in concept.labels)
        yield number, cells, replace(concept, labels=tuple(labels))
