"""A pair's weight: the share of its source that goes to its target."""

from collections.abc import Collection

from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.tables.numbers import Mark, is_gap, read_number, shown_mark

VOCABULARY = "urn:taxoweave-mapping:"
WEIGHT = f"{VOCABULARY}weight"
"""No RDF vocabulary for mappings has a property for it."""


def weights_mark(texts: Collection[str]) -> Mark:
    """Return the decimal mark of a column of weights."""
    return shown_mark(texts) or "."


def read_weight(text: str, file: File, row: int | None = None, mark: Mark = ".") -> float | None:
    """Return a share, a percentage as a share, or a count. A gap gives None."""
    if is_gap(text):
        return None
    if (weight := read_number(text, mark)) is None or weight < 0:
        raise file.error(f"the weight {text!r} is not a number of 0 or more", row)
    return weight / 100 if "%" in text else weight
