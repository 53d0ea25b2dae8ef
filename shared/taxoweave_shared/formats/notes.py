"""What an import kept, repaired and left out."""

from collections import Counter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from taxoweave_shared.formats.plans import Plan

_EXAMPLES = 3


class Notes:
    """One note for each kind of event, however often it occurs."""

    def __init__(self) -> None:
        self.plans: list[Plan] = []
        """How each table was read, or would have been if it was refused."""
        self.first_rows: list[tuple[int, list[str]]] = []
        """The start of the first table, with the rows' numbers, for a preview."""
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, list[str]] = {}

    def add(self, note: str, example: str | None = None) -> None:
        examples = self._examples.setdefault(note, [])
        if example is not None:
            self._counts[note] += 1
            if len(examples) < _EXAMPLES:
                examples.append(example)

    def lines(self) -> list[str]:
        return [self._line(note, examples) for note, examples in self._examples.items()]

    def _line(self, note: str, examples: list[str]) -> str:
        if not examples:
            return note
        more = ", …" if self._counts[note] > len(examples) else ""
        return f"{note}: {self._counts[note]:,} ({', '.join(examples)}{more})"
