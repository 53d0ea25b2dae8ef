"""The steps of a review, as someone who wants to undo one needs to see them."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from taxoweave_gateway.review.rules.tally import Tally
from taxoweave_gateway.review.rules.votes import Origin
from taxoweave_gateway.review.rules.worklist import Worklist
from taxoweave_shared.model.suggestion import described


@described
@dataclass(frozen=True, slots=True)
class TakenStep:
    step: int
    """The number by which to undo it."""
    reviewer: str
    """In whose name it was taken."""
    origin: Origin
    """How its votes were cast."""
    count: int
    """How many votes it has."""
    source_id: str | None
    """Null if it concerns several sources."""
    source_label: str | None
    carried: bool
    """Whether it was taken on earlier versions of the taxonomies."""
    created_at: datetime
    undone_by: str | None
    """Null while it stands."""


def steps(worklist: Worklist, tally: Tally) -> list[TakenStep]:
    """The newest first."""
    undone = {entry.undoes: entry.reviewer for entry in tally.log if entry.undoes}
    found = []
    for step, group in groupby((v for v in tally.log if not v.undoes), lambda vote: vote.step):
        votes = list(group)
        first = votes[0]
        source = first.source_id if all(v.source_id == first.source_id for v in votes) else None
        found.append(
            TakenStep(
                step=step,
                reviewer=", ".join(sorted({vote.reviewer for vote in votes})),
                origin=first.origin,
                count=len(votes),
                source_id=source,
                source_label=source and worklist.cases[source].label,
                carried=first.carried,
                created_at=first.created_at,
                undone_by=undone.get(first.id),
            )
        )
    return found[::-1]
