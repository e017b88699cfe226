"""What an experiment hands back: tables, plots and notes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import polars as pl

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Table(NamedTuple):
    """A column `x_ci` is the half-width of the 95% confidence interval of the column `x`."""

    name: str  # its key in `Evaluation.tables`, and the stem of its file
    title: str
    caption: str
    frame: pl.DataFrame


class Plot(NamedTuple):
    name: str
    title: str
    draw: Callable[[Figure], None]  # onto an empty figure, and only if matplotlib is installed


class Findings(NamedTuple):
    tables: Sequence[Table] = ()
    plots: Sequence[Plot] = ()
    notes: Sequence[str] = ()  # what was left out, and why
