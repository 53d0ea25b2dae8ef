"""A pair's weight: the share of its source that goes to its target."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.tables.numbers import Mark, is_gap, read_number, shown_mark
from taxoweave_shared.formats.tables.table import Table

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


def column_of_shares(table: Table, roles: Mapping[int, str]) -> dict[int, str]:
    """Return the role of a free column whose numbers add up to 1, or to 100, for each source."""
    places = {role: at for at, role in roles.items()}
    if "weight" in places or "source_id" not in places:
        return {}
    rows = [cells for _, cells in table.sample if len(cells) >= len(table.header)]
    for at in (at for at in range(len(table.header)) if at not in roles):
        numbers = [read_number(cells[at].replace(",", "."), ".") for cells in rows]
        if None in numbers or set(numbers) <= {0, 1}:
            continue
        sums: defaultdict[str, float] = defaultdict(float)
        for cells, number in zip(rows, numbers, strict=True):
            sums[cells[places["source_id"]]] += number or 0
        whole = max(sum(abs(each / one - 1) < 0.02 for each in sums.values()) for one in (1, 100))
        if len(sums) < len(rows) and whole >= 0.9 * len(sums):
            return {at: "weight"}
    return {}
