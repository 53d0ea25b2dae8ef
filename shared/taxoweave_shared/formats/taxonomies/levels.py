"""Tables with a column for each level."""

from collections.abc import Iterable

from msgspec.structs import replace

from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.formats.taxonomies.entries import Entry
from taxoweave_shared.formats.taxonomies.labels import tidy
from taxoweave_shared.formats.taxonomies.layout import Layout
from taxoweave_shared.formats.taxonomies.paths import Paths
from taxoweave_shared.model.taxonomy import Concept, Label


def by_levels(layout: Layout, entries: Iterable[Entry], draft: Draft) -> None:
    """A row names its whole path, or leaves blank the part that it shares with the row above."""
    file = layout.table.file
    coded = all(code is not None for code, _ in layout.levels)
    paths = Paths(file, draft)
    path: list[tuple[str, str]] = []
    for number, cells, concept in entries:
        steps = [tuple("" if at is None else cells[at] for at in pair) for pair in layout.levels]
        filled = [at for at, step in enumerate(steps) if any(step)]
        if filled:
            path = (path + [("", "")] * len(steps))[: filled[0]]
            path += [(code, label) for code, label in steps[filled[0] : filled[-1] + 1]]
        if coded:
            _add_coded(filter(any, path), concept, draft, file, number, bool(filled))
            continue
        names = [name for code, label in path if (name := tidy(label or code))]
        if concept.labels and concept.labels[0].preferred and [tidy(concept.label)] != names[-1:]:
            names.append(tidy(concept.label))
        paths.add(names, concept, number)
    paths.finish()


def _add_coded(
    path: Iterable[tuple[str, str]], own: Concept, draft: Draft, file: File, row: int, filled: bool
) -> None:
    steps = [
        Concept(code or label, (Label(label, preferred=True),) if label else (), code=code)
        for code, label in path
    ]
    if steps and filled and not (own.id and own.labels and steps[-1].labels):
        last = steps.pop()
        own = replace(own, id=last.id, code=last.code, labels=last.labels + own.labels)
    parent: tuple[str, ...] = ()
    for step in (*steps, own):
        if step.id and (step.id,) != parent:
            known = draft.concepts.get(step.id)
            if step is own or not known or (parent and parent[0] not in known.parents):
                draft.add_row(replace(step, parents=parent), file, row)
            parent = (step.id,)
