"""How the GASC measures follow the experts' ratings of fit."""

from dataclasses import dataclass
from statistics import fmean

from taxoweave_gateway.review.rules.tally import Tally
from taxoweave_gateway.review.rules.worklist import Worklist

MEASURES = ("generality", "adequacy", "specificity", "comparability")


@dataclass(frozen=True)
class Correlation:
    measure: str
    """One of the four GASC measures."""
    pairs: int
    """How many rated places have the measure."""
    spearman: float | None
    """Null with fewer than three pairs, or if either side does not vary."""
    p_value: float | None
    """The two-sided p-value of `spearman`."""


def correlations(worklist: Worklist, tally: Tally) -> list[Correlation]:
    """Over the offered places that were rated, each with the mean of its ratings."""
    rated: dict[str, list[tuple[float, float]]] = {measure: [] for measure in MEASURES}
    for term in filter(None, (case.term for case in worklist.cases.values())):
        votes = sorted(tally[term.term].votes, key=lambda vote: vote.id)
        for place in term.places:
            fits = {v.reviewer: v.fit for v in votes if v.fit and v.target_id == place.target_id}
            values = term.generality, place.adequacy, place.specificity, place.comparability
            for measure, value in zip(MEASURES, values, strict=True):
                if fits and value is not None:
                    rated[measure].append((value, fmean(fits.values())))
    return [_correlation(measure, pairs) for measure, pairs in rated.items() if pairs]


def _correlation(measure: str, pairs: list[tuple[float, float]]) -> Correlation:
    values, fits = zip(*pairs, strict=True)
    if len(pairs) < 3 or len(set(values)) == 1 or len(set(fits)) == 1:
        return Correlation(measure, len(pairs), None, None)
    from scipy.stats import spearmanr

    return Correlation(measure, len(pairs), *map(float, spearmanr(values, fits)))
