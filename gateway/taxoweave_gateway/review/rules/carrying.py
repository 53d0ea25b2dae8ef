"""Taking a crosswalk's decisions to new versions of its taxonomies."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from taxoweave_gateway.library.changes import Change, Edit, diff, successors
from taxoweave_gateway.review.rules.tally import Recheck, Tally
from taxoweave_gateway.review.rules.verdicts import Judgement
from taxoweave_gateway.review.rules.votes import Vote
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.text.tokens import words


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


def carry(
    tally: Tally, source: Revision, target: Revision
) -> tuple[list[Vote], dict[str, Recheck]]:
    """The votes that still hold, and the sources that need a fresh look."""
    votes: list[Vote] = []
    rechecks = dict.fromkeys(source.added, Recheck("This concept is new."))
    waiting = {id: tally.changes[id] for id in tally.changed}
    for id, heir in source.heirs.items():
        judgement, earlier = tally[id], waiting.get(id)
        reasons = [earlier.reason] if earlier else []
        if id in source.unsettled and judgement.decisions:
            reasons.append(f"“{source.label(id)}” {source.unsettled[id]}.")
        reasons += _reasons(judgement, target)
        held = [] if id in source.unsettled else [v for v in judgement.votes if _holds(v, target)]
        votes += [
            replace(
                v, source_id=heir, target_id=v.target_id and target.heirs[v.target_id], carried=True
            )
            for v in held
        ]
        if reasons:
            former = dict(earlier.former if earlier else {})
            lost = (vote for vote in judgement.votes if vote.supports and vote not in held)
            former.update({vote.target_id: vote.relation for vote in lost if vote.target_id})
            kept = {target.heirs[to]: how for to, how in former.items() if to in target.heirs}
            rechecks[heir] = Recheck(" ".join(reasons), kept)
    return sorted(votes, key=lambda vote: vote.id), rechecks


def carry_mappings(
    mappings: Iterable[Mapping], source: Revision, target: Revision
) -> Iterator[Mapping]:
    """The known mappings that still hold."""
    for each in mappings:
        heir = None if each.source_id in source.unsettled else source.heirs.get(each.source_id)
        if heir and _holds(each, target):
            to = each.target_id and target.heirs.get(each.target_id, each.target_id)
            yield replace(each, source_id=heir, target_id=to)


def _holds(vote: Vote | Mapping, target: Revision) -> bool:
    return not target.added if vote.target_id is None else vote.target_id not in target.unsettled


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


def _reasons(judgement: Judgement, target: Revision) -> Iterator[str]:
    for id in dict.fromkeys(vote.target_id for vote in judgement.votes if vote.supports):
        if id is None and target.added:
            yield "It had no match, and the target has new concepts."
        elif id is not None and id in target.unsettled:
            yield f"Its match “{target.label(id)}” {target.unsettled[id]}."
