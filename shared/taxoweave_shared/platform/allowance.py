"""How much one request may ask for, where that depends on more than the length of a list."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from pydantic_core import to_json

from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.contracts.values import InlineConcept
from taxoweave_shared.errors import TooLarge

T = TypeVar("T")

MOST_VALUES, MOST_STRUCTURES = 2_500_000, 200_000
"""In a JSON body: all its values, and its lists, objects and fields. They count as punctuation."""
MOST_QUESTION_BYTES = 32 << 20
"""The gateway passes a question on, so it is in memory several times."""
MOST_SIGN_IN_BYTES = 16 << 10
"""Anyone may send this body, with no key."""
MOST_ANSWER_BYTES, MOST_ANSWER_OBJECTS = 32 << 20, 160_000
"""They admit fifty suggestions for each of a thousand job titles."""
MOST_INLINE_PARTS, MOST_INLINE_CHARACTERS = 100_000, 3_000_000
"""Of a taxonomy that is written into a question. Its parts are its labels and parent links."""
MOST_MATCHED_CHARACTERS = 6_000_000
MOST_VECTOR_CELLS = 20_000_000
"""When inline vectors are laid out with a row for each concept or label."""
MOST_SENSES_OF_A_TERM, MOST_SENSES, MOST_SENSE_PAIRS = 5_000, 5_000_000, 50_000_000
MOST_TYPES = 20
"""Each type in a reconciliation batch needs an index of its own."""


def at_most(limit: int, count: float, what: str, advice: str = "ask for less at a time") -> None:
    """Refuse a request before its work is done, if that has `count` of `what`."""
    if count > limit:
        raise TooLarge(f"the request is past the limit of {limit:,} {what}: {advice}")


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


def check_inline(request: Contract) -> None:
    """Refuse a question whose inline taxonomy is too large to index within a request."""
    for _, value in request:
        if isinstance(value, list) and value and isinstance(value[0], InlineConcept):
            parts = sum(1 + len(each.alt_labels) + len(each.parents) for each in value)
            texts = (text for c in value for text in (c.label, c.description, *c.alt_labels))
            advice = "upload the taxonomy"
            at_most(MOST_INLINE_PARTS, parts, "inline labels and parent links", advice)
            at_most(MOST_INLINE_CHARACTERS, sum(map(len, texts)), "inline characters", advice)


def check_match(texts: Sequence[str], top: int) -> None:
    """Refuse texts that are too long to match, or to quote in `top` suggestions each."""
    at_most(MOST_MATCHED_CHARACTERS, characters := sum(map(len, texts)), "characters to match")
    # Each suggestion quotes its text twice: as its source, and in its evidence.
    Allowance().spend(2 * characters * top)
