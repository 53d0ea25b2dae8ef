"""A mapping seen from above: by the top-level branches of its taxonomies."""

from collections import Counter
from dataclasses import dataclass

from taxoweave_gateway.library.branches import Branch, branch_of
from taxoweave_gateway.review.rules.tally import Tally
from taxoweave_gateway.review.rules.verdicts import SourceStatus
from taxoweave_gateway.review.rules.worklist import Worklist


@dataclass(frozen=True)
class Coverage:
    branch: Branch
    """A top-level branch."""
    statuses: dict[SourceStatus, int]


@dataclass(frozen=True)
class Stream:
    source: Branch
    """A top-level branch of the source."""
    target: Branch
    """A top-level branch of the target."""
    accepted: int
    """How many accepted pairs join the two."""
    suggested: int
    """The undecided sources whose first suggestion goes this way."""


def coverage(worklist: Worklist, tally: Tally) -> list[Coverage]:
    """How far each branch of the source is decided. A term counts where its first place is."""
    counts: dict[Branch, Counter[SourceStatus]] = {}
    branches = branch_of(worklist.source or worklist.target)
    for case in worklist.cases.values():
        if id := case.id if worklist.source else case.first_target:
            counts.setdefault(branches[id], Counter())[tally[case.id].status] += 1
    return [Coverage(branch, dict(statuses)) for branch, statuses in counts.items()]


def streams(worklist: Worklist, tally: Tally) -> list[Stream]:
    """How many pairs go from each branch of the source to each branch of the target."""
    if not worklist.source:
        return []
    sources, targets = branch_of(worklist.source), branch_of(worklist.target)
    accepted: Counter[tuple[Branch, Branch]] = Counter()
    suggested: Counter[tuple[Branch, Branch]] = Counter()
    for case in worklist.cases.values():
        chosen = [decision.target_id for decision in tally[case.id].accepted]
        for target in filter(None, chosen or [case.first_target]):
            (accepted if chosen else suggested)[sources[case.id], targets[target]] += 1
    return [Stream(*ends, accepted[ends], suggested[ends]) for ends in accepted + suggested]
