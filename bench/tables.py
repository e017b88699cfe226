"""What the parts find, and its Markdown."""

import os
import platform
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from bench.measuring import ROUNDS, K, Setup

INTERFACES = ("Python", "command line", "HTTP")


class Comparison(NamedTuple):
    what: str
    ours: float
    beside: str
    theirs: float | None  # None: not installed
    at_most: float | None = None  # times theirs
    faster: float | None = None  # at least this many times
    peak: int | None = None
    peak_under: int | None = None

    @property
    def holds(self) -> bool | None:
        limit = self.at_most or (self.faster and 1 / self.faster)
        if not limit or self.theirs is None:
            return None
        return self.ours <= limit * self.theirs and (self.peak or 0) < (self.peak_under or float("inf"))


class Timing(NamedTuple):
    feature: str
    interface: str
    seconds: float
    peak: int | None = None


Result: TypeAlias = Comparison | Timing | str  # a string is a note on method


def markdown(setup: Setup, results: Sequence[Result]) -> str:
    machine = f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}"
    blocks = [f"{setup.description} {machine}. k = {K}. Short timings are the best of {ROUNDS} rounds."]
    if comparisons := [result for result in results if isinstance(result, Comparison)]:
        head = ["what", "time", "peak memory", "beside", "its time", "ratio", "target", "holds"]
        blocks.append(_table(head, map(_compared, comparisons)))
    if timings := [result for result in results if isinstance(result, Timing)]:
        cells = {
            timing[:2]: duration(timing.seconds) + (f", {size(timing.peak)}" if timing.peak else "")
            for timing in timings
        }
        features = dict.fromkeys(timing.feature for timing in timings)
        rows = ([feature, *(cells.get((feature, way), "") for way in INTERFACES)] for feature in features)
        blocks.append(_table(["feature", *INTERFACES], rows))
    blocks.append("\n".join(f"- {note}" for note in dict.fromkeys(results) if isinstance(note, str)))
    return "\n\n".join(filter(None, blocks))


def duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{_figure(seconds * scale)} {unit}"


def size(count: float) -> str:
    return f"{count / 1e9:.2f} GB" if count >= 1e9 else f"{_figure(count / 1e6)} MB"


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _compared(row: Comparison) -> list[str]:
    target = f"at most {row.at_most:g}×" if row.at_most else f"{row.faster:g}× faster" if row.faster else ""
    target += f", under {row.peak_under / 1e9:g} GB" if row.peak_under else ""
    theirs, ratio = "not run", ""
    if row.theirs is not None:
        theirs, as_speed = duration(row.theirs), row.faster or (not row.at_most and row.ours < row.theirs)
        ratio = f"{_figure(row.theirs / row.ours)}× faster" if as_speed else f"{_figure(row.ours / row.theirs)}×"
    verdict = {True: "yes", False: "**no**", None: ""}[row.holds]
    return [
        row.what,
        duration(row.ours),
        size(row.peak) if row.peak else "",
        row.beside,
        theirs,
        ratio,
        target,
        verdict,
    ]


def _table(head: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])
