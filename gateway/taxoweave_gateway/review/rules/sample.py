"""A spot check's rows, as the desk shows them."""

from dataclasses import replace

from taxoweave_gateway.review.rules.spot_check import Assessment, Row
from taxoweave_gateway.review.rules.worklist import Case, Worklist
from taxoweave_shared.model.suggestion import Suggestion


def sampled(found: Assessment, worklist: Worklist, after: str | None) -> dict[Case, Row]:
    """The sources that are still to be decided, in the sample's order, each with its row."""
    order = [row.source_id for row in found.draw.rows]
    passed = set(order[: order.index(after) + 1] if after in order else ())
    rows = (row for row in found.to_decide() if row.source_id not in passed)
    return {worklist.cases[row.source_id]: row for row in rows}


def as_drawn(case: Case, row: Row, worklist: Worklist) -> Case:
    """The row comes first, as it was proposed, whatever the engine has learnt since."""
    now = case.suggestion(row.target_id)
    first = Suggestion(
        *(case.id, case.label, 1, row.target_id, worklist.target_label(row.target_id)),
        relation=row.relation,
        confidence=row.confidence,
        proposed=True,
        evidence=now.evidence if now else None,
    )
    others = (each for each in case.suggestions if each is not now)
    rest = (replace(each, rank=rank, proposed=False) for rank, each in enumerate(others, 2))
    return replace(case, suggestions=[first, *rest])
