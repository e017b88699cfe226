"""How much of the tips each method covers, and how near the greedy cover comes to the best one."""

import numpy as np
import polars as pl

from reviewpick.errors import RequestError
from reviewpick.evaluation.findings import Table
from reviewpick.evaluation.intervals import estimate
from reviewpick.evaluation.tips.trials import K, Trial
from reviewpick.index.index import Index
from reviewpick.selection.efficient_cover import ALPHA, coverage, efficient_cover
from reviewpick.selection.exact_cover import exact_cover

METHODS = ("qtrs", "ptrs", "personal", "effmaxcover", "perview")
EXACT_ITEMS = 50
_MEASURES = ("coverage", "personal_coverage", "efficiency", "words", "picks")


def method_table(index: Index, trials: list[Trial]) -> Table:
    rows = []
    for method in METHODS:
        measured = dict(zip(_MEASURES, np.transpose([_measure(index, one, method) for one in trials]), strict=True))
        row: dict[str, object] = {"method": method}
        for name, values in measured.items():
            row |= estimate(name, values)
        rows.append(
            row | {"coverage_per_100_words": 100 * measured["coverage"].sum() / max(measured["words"].sum(), 1)}
        )
    caption = (
        f"Means over {len(trials)} items, k = {K}. coverage is of all the tips (Eq. 12), personal_coverage of the tip "
        "subset as weighted for the reader, and efficiency the share of sentences that bear out a tip (Eq. 15). "
        "All rest on the matcher, which effmaxcover and perview also choose by, so the table favours those two."
    )
    return Table("perview_methods", "Tips covered, by method", caption, pl.DataFrame(rows))


def _measure(index: Index, trial: Trial, method: str) -> tuple[float, ...]:
    selection = index.select(trial.item_id, trial.user_id, k=K, method=method)
    picks = [trial.review_ids.index(pick.review_id) for pick in selection.picks]
    personal = coverage(trial.covers[:, trial.subset], picks, trial.weights)
    efficiency = trial.efficiency[picks].mean() if picks else np.nan
    return coverage(trial.covers, picks), personal, efficiency, trial.words[picks].sum(), len(picks)


def optimum_table(trials: list[Trial]) -> Table:
    rows = []
    for alpha in (0.0, ALPHA):
        pairs: list[tuple[float, float]] = []
        for trial in trials:
            if len(pairs) < EXACT_ITEMS and (best := _best_coverage(trial, alpha)):
                pairs.append(
                    (coverage(trial.covers, efficient_cover(trial.covers, trial.efficiency, K, alpha, 0)), best)
                )
        greedy, exact = np.reshape(pairs, (-1, 2)).T
        rows.append(
            {"alpha": alpha, "items": len(pairs)}
            | estimate("greedy", greedy)
            | estimate("exact", exact)
            | estimate("ratio", greedy / exact)
            | {"worst_ratio": min(greedy / exact, default=None)}
        )
    caption = (
        f"Coverage of all the tips by at most {K} reviews, greedily with beta = 0 and by the integer program of "
        "Eq. 21 to 25, on items that are small enough for it. With alpha = 0 the ratio is at least 1 - 1/e (Eq. 26)."
    )
    return Table("perview_optimum", "Greedy against the optimum", caption, pl.DataFrame(rows))


def _best_coverage(trial: Trial, alpha: float) -> float | None:
    try:
        return coverage(trial.covers, exact_cover(trial.covers, trial.efficiency, K, alpha))
    except RequestError:  # too large
        return None
