"""A spot check: people decide proposed rows in a random order, and so vouch for the others.

The rows, their order and their tiers are fixed when the check is drawn. Each tier's number of wrong
rows is bounded with a share of the risk, so all bounds hold together and at all times. Whatever
follows from them holds too: for any precision, any tier, and whichever rows are left unreviewed.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import NamedTuple

from taxoweave_gateway.review.rules.queue import takes_bulk
from taxoweave_gateway.review.rules.tally import Tally
from taxoweave_gateway.review.rules.verdicts import Outcome
from taxoweave_shared.model.suggestion import Relation, Suggestion, described

RISK = 0.05
"""The chance that any promise of a review is false."""
MOST_SAMPLED = 2_000
_FIRST_SHARE = 0.8
"""Of the risk, for a review's first check. Later ones share the rest, so redrawing is no way in."""
_TIER_SHARES = 0.75, 0.5, 0.25
"""Beside all the rows, these shares of them are tried, the most confident first."""
_SMALLEST_TIER = 60
"""A smaller one would be reviewed whole before it could be vouched for."""
_FIRST_LOOK = 30
"""This many rows come from the whole list, before the sample may keep to a tier."""
_GAP_COST = 4
"""A sample reaches past a row that nobody has looked at once this many more have been."""


class Row(NamedTuple):
    source_id: str
    target_id: str
    relation: Relation
    confidence: float


class Finding(Enum):
    """What has become of a row since it was drawn."""

    RIGHT = auto()
    WRONG = auto()
    DOUBTFUL = auto()
    """People were unsure of it, or disagree."""
    OPEN = auto()
    """A bulk step would accept it."""
    IN_BULK = auto()
    SET_ASIDE = auto()
    """Nobody has judged it, but a bulk step would pass it by."""


_SEEN = frozenset({Finding.RIGHT, Finding.WRONG, Finding.DOUBTFUL})


@dataclass(frozen=True)
class Draw:
    number: int
    """Its place among the review's checks, from 1."""
    rows: Sequence[Row]
    """In the order of the sample."""

    @cached_property
    def tiers(self) -> list[tuple[float, float]]:
        """Each one's least confidence and its risk, the widest first."""
        ranked = sorted((row.confidence for row in self.rows), reverse=True)
        sizes = (int(share * len(ranked)) for share in _TIER_SHARES)
        cuts = {ranked[size - 1] for size in sizes if size >= _SMALLEST_TIER} - {ranked[-1]}
        later = self.number * (self.number - 1)
        risk = RISK * ((1 - _FIRST_SHARE) / later if later else _FIRST_SHARE)
        narrower = [(cut, risk / 2 / len(cuts)) for cut in sorted(cuts)]
        return [(ranked[-1], risk / 2 if cuts else risk), *narrower]


def shuffled(proposals: Iterable[Suggestion], random: Random) -> list[Row]:
    rows = [Row(s.source_id, s.target_id, s.relation, s.confidence) for s in proposals]
    random.shuffle(rows)
    return rows


def finding(row: Row, tally: Tally) -> Finding:
    """A row is right if people accept its pair, under any relation."""
    if row.source_id not in tally.judgements:
        return Finding.OPEN
    decisions = tally[row.source_id].decisions
    reviewed = [each for each in decisions if each.is_reviewed]
    own = {each.outcome for each in reviewed if each.target_id == row.target_id}
    others = {each.outcome for each in reviewed if each.target_id != row.target_id}
    if Outcome.ACCEPTED in own:
        return Finding.RIGHT
    if own & {Outcome.DISPUTED, Outcome.UNSURE}:
        return Finding.DOUBTFUL
    if own or Outcome.ACCEPTED in others:
        return Finding.WRONG
    if others - {Outcome.REJECTED}:
        return Finding.DOUBTFUL
    if takes_bulk(row.source_id, row.target_id, tally):
        return Finding.OPEN
    accepted = (each for each in tally[row.source_id].accepted if not each.is_by_model)
    is_in = any(each.target_id == row.target_id for each in accepted)
    return Finding.IN_BULK if is_in else Finding.SET_ASIDE


