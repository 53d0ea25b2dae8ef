"""Which cases a reviewer sees, and in what order."""

from typing import Literal

from taxoweave_gateway.review.rules.tally import Tally
from taxoweave_gateway.review.rules.verdicts import SourceStatus
from taxoweave_gateway.review.rules.worklist import Case, Worklist
from taxoweave_shared.errors import NotFound
from taxoweave_shared.model.suggestion import Suggestion
from taxoweave_shared.text.tokens import fold, plain

Order = Literal["uncertain", "certain", "listed"]
Show = SourceStatus | Literal["all", "unseen", "changed"]


def ordered(worklist: Worklist, order: Order, after: str | None = None) -> list[Case]:
    """An order never changes, so a source marks a place in it however the votes go."""
    if order == "listed":
        cases = list(worklist.cases.values())
    else:
        cases = worklist.least_certain_first[:: 1 if order == "uncertain" else -1]
    return cases if after is None else cases[cases.index(worklist.case(after)) + 1 :]


def showing(cases: list[Case], show: Show, tally: Tally, reviewer: str) -> list[Case]:
    match show:
        case "all":
            return cases
        case "unseen":
            return [c for c in cases if all(v.reviewer != reviewer for v in tally[c.id].votes)]
        case "changed":
            changed = tally.changed
            return [case for case in cases if case.id in changed]
    return [case for case in cases if tally[case.id].status is show]


def containing(cases: list[Case], text: str) -> list[Case]:
    words = fold(plain(text)).split()
    return [c for c in cases if c.id == text or all(map(plain(c.label).__contains__, words))]


def under(cases: list[Case], branch: str, worklist: Worklist) -> list[Case]:
    """The sources in a branch, or the terms whose first place is in it."""
    taxonomy = worklist.source or worklist.target
    if branch not in taxonomy.position:
        raise NotFound(f"there is no concept {branch!r}")
    ids = {taxonomy[at].id for at in taxonomy.descendants(taxonomy.position[branch])}
    return [case for case in cases if (case.id if worklist.source else case.first_target) in ids]


def proposals(worklist: Worklist, tally: Tally, confidence: float) -> list[Suggestion]:
    """The proposed rows that can be accepted without overriding anyone."""
    return [
        suggestion
        for case in worklist.cases.values()
        if tally[case.id].status is SourceStatus.OPEN
        for suggestion in case.suggestions
        if suggestion.proposed
        and suggestion.confidence >= confidence
        and all(each.target_id != suggestion.target_id for each in tally[case.id].decisions)
    ]
