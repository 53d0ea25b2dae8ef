"""How much one request may ask for, where that depends on more than the length of a list."""

from collections.abc import Iterable
from typing import TypeVar

from pydantic_core import to_json

from taxoweave_shared.errors import TooLarge

T = TypeVar("T")

AT_ONCE = 2
"""How many large bodies, quick operations and whole results are each worked on at a time."""
MOST_VALUES, MOST_STRUCTURES = 2_500_000, 500_000
"""In a JSON body: all its values, and its lists, objects and fields."""
MOST_ANSWER_BYTES, MOST_ANSWER_OBJECTS = 64 << 20, 320_000
"""They admit a hundred suggestions for each of a thousand job titles."""
MOST_SENSE_PAIRS = 20_000_000
MOST_SENSES_OF_A_TERM = 5_000
MOST_TYPES = 20
"""Each type in a reconciliation batch needs an index of its own."""


def at_most(limit: int, count: float, what: str) -> None:
    """Refuse a request before its work is done, if that has `count` of `what`."""
    if count > limit:
        raise TooLarge(f"this has more than the limit of {limit:,} {what}: ask for less at a time")


class Allowance:
    """The size that one answer may reach. Items are counted as they are made, not afterwards.

    >>> Allowance().take(str(number) for number in range(3))
    ['0', '1', '2']
    """

    def __init__(self) -> None:
        self._bytes = self._objects = 0

    def take(self, items: Iterable[T]) -> list[T]:
        """Return the items as a list, or raise `TooLarge` at the first that does not fit."""
        taken = []
        for item in items:
            written = to_json(item)
            self.spend(len(written), written.count(b'{"'))
            taken.append(item)
        return taken

    def spend(self, size: int = 0, objects: int = 0) -> None:
        """Count bytes and objects of JSON that are known ahead."""
        self._bytes += size
        self._objects += objects
        at_most(MOST_ANSWER_BYTES, self._bytes, "bytes in its answer")
        at_most(MOST_ANSWER_OBJECTS, self._objects, "objects in its answer")
