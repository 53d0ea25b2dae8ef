"""What the votes on one source decide."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from taxoweave_gateway.review.rules.votes import Claim, Origin, Verdict, Vote, not_undone
from taxoweave_shared.model.suggestion import Relation


class Outcome(StrEnum):
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    OUTVOTED = "outvoted"
    DISPUTED = "disputed"
    UNSURE = "unsure"


class SourceStatus(StrEnum):
    """Where a source stands. `REJECTED` is "no match" for a concept, "not valid" for a term."""

    OPEN = "open"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    DISPUTED = "disputed"
    UNSURE = "unsure"


@dataclass(frozen=True, slots=True)
class Decision:
    target_id: str | None
    relation: Relation | None
    outcome: Outcome
    """What the votes on this target and relation come to."""
    votes: tuple[Vote, ...]
    """Each reviewer's last word on this claim, and the ruling if there is one."""

    @property
    def deciders(self) -> list[Vote]:
        """The votes on the winning side."""
        if self.outcome is Outcome.ACCEPTED:
            return [vote for vote in self.votes if vote.supports]
        return [vote for vote in self.votes if vote.verdict is Verdict.REJECT]


@dataclass(frozen=True, slots=True)
class Judgement:
    status: SourceStatus = SourceStatus.OPEN
    decisions: tuple[Decision, ...] = ()

    @property
    def votes(self) -> list[Vote]:
        return [vote for decision in self.decisions for vote in decision.votes]

    @property
    def accepted(self) -> list[Decision]:
        return [each for each in self.decisions if each.outcome is Outcome.ACCEPTED]


def judge(entries: Sequence[Vote], is_term: bool) -> Judgement:
    """From one source's entries, oldest first."""
    votes = standing(entries, is_term)
    claims: dict[Claim, list[Vote]] = {}
    for vote in votes:
        claims.setdefault(vote.claim, []).append(vote)
    decisions = tuple(
        Decision(*claim, _outcome(claim, claims, is_term), tuple(own))
        for claim, own in claims.items()
    )
    return Judgement(_status(decisions, is_term), decisions)


def standing(entries: Sequence[Vote], is_term: bool) -> list[Vote]:
    """Without the votes that were undone, or that the same voice has since gone back on."""
    votes: list[Vote] = []
    for vote in not_undone(entries):
        votes = [earlier for earlier in votes if not _replaces(vote, earlier, is_term)]
        votes.append(vote)
    return votes


def are_rivals(one: Claim, other: Claim, is_term: bool) -> bool:
    """A pair has one relation, "nowhere" excludes every target, and a term has one place."""
    return one != other and (is_term or one[0] == other[0] or None in (one[0], other[0]))


def contradicted(votes: Iterable[Vote], is_term: bool) -> str | None:
    """A source for which votes that are cast together support rival claims."""
    supported: dict[str, set[Claim]] = {}
    for vote in votes:
        if vote.supports:
            claims = supported.setdefault(vote.source_id, set())
            if any(are_rivals(vote.claim, claim, is_term) for claim in claims):
                return vote.source_id
            claims.add(vote.claim)
    return None


def _replaces(vote: Vote, earlier: Vote, is_term: bool) -> bool:
    if _voice(vote) != _voice(earlier):
        return False
    if vote.claim == earlier.claim:
        return True
    gives_way = earlier.supports or earlier.verdict is Verdict.UNSURE
    return vote.supports and gives_way and are_rivals(vote.claim, earlier.claim, is_term)


def _voice(vote: Vote) -> str | None:
    """All rulings speak with one voice, so that the last stands."""
    return None if vote.origin is Origin.RULING else vote.reviewer


def _outcome(claim: Claim, claims: dict[Claim, list[Vote]], is_term: bool) -> Outcome:
    rivals = [votes for other, votes in claims.items() if are_rivals(claim, other, is_term)]
    if ruling := _ruling(claims[claim]):
        return Outcome.ACCEPTED if ruling.supports else Outcome.REJECTED
    ayes, noes = _count(claims[claim])
    if noes > ayes:
        return Outcome.REJECTED
    if not ayes:
        return Outcome.UNSURE
    strongest = max(map(_strength, rivals), default=0)
    if strongest > ayes:
        return Outcome.OUTVOTED
    return Outcome.DISPUTED if ayes in (noes, strongest) else Outcome.ACCEPTED


def _strength(votes: Sequence[Vote]) -> float:
    """The support of a claim that is still in the running."""
    if ruling := _ruling(votes):
        return float("inf") if ruling.supports else 0
    ayes, noes = _count(votes)
    return ayes if ayes >= noes else 0


def _ruling(votes: Iterable[Vote]) -> Vote | None:
    return next((vote for vote in votes if vote.origin is Origin.RULING), None)


def _count(votes: Sequence[Vote]) -> tuple[int, int]:
    ayes = sum(vote.supports for vote in votes)
    return ayes, sum(vote.verdict is not Verdict.UNSURE for vote in votes) - ayes


def _status(decisions: Sequence[Decision], is_term: bool) -> SourceStatus:
    outcomes = {decision.outcome for decision in decisions}
    if Outcome.DISPUTED in outcomes:
        return SourceStatus.DISPUTED
    if accepted := [each for each in decisions if each.outcome is Outcome.ACCEPTED]:
        return SourceStatus.REJECTED if accepted[0].target_id is None else SourceStatus.ACCEPTED
    if Outcome.UNSURE in outcomes:
        return SourceStatus.UNSURE
    # A concept whose suggestions were wrong may still have a match that someone has to look for.
    return SourceStatus.REJECTED if outcomes and is_term else SourceStatus.OPEN
