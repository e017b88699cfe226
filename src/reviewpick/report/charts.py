"""The geometry of the charts over time. The template draws them."""

from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array
from reviewpick.report.periods import Timeline, period_name

_FEWEST_FOR_A_POINT = 3  # reviews; a mean of fewer is noise
_MOST_LABELS = 7


class Line(NamedTuple):
    """In percent of the plot's width, and of its height from the top."""

    path: str
    points: list[tuple[float, float, float, str]]  # x, y, the value and the period


class Chart(NamedTuple):
    lines: list[Line]
    ticks: list[tuple[float, float]]  # y and the value


class Axis:
    """The charted periods, side by side."""

    def __init__(self, timeline: Timeline) -> None:
        self.unit = timeline.unit
        self.own, self.rest = timeline.own[timeline.charted], timeline.rest[timeline.charted]
        self.names = [period_name(start, timeline.unit) for start in timeline.starts[timeline.charted]]
        self.step = 100 / len(self.names)
        self.places = (self.step * (np.arange(len(self.names)) + 0.5)).round(2).tolist()

    def labels(self) -> list[tuple[float, str]]:
        """Counted back from the latest period, which always has one."""
        return list(zip(self.places, self.names, strict=True))[:: -int(np.ceil(len(self.names) / _MOST_LABELS))]

    def volumes(self) -> list[tuple[float, float, int, str]]:
        """For each period's bar: x, its height, the reviews and the period."""
        heights = (100 * self.own.reviews / self.own.reviews.max()).round(1).tolist()
        return list(zip(self.places, heights, self.own.reviews.astype(int).tolist(), self.names, strict=True))

    def stars(self) -> Chart | None:
        """The mean stars, and then those of the other items."""
        series = [np.where(c.rated >= _FEWEST_FOR_A_POINT, c.stars, np.nan) for c in (self.own, self.rest)]
        if np.count_nonzero(~np.isnan(series[0])) < 2:
            return None
        low, high = np.floor(np.nanmin(series) * 2) / 2, np.ceil(np.nanmax(series) * 2) / 2
        low = max(min(low, high - 1), 1)  # at least one star from top to bottom, so that a wobble looks like one
        high = max(high, low + 1)
        return self._chart(series, np.arange(low, high + 0.01, 0.5))

    def opinions(self, aspect: int) -> Chart | None:
        """The shares of reviews that complain about the aspect, and that praise it."""
        enough = self.own.reviews >= _FEWEST_FOR_A_POINT
        series = [np.where(enough, s[:, aspect], np.nan) for s in (self.own.complaint_share, self.own.praise_share)]
        if np.count_nonzero(enough) < 3:
            return None
        return self._chart(series, np.array([0, max(np.ceil(np.nanmax(series) * 20) / 20, 0.05)]))

    def _chart(self, series: list[Array], ticks: Array) -> Chart:
        def from_top(values: Array) -> list[float]:
            heights: list[float] = (100 * (ticks[-1] - values) / (ticks[-1] - ticks[0])).round(1).tolist()
            return heights

        lines = []
        for values in series:
            every = zip(self.places, from_top(values), values.tolist(), self.names, strict=True)
            points = [point for point in every if not np.isnan(point[2])]
            lines.append(Line(" ".join(f"{x:g},{y:g}" for x, y, *_ in points), points))
        return Chart(lines, list(zip(from_top(ticks), ticks.tolist(), strict=True)))
