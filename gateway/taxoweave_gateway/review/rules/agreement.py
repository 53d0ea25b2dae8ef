"""How far reviewers agree with each other."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from taxoweave_gateway.review.rules.verdicts import Judgement
from taxoweave_gateway.review.rules.votes import Origin, Verdict, Vote


@dataclass(frozen=True)
class Agreement:
    pairs: int
    """The pairs that two or more reviewers accepted or rejected."""
    same_verdict: float | None
    """How often two reviewers of such a pair say the same."""
    alpha: float | None
    """Krippendorff's: 1 is full agreement, 0 is chance. Null if all the verdicts are alike."""
    sources: int
    """The sources for which two or more reviewers chose a target, or none."""
    same_choice: float | None
    """How often two reviewers of such a source choose the same targets."""


def agreement(judgements: Iterable[Judgement]) -> Agreement:
    verdicts: list[Sequence[object]] = []
    choices: list[Sequence[object]] = []
    for judgement in judgements:
        chosen: dict[str, set[str | None]] = {}
        for decision in judgement.decisions:
            votes = list(filter(_is_own_opinion, decision.votes))
            if decision.target_id is not None and len(votes) > 1:
                verdicts.append([vote.verdict for vote in votes])
            for vote in votes:
                if vote.supports:
                    chosen.setdefault(vote.reviewer, set()).add(vote.target_id)
        if len(chosen) > 1:
            choices.append(list(map(frozenset, chosen.values())))
    return Agreement(
        pairs=len(verdicts),
        same_verdict=fmean(map(_alike, verdicts)) if verdicts else None,
        alpha=alpha(verdicts),
        sources=len(choices),
        same_choice=fmean(map(_alike, choices)) if choices else None,
    )


def alpha(units: Sequence[Sequence[object]]) -> float | None:
    """Krippendorff's alpha for nominal values, two or more to a unit."""
    values = [value for unit in units for value in unit]
    if len(set(values)) < 2:
        return None
    observed = sum(len(unit) * (1 - _alike(unit)) for unit in units) / len(values)
    return 1 - observed / (1 - _alike(values))


def _alike(values: Sequence[object]) -> float:
    """The chance that two of the values, drawn without replacement, are equal."""
    same = sum(count * (count - 1) for count in Counter(values).values())
    return same / (len(values) * (len(values) - 1))


def _is_own_opinion(vote: Vote) -> bool:
    return vote.origin in (Origin.MANUAL, Origin.SHEET) and vote.verdict is not Verdict.UNSURE
