"""How the mentions of a term change over time."""

from collections.abc import Callable, Mapping
from datetime import date, timedelta

import numpy as np
from numpy.typing import NDArray

from taxoweave_shared.model.suggestion import Period, Trend

_STRAYS = 0.01
"""The share of the documents at either end that may lie off the chart."""
_SURENESS = 1.96


class Calendar:
    """A corpus's periods, from the number of its documents on each day (an ordinal)."""

    def __init__(self, documents: Mapping[int, int]) -> None:
        self.days = np.array(sorted(day for day in documents if day), dtype=np.intp)
        self._documents = np.array([documents[day] for day in self.days.tolist()])
        if len(self.days) < 2:
            return
        passed = np.cumsum(self._documents) / self._documents.sum()
        self._early = np.arange(len(passed)) <= np.abs(passed[:-1] - 0.5).argmin()
        first, last = self.days[np.searchsorted(passed, [_STRAYS, 1 - _STRAYS])]
        start_of = _period_for(last - first)
        starts = np.array([start_of(date.fromordinal(day)) for day in self.days.tolist()])
        self._starts, self._period = np.unique(starts, return_inverse=True)
        self._charted = np.unique(self._period[(self.days >= first) & (self.days <= last)])
        self._totals = np.bincount(self._period, self._documents)

    def trend(self, mentions: NDArray[np.integer]) -> Trend | None:
        """`mentions` has, for each of `days`, the documents that mention a term."""
        if len(self.days) < 2:
            return None
        counts = np.bincount(self._period, mentions)
        periods = tuple(
            Period(self._starts[at].isoformat(), int(counts[at]), round(share, 6))
            for at, share in zip(
                self._charted, (counts / self._totals)[self._charted].tolist(), strict=True
            )
        )
        early, late = (mentions[half].sum() + 0.5 for half in (self._early, ~self._early))
        sizes = self._documents[~self._early].sum() / self._documents[self._early].sum()
        change = np.log(late / early / sizes)
        sure = np.sign(change) * max(abs(change) - _SURENESS * np.sqrt(1 / early + 1 / late), 0)
        return Trend(
            periods, round(float(np.exp(change)), 3), round(float(sure / np.log(2)), 3) + 0
        )


def _period_for(days: int) -> Callable[[date], date]:
    """The start of a date's day, week, month or year: whichever gives a readable chart."""
    if days <= 31:
        return lambda day: day
    if days <= 180:
        return lambda day: day - timedelta(days=day.weekday())
    if days <= 4 * 365:
        return lambda day: day.replace(day=1)
    return lambda day: day.replace(month=1, day=1)
