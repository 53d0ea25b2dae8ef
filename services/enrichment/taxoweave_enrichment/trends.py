"""How the mentions of a term change over time."""

from collections.abc import Callable, Mapping
from datetime import date, timedelta

import numpy as np
from numpy.typing import NDArray

from taxoweave_shared.model.suggestion import Period, Trend

_OUTLIERS = 0.01
"""The share of the documents at either end that may lie off the chart."""
_Z_95 = 1.96


class Calendar:
    """A corpus's periods, from the number of its documents on each day (an ordinal)."""

    def __init__(self, documents: Mapping[int, int]) -> None:
        self.days = np.array(sorted(day for day in documents if day), dtype=np.intp)
        self._documents = np.array([documents[day] for day in self.days.tolist()])
        if len(self.days) < 2:
            return
        passed = np.cumsum(self._documents) / self._documents.sum()
        self._early = np.arange(len(passed)) <= np.abs(passed[:-1] - 0.5).argmin()
        first, last = self.days[np.searchsorted(passed, [_OUTLIERS, 1 - _OUTLIERS])]
        start_of = _period_for(last - first)
        starts = np.array([start_of(date.fromordinal(day)) for day in self.days.tolist()])
        self._starts, self._period = np.unique(starts, return_inverse=True)
        self._charted = np.unique(self._period[(self.days >= first) & (self.days <= last)])
        self._totals = np.bincount(self._period, self._documents)

    def trend(self, mentions: NDArray[np.integer]) -> Trend | None:
        """Return a term's trend, from how many documents mention it on each of `days`.

        Growth is the rate ratio of the later half of the documents to the earlier, with half a
        mention added to each. Emergence is the log2 of its Wald interval's bound nearest to 1.

        >>> trend = Calendar({739_000: 1000, 739_001: 1000}).trend(np.array([50, 200]))
        >>> trend.growth, trend.emergence
        (3.97, 1.544)
        """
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
        log_ratio = np.log(late / early / sizes)
        margin = _Z_95 * np.sqrt(1 / early + 1 / late)
        bound = np.sign(log_ratio) * max(abs(log_ratio) - margin, 0)
        return Trend(
            periods, round(float(np.exp(log_ratio)), 3), round(float(bound / np.log(2)), 3) + 0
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
