"""What PRSA's threshold keeps and how the chosen sets score: PeRView's Figs. 5 to 7 and Table 1."""

import numpy as np
import polars as pl

from reviewpick.evaluation.findings import Table
from reviewpick.evaluation.intervals import estimate
from reviewpick.evaluation.tips.trials import K, Trial
from reviewpick.selection.perview import THRESHOLDS, max_per_coverage

EXAMPLE_REVIEWS = 18  # as in the paper's example
EXAMPLE_THRESHOLD = 0.9


def threshold_table(trials: list[Trial]) -> Table:
    rows, winners = [], np.array([max_per_coverage(trial.sets).threshold for trial in trials])
    for threshold, sets in zip(THRESHOLDS, zip(*(trial.sets for trial in trials), strict=True), strict=True):
        kept = np.array([one.kept for one in sets])
        rows.append(
            {"threshold": threshold}
            | estimate("reviews_kept", kept)
            | estimate("share_kept", kept / [len(trial.scores) for trial in trials])
            | estimate("set_size", [len(one.picks) for one in sets])
            | estimate("mean_score", [one.gain if one.picks else np.nan for one in sets])
            | estimate("coverage", [one.coverage for one in sets])
            | {"share_won": float(np.mean(winners == threshold))}
        )
    caption = (
        f"Means over {len(trials)} items, k = {K}. reviews_kept is Fig. 5. share_kept is what Fig. 6 calls accuracy, "
        "and measures no quality. set_size and mean_score (Eq. 27) are Fig. 7. coverage is of the tip subset's weight, "
        "and share_won is how often MaxPerCoverage takes this threshold's set."
    )
    return Table("perview_thresholds", "PeRView by threshold", caption, pl.DataFrame(rows))


def example_table(trials: list[Trial]) -> Table:
    trial = min(trials, key=lambda one: abs(len(one.scores) - EXAMPLE_REVIEWS))
    picks = max_per_coverage(trial.sets).picks
    others = [row for row in np.argsort(-trial.scores, kind="stable").tolist() if row not in picks]
    spread = np.linspace(0, len(others) - 1, min(len(others), EXAMPLE_REVIEWS - len(picks)), dtype=int)
    rows = sorted([*picks, *(others[at] for at in spread)])
    frame = pl.DataFrame(
        {
            "review_id": [trial.review_ids[row] for row in rows],
            "words": trial.words[rows],
            "personal_score": trial.scores[rows],
            "kept": trial.scores[rows] >= EXAMPLE_THRESHOLD,
            "picked": [row in picks for row in rows],
        }
    )
    caption = (
        f"Table 1, for {len(rows)} of the {len(trial.scores)} reviews of the item {trial.item_id}: the picks, and "
        f"others from across the range of scores. kept is at a threshold of {EXAMPLE_THRESHOLD:.0%}, and picked is "
        "over all thresholds."
    )
    return Table("perview_example", "PeRView's scores for one item", caption, frame)
