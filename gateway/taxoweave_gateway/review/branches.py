"""A mapping seen from above: by the top-level branches of its taxonomies."""

from collections import Counter
from dataclasses import dataclass

from taxoweave_gateway.review.tally import Tally
from taxoweave_gateway.review.verdicts import Status
from taxoweave_gateway.review.worklist import Worklist
from taxoweave_shared.taxonomy import Taxonomy


@dataclass(frozen=True)
class Branch:
    id: str | None
    """Null for the concepts that are in no branch, as in a flat list."""
    label: str


@dataclass(frozen=True)
class Coverage:
    branch: Branch
    statuses: dict[Status, int]


@dataclass(frozen=True)
class Stream:
    source: Branch
    target: Branch
    accepted: int
    suggested: int
    """The undecided sources whose first suggestion goes this way."""


def coverage(worklist: Worklist, tally: Tally) -> list[Coverage]:
    """How far each branch of the source is decided. A term counts where its first place is."""
    counts: dict[Branch, Counter[Status]] = {}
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


def branch_of(taxonomy: Taxonomy) -> dict[str, Branch]:
    """Each concept's branch: its ancestor at the first level that has several concepts."""
    tops = taxonomy.roots
    while len(tops) == 1 and taxonomy.children[tops[0]]:
        tops = taxonomy.children[tops[0]]
    branches = {at: Branch(taxonomy[at].id, taxonomy[at].label) for at in tops}
    ungrouped = Branch(None, "Ungrouped")
    for at in taxonomy.top_down:
        if at not in branches:
            parent = min(taxonomy.parents[at], key=taxonomy.levels.__getitem__, default=None)
            branches[at] = ungrouped if parent is None else branches[parent]
        elif not taxonomy.children[at]:
            branches[at] = ungrouped
    return {taxonomy[at].id: branch for at, branch in branches.items()}
