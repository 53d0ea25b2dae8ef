"""Hierarchies that are spelt out as `A > B > C`, or laid out as an outline."""

from msgspec.structs import replace

from taxoweave_shared.errors import TooLarge
from taxoweave_shared.formats import limits
from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.formats.taxonomies.labels import tidy
from taxoweave_shared.model.taxonomy import Concept, Label

SEPARATOR = " > "


def split_path(text: str) -> list[str]:
    return [step for step in tidy(text).split(SEPARATOR) if step]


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
    """Puts each concept under the nearest one before it that is less deep."""

    def __init__(self) -> None:
        self.above: list[tuple[int, str]] = []

    def place(self, concept: Concept, depth: int) -> Concept:
        while self.above and self.above[-1][0] >= depth:
            self.above.pop()
        parents = (self.above[-1][1],) if self.above else ()
        self.above.append((depth, concept.id))
        return replace(concept, parents=parents)
