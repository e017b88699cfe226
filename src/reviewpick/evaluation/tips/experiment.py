"""The PeRView paper's experiment (its section 4), and the comparisons that it leaves out."""

from functools import partial
from typing import Any

import numpy as np
import polars as pl

from reviewpick.evaluation.findings import Findings, Plot
from reviewpick.evaluation.tips import covering, plots, thresholds
from reviewpick.evaluation.tips.matching import matcher_findings
from reviewpick.evaluation.tips.trials import trials_of
from reviewpick.index.index import Index


def perview_experiment(
    index: Index, readers: pl.DataFrame, *, labelled_pairs: Any = None, seed: int = 0, items: int = 200
) -> Findings:
    """One request for each of up to `items` items, by a reader from `readers` (item_id, user_id) where it has one."""
    if labelled_pairs is None:
        matching = Findings(notes=["The tip matcher was not scored, as no labelled pairs were given."])
    else:
        matching = matcher_findings(index, labelled_pairs, seed)
    trials = trials_of(index, readers, items, np.random.default_rng(seed))
    if not trials:
        return matching._replace(notes=[*matching.notes, "PeRView was left out, as no review bears out a tip."])
    by_threshold = thresholds.threshold_table(trials)
    tables = [
        by_threshold,
        thresholds.example_table(trials),
        covering.method_table(index, trials),
        covering.optimum_table(trials),
    ]
    plot = Plot("perview_thresholds", "PeRView's Figs. 5 to 7", partial(plots.draw_thresholds, by_threshold.frame))
    return Findings([*tables, *matching.tables], [plot], matching.notes)
