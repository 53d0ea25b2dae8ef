"""How many wrong rows a list can hold, given a sample that was drawn without replacement.

For each count that the list might hold, the sample's likelihood under smaller counts is divided by
its likelihood under that one. At the true count this ratio is a supermartingale that starts at 1,
so by Ville's inequality it ever reaches `1 / risk` with a probability of at most `risk`. The bound
therefore holds at all sample sizes together, however often one looks and whenever one stops.
It is a one-sided form of the confidence sequence of Waudby-Smith and Ramdas (2020).
"""

from collections.abc import Sequence
from functools import lru_cache
from math import log, sqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

# The smaller counts, as shares of the one under test, and their weights. Any choice is valid. This
# one is quickest for lists that have up to half of the wrong rows that the user would bear.
_SHARES = np.array([0, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95])
_WEIGHTS = np.array([0.2, 0.2, 0.2, 0.17, 0.13, 0.06, 0.04])
_PRIOR_ROWS = 20
"""A forecast starts from this many imagined rows, with a third of the errors that are allowed."""
_BAD_LUCK = np.linspace(0, 1.5, 7)
"""Before it gives up, it tries rates this many standard errors below the one that it has seen."""


def most_wrong(rows: int, sample: Sequence[bool], risk: float) -> int:
    """Return an upper bound on the number of wrong rows, those of the sample included.

    Args:
        rows: How many the list has.
        sample: For each row in the order of drawing, whether it is wrong. To call a row wrong
            that is not can only raise the bound.
        risk: The chance that the bound is too low at any time.
    """
    bound, wrong = rows, 0
    for drawn, is_wrong in enumerate(sample, 1):
        wrong += is_wrong
        # Each right row lowers the bound, so only the last of a streak needs to be tried.
        if not is_wrong and (drawn == len(sample) or sample[drawn]):
            bound = min(bound, _largest_plausible(rows, drawn, wrong, risk))
    return bound


def draws_needed(
    rows: int, drawn: int, wrong: int, found: int, left: int, allowed: float, risk: float
) -> int | None:
    """Return how many more draws should show the rows left to be good enough, or None if none do.

    It is a forecast from the rate of errors so far. It steers a sample, and no promise rests on it.

    Args:
        rows: How many the list has.
        drawn: The size of the sample.
        wrong: How many of the sample count as wrong.
        found: How many of those are known to be.
        left: How many nobody has looked at.
        allowed: The share of those that may be wrong.
        risk: As for `most_wrong`.
    """
    if (most := min(left - 1, rows - drawn)) < 1:
        return None
    seen = drawn + _PRIOR_ROWS
    rate = (wrong + _PRIOR_ROWS * allowed / 3) / seen
    rates = (rate - _BAD_LUCK * sqrt(rate * (1 - rate) / seen)).clip(0)
    draws = np.unique(np.geomspace(1, most, 60).astype(int))
    more, errors = np.tile(draws, len(rates)), np.outer(rates, draws).round().astype(int).ravel()
    too_many = found + errors + (allowed * (left - more)).astype(int) + 1
    enough = rules_out(rows, too_many.clip(max=rows), drawn + more, wrong + errors, risk)
    return int(more[enough][0]) if enough.any() else None


def rules_out(
    rows: int, count: ArrayLike, drawn: ArrayLike, wrong: ArrayLike, risk: float
) -> NDArray[np.bool_]:
    """Return whether so few `wrong` rows among those `drawn` show `count` to be too high."""
    count, drawn, wrong = np.broadcast_arrays(*map(np.atleast_1d, (count, drawn, wrong)))
    smaller = (_SHARES[:, None] * count).astype(int)
    alternatives = np.log(_WEIGHTS)[:, None] + _log_likelihood(rows, smaller, drawn, wrong)
    own = _log_likelihood(rows, count, drawn, wrong)
    is_unlikely = np.logaddexp.reduce(alternatives) + log(risk) >= own
    return np.asarray(is_unlikely & (count >= wrong))


@lru_cache(maxsize=1 << 16)
def _largest_plausible(rows: int, drawn: int, wrong: int, risk: float) -> int:
    counts = np.arange(wrong, rows - (drawn - wrong) + 1)
    return int(counts[~rules_out(rows, counts, drawn, wrong, risk)].max(initial=wrong))


def _log_likelihood(
    rows: int, count: NDArray[np.int_], drawn: NDArray[np.int_], wrong: NDArray[np.int_]
) -> NDArray[np.float64]:
    """Of one sequence of draws, without the factor that all counts share."""
    factorial = _log_factorials(rows)
    wrong_left, right_left = count - wrong, rows - count - (drawn - wrong)
    value = factorial[count] + factorial[rows - count]
    value = value - factorial[wrong_left.clip(0)] - factorial[right_left.clip(0)]
    return np.where((wrong_left >= 0) & (right_left >= 0), value, -np.inf)


@lru_cache(maxsize=16)
def _log_factorials(rows: int) -> NDArray[np.float64]:
    return np.concatenate([[0], np.log(np.arange(1, rows + 1)).cumsum()])
