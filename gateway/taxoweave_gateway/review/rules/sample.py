"""A spot check's rows, as the desk shows them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from taxoweave_gateway.review.rules.spot_check import Assessment, Draw, Row
from taxoweave_gateway.review.rules.worklist import Case, Worklist
from taxoweave_shared.model.suggestion import Suggestion


def sampled(found: Assessment, worklist: Worklist, after: str | None) -> list[Case]:
    """The sources that are still to be decided, in the sample's order."""
    order = [row.source_id for row in found.draw.rows]
    passed = set(order[: order.index(after) + 1] if after in order else ())
    sources = dict.fromkeys(row.source_id for row in found.to_decide())
    return [worklist.cases[source] for source in sources if source not in passed]


def as_drawn(cases: Iterable[Case], draw: Draw, worklist: Worklist) -> Iterator[Case]:
    """A source's drawn rows come first, as they were proposed, whatever was learnt since."""
    drawn: dict[str, list[Row]] = {}
    for row in sorted(draw.rows, key=lambda row: -row.confidence):
        drawn.setdefault(row.source_id, []).append(row)
    for case in cases:
        rows = {row.target_id: _proposal(row, case, worklist) for row in drawn[case.id]}
        others = (replace(s, proposed=False) for s in case.suggestions if s.target_id not in rows)
        ranked = enumerate([*rows.values(), *others], 1)
        yield replace(case, suggestions=[replace(each, rank=rank) for rank, each in ranked])


def _proposal(row: Row, case: Case, worklist: Worklist) -> Suggestion:
    now = case.suggestion(row.target_id)
    return Suggestion(
        *(case.id, case.label, 1, row.target_id, worklist.target_label(row.target_id)),
        relation=row.relation,
        confidence=row.confidence,
        proposed=True,
        evidence=now.evidence if now else None,
    )
