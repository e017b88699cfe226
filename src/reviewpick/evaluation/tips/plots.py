"""Draw the PeRView paper's figures from their table."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PANELS = {
    "reviews_kept": "Reviews kept (Fig. 5)",
    "share_kept": "Share of reviews kept (Fig. 6)",
    "mean_score": "Mean personal score (Fig. 7)",
    "set_size": "Size of the set (Fig. 7)",
}


def draw_thresholds(table: pl.DataFrame, figure: Figure) -> None:
    figure.set_size_inches(13, 3.4)
    labels = [f"{threshold:.0%}" for threshold in table["threshold"]]
    for axes, (measure, title) in zip(figure.subplots(1, len(_PANELS)), _PANELS.items(), strict=True):
        means, margins = table.select(measure, f"{measure}_ci").cast(pl.Float64).to_numpy().T
        axes.bar(labels, means, yerr=margins, color="#0072B2", error_kw={"linewidth": 0.7})
        axes.set_title(title, fontsize=11)
        axes.set_xlabel("Threshold")
        axes.spines[["top", "right"]].set_visible(False)
