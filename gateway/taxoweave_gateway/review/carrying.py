"""Taking a crosswalk's decisions to new versions of its taxonomies."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from taxoweave_gateway.review.changes import Change, Edit, diff, successors
from taxoweave_gateway.review.tally import Tally
from taxoweave_gateway.review.verdicts import Judgement
from taxoweave_gateway.review.votes import Vote
from taxoweave_shared.taxonomy import Taxonomy
from taxoweave_shared.tokens import words


@dataclass(frozen=True)
class Revision:
    """One side of a crosswalk, from its old version to its new."""

    old: Taxonomy
    heirs: dict[str, str]
    unsettled: dict[str, str]
    """By old id, what happened to each concept that may no longer mean the same."""
    added: list[str]

    @staticmethod
    def between(old: Taxonomy, new: Taxonomy) -> "Revision":
        heirs, changes = successors(old, new), diff(old, new)
        forebears = {heir: id for id, heir in heirs.items()}
        unsettled: dict[str, str] = {}
        for change in changes:
            if event := _event(change):
                unsettled.setdefault(forebears.get(change.id, change.id), event)
        added = [change.id for change in changes if change.edit is Edit.ADDED]
        return Revision(old, heirs, unsettled, added)

    def label(self, id: str) -> str:
        return self.old[self.old.position[id]].label


def carry(tally: Tally, source: Revision, target: Revision) -> tuple[list[Vote], dict[str, str]]:
    """The votes that still hold, and for each source that needs a fresh look, why."""
    votes: list[Vote] = []
    changes = dict.fromkeys(source.added, "This concept is new.")
    for id, judgement in tally.judgements.items():
        if id not in source.heirs or not judgement.decisions:
            continue
        heir = source.heirs[id]
        if id in source.unsettled:
            event = f"“{source.label(id)}” {source.unsettled[id]}."
            changes[heir] = event + _history(judgement, target)
            continue
        if reasons := list(_reasons(judgement, target, tally.changes.get(id))):
            changes[heir] = " ".join(reasons)
        votes += [
            replace(
                vote,
                source_id=heir,
                target_id=vote.target_id and target.heirs[vote.target_id],
                carried=True,
            )
            for vote in judgement.votes
            if (vote.target_id not in target.unsettled if vote.target_id else not target.added)
        ]
    return sorted(votes, key=lambda vote: vote.id), changes


def _event(change: Change) -> str | None:
    """Capitals, punctuation, codes and alternative labels do not change a meaning."""
    reworded = words(change.before) != words(change.after)
    match change.edit:
        case Edit.REMOVED:
            return "was removed"
        case Edit.RENAMED if reworded:
            return f"was renamed to “{change.after}”"
        case Edit.MOVED:
            return f"was moved to “{change.after or 'the top'}”"
        case Edit.REDEFINED if reworded:
            return "has a new description"
    return None


def _reasons(judgement: Judgement, target: Revision, earlier: str | None) -> Iterator[str]:
    if earlier and all(vote.carried for vote in judgement.votes):
        yield earlier
    for id in dict.fromkeys(vote.target_id for vote in judgement.votes if vote.supports):
        if id is None and target.added:
            yield "It had no match, and the target has new concepts."
        elif id is not None and id in target.unsettled:
            yield f"Its match “{target.label(id)}” {target.unsettled[id]}."


def _history(judgement: Judgement, target: Revision) -> str:
    labels = [f"“{target.label(each.target_id)}”" for each in judgement.accepted if each.target_id]
    return f" It was matched to {', '.join(labels)}." if labels else ""
