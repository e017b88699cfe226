"""PTRS Figs. 2 and 3: the methods' sets compared, and the sweep of delta."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import polars as pl

from reviewpick.evaluation import plots
from reviewpick.evaluation.cases import Trial
from reviewpick.evaluation.findings import Findings, Plot, Table
from reviewpick.evaluation.sets import SIZES, K, Sets, built_in_sets, matches, measure

DELTAS = (1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1.0)
_BESIDE_THE_PAPER = ("qua", "cov", "cov_union", "pmat_cosine", "pmat_pearson", "pmat_spearman", "words", "star_gap")
_FAIRNESS = ("picks", "needs_covered", "star_bias", "critical_pick", "vote_percentile")


def comparison(trial: Trial, sets: Mapping[tuple[int, str], Sets]) -> Findings:
    """`sets` is by k and method."""
    compared, fairness = [], []
    for (k, method), chosen in sets.items():
        found = measure(trial, chosen)
        compared.append({"k": k, "method": method} | trial.estimates({name: found[name] for name in _BESIDE_THE_PAPER}))
        if k == K:
            fairness.append({"method": method} | trial.estimates({name: found[name] for name in _FAIRNESS}))
    frame, title = pl.DataFrame(compared), "Sets of reviews compared (PTRS Fig. 2)"
    caption = (
        "`qua` is Eq. 8, `cov` Eq. 9 (a mean over the picks) and `pmat` Eq. 10. `cov_union` is the share of aspects "
        "that any pick mentions, `words` the words in all the picks, and `star_gap` how far their mean stars lie from "
        "the item's. A tip method may pick fewer than k, and an empty set scores 0."
    )
    fairness_caption = (
        "`needs_covered` is the share of the reader's importance on aspects that a pick mentions. `star_bias` is the "
        "picks' mean stars less the item's. `critical_pick` is the share of sets with a review of 2 stars or fewer, "
        "on items where one review in five is such. `vote_percentile` is 0.5 for picks made at random."
    )
    tables = [
        Table("ptrs_selection", title, caption, frame),
        Table("ptrs_fairness", f"Coverage and fairness at k = {K}", fairness_caption, pl.DataFrame(fairness)),
    ]
    notes = []
    if not any(item.reviews.votes.any() for item in trial.items):
        notes.append("No tested item has helpful votes, so q is 1 for every review, and qtrs takes the first.")
    return Findings(tables, [Plot("ptrs_selection", title, partial(plots.draw_comparison, frame))], notes)


def delta_sweep(trial: Trial) -> Findings:
    rows = []
    for delta in DELTAS:
        sets = built_in_sets(trial, "ptrs", K, delta)
        for k in SIZES:  # Algorithm 2 is greedy, so a smaller set is the start of a larger
            found = matches(trial, [picks[:k] for picks in sets])
            rows.append({"k": k, "delta": delta} | trial.estimates({"pmat": np.mean(list(found.values()), axis=0)}))
    frame, title = pl.DataFrame(rows).sort("k", "delta"), "The effect of δ on ptrs (PTRS Fig. 3)"
    caption = "`pmat` is the mean of Pmat by cosine, Pearson and Spearman."
    return Findings(
        [Table("ptrs_delta", title, caption, frame)], [Plot("ptrs_delta", title, partial(plots.draw_sweep, frame))]
    )
