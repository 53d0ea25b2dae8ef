"""Tables with a column for each level."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec.structs import replace

from taxoweave_shared.formats.taxonomies.coded_labels import are_coded, split_code
from taxoweave_shared.formats.taxonomies.codes import code_tree
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.formats.taxonomies.entries import Entry
from taxoweave_shared.formats.taxonomies.evidence import check_codes
from taxoweave_shared.formats.taxonomies.labels import tidy
from taxoweave_shared.formats.taxonomies.layout import Layout
from taxoweave_shared.formats.taxonomies.paths import SEPARATOR, Paths
from taxoweave_shared.model.taxonomy import Concept, Label

Step = tuple[str, str]
"""A level's code and label. Either may be empty."""


def by_levels(layout: Layout, entries: Iterable[Entry], draft: Draft) -> None:
    """A row names its whole path, or leaves blank the part that it shares with the row above."""
    joint = {
        label
        for code, label in layout.levels
        if code is None and label is not None and are_coded(list(layout.profiles[label].distinct))
    }
    rows = list(_with_paths(layout, entries, joint))
    if all(code is not None or label in joint for code, label in layout.levels):
        _by_level_codes(layout, rows, draft)
        return
    paths = Paths(layout.table.file, draft)
    for number, path, _, concept in rows:
        names = [tidy(label or code) for code, label in path]
        for depth, (code, _) in enumerate(path, 1):
            if code and SEPARATOR.join(names[:depth]) not in paths.ids:
                paths.add(names[:depth], Concept("", (), code=code), number)
        if concept.labels and concept.labels[0].preferred and [tidy(concept.label)] != names[-1:]:
            names.append(tidy(concept.label))
        paths.add(names, concept, number)
    paths.finish()


def _with_paths(
    layout: Layout, entries: Iterable[Entry], joint: set[int]
) -> Iterator[tuple[int, list[Step], bool, Concept]]:
    """Each row's number, its path, whether it fills a level itself, and its concept.

    The `joint` columns have a code before each label.
    """
    path: list[Step] = []
    for number, cells, concept in entries:
        steps = [
            split_code(cells[label])
            if label is not None and label in joint
            else ("" if code is None else cells[code], "" if label is None else cells[label])
            for code, label in layout.levels
        ]
        if filled := [at for at, step in enumerate(steps) if any(step)]:
            path = (path + [("", "")] * len(steps))[: filled[0]] + steps[filled[0] : filled[-1] + 1]
        yield number, list(filter(any, path)), bool(filled), concept


def _by_level_codes(
    layout: Layout, rows: list[tuple[int, list[Step], bool, Concept]], draft: Draft
) -> None:
    relative = _start_anew({tuple(path) for _, path, _, _ in rows})
    within = {} if relative else _within_last_level(layout, rows)
    for number, path, filled, own in rows:
        if path and path[-1][0] in within:
            path = [(within[path[-1][0]], ""), path[-1]]
        steps = list(_concepts(path, relative))
        if steps and filled and not _is_leaf(own, steps[-1]):
            last = steps.pop()
            named = own.labels and own.labels[0].preferred
            labels = own.labels if named else last.labels + own.labels
            own = replace(own, id=last.id, code=last.code, labels=labels)
        elif own.labels and not own.id:
            own = replace(own, id=SEPARATOR.join([*(s.id for s in steps[-1:]), tidy(own.label)]))
        parent: tuple[str, ...] = ()
        for step in (*steps, own):
            known = draft.concepts.get(step.id)
            if (step.id,) == parent:
                # A level with one member may repeat the code above it.
                if step is own and known:
                    draft.add(replace(own, labels=() if known.labels else own.labels))
            elif step.id:
                if step is own or not known or (parent and parent[0] not in known.parents):
                    draft.add_row(replace(step, parents=parent), layout.table.file, number)
                parent = (step.id,)


def _concepts(path: list[Step], relative: bool) -> Iterator[Concept]:
    above = ""
    for code, label in path:
        above = code = f"{above}.{code}" if relative and above else code
        yield Concept(code or label, (Label(label, preferred=True),) if label else (), code=code)


def _within_last_level(
    layout: Layout, rows: list[tuple[int, list[Step], bool, Concept]]
) -> dict[str, str]:
    """Beside a column of sections, the last column's codes may spell several levels themselves."""
    codes = [path[-1][0] for _, path, _, _ in rows if len(path) == len(layout.levels)]
    tree = code_tree(list(filter(None, codes)))
    support = sum(points for points, _ in check_codes(tree, dict.fromkeys(codes, "")))
    return tree.by_prefix if support >= 2 and 2 * len(tree.by_prefix) > len(tree.codes) else {}


def _is_leaf(own: Concept, last: Concept) -> bool:
    """Whether a row's own columns name a concept beneath its last level, or describe that level."""
    if own.code or (own.id and last.labels):
        return bool(own.labels) and last.id not in (own.id, own.code)
    named = own.labels and own.labels[0].preferred
    return bool(named and last.labels and tidy(own.label) != tidy(last.label))


def _start_anew(paths: set[tuple[Step, ...]]) -> bool:
    """Whether codes count from 1 under each parent, so that only the whole path is an id."""
    codes = ([code for code, _ in groupby(code for code, _ in path)] for path in paths)
    spelt = {tuple(path[: end + 1]) for path in codes for end in range(len(path))}
    return len({path[-1] for path in spelt}) < 0.8 * len(spelt)
