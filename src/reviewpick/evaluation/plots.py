"""Draw the PTRS paper's figures from their tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from reviewpick.arrays import Array

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PANELS = {
    "qua": "Qua (Eq. 8)",
    "cov": "Cov, per review (Eq. 9)",
    "cov_union": "Cov, of the whole set",
    "words": "Words to read (fewer is better)",
    "pmat_cosine": "Pmat, cosine (Eq. 10)",
    "pmat_pearson": "Pmat, Pearson",
    "pmat_spearman": "Pmat, Spearman",
    "star_gap": "Star gap (less is better)",
}
# Okabe and Ito's colours, which the colour-blind can tell apart.
_COLOURS = ("#999999", "#E69F00", "#D55E00", "#56B4E9", "#0072B2", "#009E73", "#CC79A7", "#F0E442", "#000000")


def draw_comparison(table: pl.DataFrame, figure: Figure) -> None:
    figure.set_size_inches(13, 6.5)
    methods = table.partition_by("method", maintain_order=True)
    sizes, width = methods[0]["k"], 0.84 / len(methods)
    for axes, (measure, title) in zip(figure.subplots(2, 4).flat, _PANELS.items(), strict=True):
        for number, own in enumerate(methods):
            places = np.arange(len(sizes)) + (number - (len(methods) - 1) / 2) * width
            look = {"color": _COLOURS[number % len(_COLOURS)], "error_kw": {"linewidth": 0.7}}
            axes.bar(places, _numbers(own, measure), width, yerr=_numbers(own, f"{measure}_ci"), **look)
        axes.set_xticks(range(len(sizes)), [f"k = {k}" for k in sizes])
        axes.set_title(title, fontsize=11)
        axes.spines[["top", "right"]].set_visible(False)
    bars = [group[0] for group in figure.axes[0].containers if hasattr(group, "patches")]
    names = [own["method"][0] for own in methods]
    figure.legend(bars, names, loc="outside lower center", ncols=min(len(names), 8), frameon=False)


def draw_sweep(table: pl.DataFrame, figure: Figure) -> None:
    figure.set_size_inches(6.5, 4)
    axes = figure.subplots()
    for colour, own in zip(_COLOURS[2:], table.partition_by("k", maintain_order=True), strict=False):
        deltas, pmat, margin = (_numbers(own, column) for column in ("delta", "pmat", "pmat_ci"))
        axes.plot(deltas, pmat, marker="o", color=colour, label=f"k = {own['k'][0]}")
        axes.fill_between(deltas, pmat - margin, pmat + margin, color=colour, alpha=0.12, linewidth=0)
    axes.set(xscale="log", xlabel="δ", ylabel="Pmat, mean of three correlations")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)


def _numbers(table: pl.DataFrame, column: str) -> Array:
    return table[column].cast(pl.Float64).to_numpy()