@described
@dataclass(frozen=True)
class Tier:
    """The rows of a spot check from one confidence up."""

    confidence: float
    """The least confidence of its rows, as it was when the check was drawn."""
    rows: int
    """How many it has."""
    right: int
    """How many rows of its sample people accepted."""
    wrong: int
    """How many they turned down."""
    undecided: int
    """How many they skipped, doubted or disputed. These count as wrong until they are decided."""
    precision: float | None
    """The share of the sample's decided rows that are right."""
    interval: tuple[float, float]
    """Where the share of right rows in the whole tier lies, at 95% confidence."""
    unreviewed: int
    """How many of its rows are open, or accepted in bulk already."""
    open: int
    """How many of those a bulk step would accept now."""
    promise: float
    """At least this share of the unreviewed rows is right, at 95% confidence."""
    needed: int | None
    """About how many more decisions it takes to promise the precision. Null if out of reach."""


@dataclass(frozen=True)
class Assessment:
    """What a check shows so far, for someone who wants a precision."""

    draw: Draw
    findings: Mapping[Row, Finding]
    precision: float

    @staticmethod
    def of(draw: Draw, tally: Tally, precision: float) -> "Assessment":
        return Assessment(draw, {row: finding(row, tally) for row in draw.rows}, precision)

    @cached_property
    def tiers(self) -> list[Tier]:
        """The widest first."""
        found = [(row.confidence, self.findings[row]) for row in self.draw.rows]
        return [
            _tier(least, [each for own, each in found if own >= least], risk, self.precision)
            for least, risk in self.draw.tiers
        ]

    @property
    def offer(self) -> Tier | None:
        """The widest tier whose unreviewed rows have the precision."""
        return next((each for each in self.tiers if each.needed == 0), None)

    @property
    def aim(self) -> Tier | None:
        """The tier that is likely to spare people the most rows. It may be the offer."""
        if self._is_first_look and not self.offer:
            return self.tiers[0]
        within_reach = (each for each in self.tiers if each.needed is not None)
        return max(within_reach, key=lambda t: t.unreviewed - (t.needed or 0), default=None)

    def offered(self) -> list[Row]:
        offer = self.offer
        rows = (row for row in self.draw.rows if offer and row.confidence >= offer.confidence)
        return [row for row in rows if self.findings[row] is Finding.OPEN]

    def to_decide(self) -> list[Row]:
        """The rest of the sample, in its order. None is left once the best offer is taken."""
        if self.aim and self.aim.needed == self.aim.open == 0:
            return []
        least = (self.aim or self.tiers[0]).confidence
        rows = (row for row in self.draw.rows if row.confidence >= least)
        return [row for row in rows if self.findings[row] not in _SEEN]

    @property
    def _is_first_look(self) -> bool:
        whole = self.tiers[0]
        return whole.right + whole.wrong + whole.undecided < min(_FIRST_LOOK, whole.rows)


def _tier(confidence: float, findings: Sequence[Finding], risk: float, wanted: float) -> Tier:
    # Only here, so that a command which checks nothing does not wait for NumPy to load.
    from taxoweave_gateway.review.rules.bounds import draws_needed, most_wrong

    rows, sample = len(findings), _sample(findings)
    right, wrong = sample.count(Finding.RIGHT), sample.count(Finding.WRONG)
    at_most = most_wrong(rows, [each is not Finding.RIGHT for each in sample], risk)
    # The upper ends promise nothing, but their risk makes up the interval's 5%.
    most_right = most_wrong(rows, [each is not Finding.WRONG for each in sample], risk / 4)
    is_open = findings.count(Finding.OPEN)
    unreviewed = is_open + findings.count(Finding.IN_BULK)
    # Errors found outside the sample are not taken off: whoever chose another target there may not
    # have weighed this one. With more errors than the bound allows, this is the one time in twenty.
    hidden = at_most - wrong if at_most >= wrong else unreviewed
    promise = max(unreviewed - hidden, 0) / unreviewed if unreviewed else 0
    needed: int | None = 0
    if promise < wanted:
        drawn = len(sample)
        more = draws_needed(rows, drawn, drawn - right, wrong, unreviewed, 1 - wanted, risk)
        needed = more if more and drawn + more <= MOST_SAMPLED else None
    return Tier(
        confidence=confidence,
        rows=rows,
        right=right,
        wrong=wrong,
        undecided=len(sample) - right - wrong,
        precision=right / (right + wrong) if right + wrong else None,
        interval=(1 - at_most / rows, most_right / rows),
        unreviewed=unreviewed,
        open=is_open,
        promise=promise,
        needed=needed,
    )


def _sample(findings: Sequence[Finding]) -> Sequence[Finding]:
    """The start of the order that people have worked through. A bound holds for any such start."""
    gains = (1 if each in _SEEN else -_GAP_COST for each in findings[:MOST_SAMPLED])
    totals = list(accumulate(gains, initial=0))
    return findings[: totals.index(max(totals))]
