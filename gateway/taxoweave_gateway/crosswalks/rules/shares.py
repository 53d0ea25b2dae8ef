"""How much of a source goes to each of its targets."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import fsum

from taxoweave_gateway.crosswalks.rules.crosswalk import Crosswalk
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.suggestion import Relation

Evidence = Callable[[Mapping], float | None]
"""Gives a number that a pair's share is in proportion to, or None if it has none."""

_ROUNDING = 0.011
"""Three shares of 0.33 are meant to be the whole."""


def shares(rows: Sequence[Mapping], evidence: Sequence[Evidence] = ()) -> list[float]:
    """Return the share of each of one source's rows. They add up to 1.

    Stated weights come first. The other rows share what those leave, by the first evidence that
    covers them all, or else equally.

    >>> shares([Mapping("a", "x", weight=0.5), Mapping("a", "y"), Mapping("a", "z")])
    [0.5, 0.25, 0.25]
    """
    stated = [m.weight for m in rows if m.weight is not None]
    rest = unstated(rows)
    if rest and max(stated, default=0) > 1:
        raise InvalidInput(
            f"{rows[0].source_code or rows[0].source_id!r} has the weight {max(stated):g} beside "
            "a target with none; give them all weights, or give shares from 0 to 1"
        )
    parts = _proportions(rest, evidence) or [1] * len(rest)
    each = max(1 - fsum(stated), 0) / (fsum(parts) or 1)
    filled = {m.target_id: part * each for m, part in zip(rest, parts, strict=True)}
    weights = [filled.get(m.target_id, m.weight or 0) for m in rows]
    whole = fsum(weights)
    return [weight / whole if whole else 1 / len(rows) for weight in weights]


def unstated(rows: Sequence[Mapping]) -> list[Mapping]:
    """Return the rows with an unstated share. Beside a match, a related concept has no share."""
    has_match = any(m.relation is not Relation.RELATED for m in rows)
    rest = (m for m in rows if m.weight is None)
    return [m for m in rest if not (has_match and m.relation is Relation.RELATED)]


def adds_up(rows: Sequence[Mapping]) -> bool:
    """Return whether a source's stated weights are shares or percentages of the whole."""
    stated = [m.weight for m in rows if m.weight is not None]
    if not stated or unstated(rows):
        return not stated or fsum(stated) < 1
    return any(abs(fsum(stated) / whole - 1) <= _ROUNDING for whole in (1, 100))


def weighed(crosswalk: Crosswalk, notes: Notes, evidence: Sequence[Evidence] = ()) -> Crosswalk:
    """Return the crosswalk with every pair's share as its weight, and note what was assumed."""
    found = []
    for source, rows in crosswalk.by_source.items():
        code, rest = crosswalk.source.members[source].code, unstated(rows)
        if len(rest) > 1 and not _proportions(rest, evidence):
            lacking = "weights, sizes or records" if evidence else "weights"
            notes.add(f"Splits that are shared equally, for lack of {lacking}", code)
        if not adds_up(rows):
            notes.add("Sources whose weights do not add up to 1, and were scaled to", code)
        if sum(m.weight is None for m in rows) > len(rest):
            notes.add("Sources with a related match, which gets no share", code)
        found += [
            replace(m, weight=float(f"{share:.15g}") if m.target_id or len(rows) > 1 else None)
            for m, share in zip(rows, shares(rows, evidence), strict=True)
        ]
    return replace(crosswalk, mappings=[*found, *(m for m in crosswalk.mappings if m.rejected)])


def completed(crosswalk: Crosswalk) -> list[Mapping]:
    """Return the mappings, with all the shares of any split that states only some."""
    filled = {
        (source, m.target_id): round(share, 12)
        for source, rows in crosswalk.by_source.items()
        if any(m.weight is not None for m in rows)
        for m, share in zip(rows, shares(rows), strict=True)
        if m.weight is None
    }
    return [
        m if m.rejected else replace(m, weight=filled.get((m.source_id, m.target_id), m.weight))
        for m in crosswalk.mappings
    ]


def _proportions(rows: Sequence[Mapping], evidence: Sequence[Evidence]) -> list[float]:
    for source in evidence:
        found = [part for part in map(source, rows) if part is not None]
        if len(found) == len(rows) and any(found):
            return found
    return []
