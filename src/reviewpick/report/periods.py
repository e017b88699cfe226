"""Lay reviews out in time: which are recent, and the periods of a chart."""

import datetime
from typing import NamedTuple

import numpy as np
import polars as pl

from reviewpick.arrays import Array
from reviewpick.index.filters import EPOCH
from reviewpick.report.counts import Counts

DAYS = datetime.date(2100, 1, 1).toordinal() - EPOCH  # a date outside 1970 to 2099 is a placeholder or a slip
_UNITS = {
    "day": ("1d", 1),
    "week": ("1w", 7),
    "month": ("1mo", 30),
    "quarter": ("1q", 91),
    "half-year": ("6mo", 182),
    "year": ("1y", 365),
}
_MOST_PERIODS = 36
_REVIEWS_A_PERIOD = 35
_FEWEST_RECENT = 30
_STRAYS = 0.01  # the share at either end that must not stretch the chart


class Timeline(NamedTuple):
    unit: str
    starts: list[datetime.date]  # every period that has a review, and every one that is charted
    own: Counts
    rest: Counts
    charted: slice


def date_of(day: int) -> datetime.date:
    return datetime.date.fromordinal(int(day) + EPOCH)


def recent_from(days: Array, reviews: Array) -> int:
    """The first day that counts as recent: that of the latest third, or of the last year if it has enough alone.

    `days` are in order, and `reviews` is how many each has.
    """
    later = np.cumsum(reviews[::-1])[::-1]
    third = days[later >= later[0] / 3][-1]
    last_year = days > _span(days, reviews)[1] - 365
    return int(max(third, days[last_year][0]) if reviews[last_year].sum() >= _FEWEST_RECENT else third)


def timeline(own: Counts, rest: Counts) -> Timeline | None:
    """From counts by day. The unit is the finest that leaves enough reviews in each period."""
    days = np.flatnonzero(own.reviews)
    if not len(days):
        return None
    first, last = _span(days, own.reviews[days])
    most = np.clip(own.reviews.sum() / _REVIEWS_A_PERIOD, 8, _MOST_PERIODS)
    unit = next((name for name, (_, length) in _UNITS.items() if (last - first) / length < most), "year")
    period_of = pl.Series(np.arange(DAYS, dtype=np.int32)).cast(pl.Date).dt.truncate(_UNITS[unit][0])
    starts, first_days, number = np.unique(period_of.to_numpy(), return_index=True, return_inverse=True)
    charted = np.arange(number[first], number[last] + 1)
    kept = np.union1d(number[days], charted)
    ends = np.append(first_days[1:], DAYS)

    def by_period(counts: Counts) -> Counts:
        return Counts(np.array([counts[first_days[period] : ends[period]].total().sums for period in kept]))

    at = int(np.searchsorted(kept, charted[0]))
    return Timeline(unit, starts[kept].tolist(), by_period(own), by_period(rest), slice(at, at + len(charted)))


def period_name(start: datetime.date, unit: str) -> str:
    parts = {"year": "", "half-year": f"H{(start.month + 5) // 6} ", "quarter": f"Q{(start.month + 2) // 3} "}
    return (parts | {"month": f"{start:%b} "}).get(unit, f"{start.day} {start:%b} ") + str(start.year)


def _span(days: Array, reviews: Array) -> tuple[int, int]:
    """The first and last days, less a few early reviews and any that stray far beyond the rest."""
    share = np.cumsum(reviews) / reviews.sum()
    first, nearly_last = days[np.searchsorted(share, [_STRAYS, 1 - _STRAYS])]
    return int(first), int(days[days <= nearly_last + (nearly_last - first) / 2][-1])
