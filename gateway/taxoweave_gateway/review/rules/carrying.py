"""Taking a crosswalk's decisions to new versions of its taxonomies."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from taxoweave_gateway.library.changes import Change, Edit, diff, successors
from taxoweave_gateway.review.rules.crosswalk import KNOWN
from taxoweave_gateway.review.rules.tally import Recheck, Tally
from taxoweave_gateway.review.rules.verdicts import Judgement, Outcome
from taxoweave_gateway.review.rules.votes import Authority, Claim, Verdict, Vote
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.taxonomy import Level, Taxonomy
from taxoweave_shared.text.tokens import words

_LIVE = Outcome.ACCEPTED, Outcome.DISPUTED


@dataclass(frozen=True)
class Revision:
    """One side of a crosswalk, from its old version to its new."""

    old: Taxonomy
    heirs: dict[str, str]
    unsettled: dict[str, str]
    """By old id, what happened to each concept that may no longer mean the same."""
    added: list[str]

    @staticmethod
    def between(old: Taxonomy, new: Taxonomy, level: Level | None = None) -> "Revision":
        """With a level, only the concepts that the new version has at it are followed."""
        heirs, changes = successors(old, new), diff(old, new)
        forebears = {heir: id for id, heir in heirs.items()}
        unsettled: dict[str, str] = {}
        for change in changes:
            if event := _event(change):
                unsettled.setdefault(forebears.get(change.id, change.id), event)
        wanted = {new[at].id for at in new.at_level(level)}
        added = [each.id for each in changes if each.edit is Edit.ADDED and each.id in wanted]
        heirs = {id: heir for id, heir in heirs.items() if heir in wanted}
        return Revision(old, heirs, unsettled, added)

    def label(self, id: str) -> str:
        return self.old.concept(id).label

    def holds(self, id: str | None) -> bool:
        """Whether a match with this concept, or with none, means what it meant."""
        return not self.added if id is None else id not in self.unsettled


def carry(
    tally: Tally, source: Revision, target: Revision, given: Iterable[Mapping] = ()
) -> tuple[list[Vote], dict[str, Recheck]]:
    """The votes behind the decisions that still hold, and the sources that need a fresh look."""
    votes: list[Vote] = []
    rechecks = dict.fromkeys(source.added, Recheck("This concept is new."))
    known: dict[str, list[Claim]] = {}
    for each in given:
        if not each.rejected:
            known.setdefault(each.source_id, []).append((each.target_id, each.relation))
    for id, heir in source.heirs.items():
        judgement = tally[id]
        held = [] if id in source.unsettled else _held(judgement, target)
        votes += [
            replace(
                v, source_id=heir, target_id=v.target_id and target.heirs[v.target_id], carried=True
            )
            for v in held
        ]
        kept = {vote.claim for vote in held if vote.supports}
        lost = [d.claim for d in judgement.decisions if d.outcome in _LIVE and d.claim not in kept]
        lost += [c for c in known.get(id, ()) if id in source.unsettled or not target.holds(c[0])]
        earlier = tally.changes[id] if tally.is_reopened(id) else None
        reasons = [earlier.reason] if earlier else []
        if id in source.unsettled and (lost or judgement.decisions):
            reasons.append(f"“{source.label(id)}” {source.unsettled[id]}.")
        reasons += _reasons(lost, target)
        if reasons:
            former = [*(earlier.former.items() if earlier else ()), *lost]
            offered = {target.heirs[to]: how for to, how in former if to and to in target.heirs}
            rechecks[heir] = Recheck(" ".join(reasons), offered)
    return sorted(votes, key=lambda vote: vote.id), rechecks


def carry_mappings(
    mappings: Iterable[Mapping], source: Revision, target: Revision
) -> Iterator[Mapping]:
    """The known mappings that still hold."""
    for each in mappings:
        heir = None if each.source_id in source.unsettled else source.heirs.get(each.source_id)
        if heir and target.holds(each.target_id):
            to = each.target_id and target.heirs.get(each.target_id, each.target_id)
            yield replace(each, source_id=heir, target_id=to, decided_by=KNOWN)


def _held(judgement: Judgement, target: Revision) -> list[Vote]:
    """No claim may win because its rival has gone, so the losers go with whatever beat them."""
    gone = [
        each
        for each in judgement.decisions
        if not target.holds(each.target_id)
        and (each.outcome in _LIVE or (each.outcome is Outcome.OUTVOTED and each.target_id))
    ]
    dropped = {each.outcome for each in gone} & {Outcome.DISPUTED}
    dropped |= {Outcome.OUTVOTED} if gone else set()
    staying = [
        each
        for each in judgement.decisions
        if each not in gone and each.target_id not in target.unsettled
    ]
    held = {vote for each in staying if each.outcome not in dropped for vote in each.votes}
    votes = [vote for vote in judgement.votes if vote in held]
    # A ruling of "no match" leaves new concepts open, but still rules out those that it beat.
    for ruling in (v for each in gone if each.target_id is None for v in each.votes):
        if ruling.authority is Authority.RULING:
            losers = {d.target_id for d in staying if d.outcome is Outcome.OUTVOTED}
            votes = [v for v in judgement.votes if v in held or v.target_id in losers]
            against = replace(ruling, verdict=Verdict.REJECT)
            votes += [replace(against, target_id=id) for id in sorted(filter(None, losers))]
    return votes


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


def _reasons(lost: Iterable[Claim], target: Revision) -> Iterator[str]:
    for id in dict.fromkeys(id for id, _ in lost):
        if id is None and target.added:
            yield "It had no match, and the target has new concepts."
        elif id is not None and id in target.unsettled:
            yield f"Its match “{target.label(id)}” {target.unsettled[id]}."
