"""Logs of votes, written a line each: `ann accept t1 broad`, with `-` for no target."""

from taxoweave_gateway.review.rules.tally import Tally
from taxoweave_gateway.review.rules.votes import Origin, Verdict, Vote
from taxoweave_shared.model.suggestion import Relation


def entry(id, line):
    source, _, line = line.rpartition(": ")
    reviewer, verdict, target, *more = line.split()
    return Vote(
        id=id,
        step=id,
        source_id=source or "s",
        target_id=None if target == "-" else target,
        relation=None if target == "-" else Relation[(more or ["close"])[0].upper()],
        verdict=Verdict(verdict),
        reviewer=reviewer,
        origin=Origin.RULING if reviewer == "admin" else Origin.MANUAL,
    )


def tally(*lines, of_terms=False):
    return Tally(of_terms).extended([entry(id, line) for id, line in enumerate(lines, 1)])
