"""Hierarchies that are spelt out as `A > B > C`, or laid out as an outline."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from taxoweave_shared.errors import TooLarge
from taxoweave_shared.formats import limits
from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.formats.taxonomies.labels import tidy
from taxoweave_shared.model.taxonomy import Concept, Label

SEPARATOR = " > "
_ARROWS = (SEPARATOR, " -> ", " >> ", " » ", " → ", ">")
_MARKS = (" / ", " | ", "::", " : ", "/", "|", "\\")


def path_mark(texts: Sequence[str], named: bool = False) -> str | None:
    """Return what parts the steps of these paths, or None if they are not paths.

    Terms such as `age > 65` have an arrow too, but seldom, and not after another term. Many have
    a slash, so that counts only in a column named as paths, or if the upper steps are rows too.
    """
    lines = set(map(tidy, texts))
    for mark in (*_ARROWS, *_MARKS):
        above = [head for line in lines if (head := line.rpartition(mark)[0])]
        listed = sum(path in lines for path in above)
        often = above and 3 * len(above) >= len(lines)
        if mark in _ARROWS and (often or (listed and 10 * len(above) >= len(lines))):
            return mark
        if often and (named or 2 * listed > len(above)):
            return mark
    return None


def split_path(text: str, mark: str) -> list[str]:
    return [step for part in tidy(text).split(mark) if (step := part.strip())]


def depth_ranks(cells: Sequence[str]) -> dict[str, int]:
    """Return each depth's rank from 0.

    It goes by the number, as in `Tier 2`, by how many dashes there are, or as words first come.
    """
    order = [depth for depth in dict.fromkeys(cells) if depth]
    numbers = {depth: int(found[0]) for depth in order if (found := re.search(r"\d{1,9}", depth))}
    if not any(character.isalnum() for depth in order for character in depth):
        numbers = {depth: len(depth.replace(" ", "")) for depth in dict.fromkeys(cells)}
    elif len(numbers) < len(order):
        return {depth: rank for rank, depth in enumerate(order)}
    ranks = {number: rank for rank, number in enumerate(sorted(set(numbers.values())))}
    return {depth: ranks[number] for depth, number in numbers.items()}


class Paths:
    """Gathers paths in any order. A concept with no id goes by its path."""

    def __init__(self, file: File, draft: Draft) -> None:
        self.file, self.draft = file, draft
        self.rows: list[tuple[int, str, Concept]] = []
        """Each row's number, its parent's path and its concept."""
        self.ids: dict[str, str] = {}

    def add(self, steps: list[str], concept: Concept, row: int) -> None:
        if len(steps) > limits.DEPTH:
            raise TooLarge(f"{self.file.name}, row {row}: it is over {limits.DEPTH:,} levels deep")
        if not steps:
            self.draft.notes.add("Rows left out for having no path", f"row {row}")
            return
        path = SEPARATOR.join(steps)
        labels = concept.labels
        if not (labels and labels[0].preferred and tidy(concept.label) == steps[-1]):
            labels = (Label(steps[-1], preferred=True), *labels)
        concept = replace(concept, id=concept.id or path, labels=labels)
        self.ids.setdefault(path, concept.id)
        self.rows.append((row, SEPARATOR.join(steps[:-1]), concept))

    def finish(self) -> None:
        for row, above, concept in self.rows:
            self._add_ancestors(above, row)
            parents = (self.ids[above],) if above else ()
            self.draft.add_row(replace(concept, parents=parents), self.file, row)

    def _add_ancestors(self, path: str, row: int) -> None:
        """A file may list only its leaves."""
        missing = []
        while path and path not in self.ids:
            missing.append(path)
            path = path.rpartition(SEPARATOR)[0]
        for path in reversed(missing):
            above, _, name = path.rpartition(SEPARATOR)
            self.ids[path] = path
            parents = (self.ids[above],) if above else ()
            concept = Concept(path, (Label(name, preferred=True),), parents)
            self.draft.add_row(concept, self.file, row)


class Outline:
    """Puts each name under the nearest one before it that is less deep."""

    def __init__(self) -> None:
        self._depths: list[int] = []
        self._path: list[str] = []

    def place(self, name: str, depth: int) -> list[str]:
        """Return the names from the top down to this one."""
        while self._depths and self._depths[-1] >= depth:
            self._depths.pop()
        self._path = [*self._path[: len(self._depths)], name]
        self._depths.append(depth)
        if len(self._path) > limits.DEPTH:
            raise TooLarge(f"the taxonomy is more than {limits.DEPTH:,} levels deep")
        return self._path
