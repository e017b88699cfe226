"""Each method's set of picks for every case, and its measures."""

from collections.abc import Iterable
from numbers import Integral
from typing import TypeAlias

import numpy as np

from reviewpick.arrays import Array
from reviewpick.errors import RequestError
from reviewpick.evaluation import measures
from reviewpick.evaluation.cases import Selector, Trial
from reviewpick.index.items import Item

Sets: TypeAlias = list[Array]  # for each case, rows of its item

METHODS = ("qtrs", "ctrs", "ptrs", "effmaxcover", "perview", "personal")
SIZES = (1, 2, 5)
K = max(SIZES)


def built_in_sets(trial: Trial, method: str, k: int, delta: float | None = None) -> Sets:
    pairs = trial.withheld.select("item_id", "user_id")
    picks: dict[tuple[str, str | None], list[str]] = {}
    answers = trial.index.select_many(pairs.unique(maintain_order=True), k, method=method, delta=delta)
    for item_id, user_id, review_id in answers.select("item_id", "user_id", "review_id").iter_rows():
        picks.setdefault((item_id, user_id), []).append(review_id)
    return [rows_of(item, picks.get(pair, ())) for item, pair in zip(trial.items, pairs.iter_rows(), strict=True)]


def own_sets(trial: Trial, name: str, selector: Selector, k: int) -> Sets:
    sets = []
    for case, item in zip(trial.cases, trial.items, strict=True):
        given = selector(case, k)
        picks = list(given) if isinstance(given, Iterable) else [None]
        rows = [item.row_of.get(pick) if isinstance(pick, str) else pick for pick in picks]
        real = all(isinstance(row, Integral) and 0 <= int(row) < item.row.reviews for row in rows)
        if not real or len(rows) > k or len(set(rows)) < len(rows):
            raise RequestError(
                f"The selector {name!r} gave no valid set for {case.item_id!r} at k = {k}. "
                "Return at most k different rows of case.reviews, as row numbers or review ids."
            )
        sets.append(np.array(rows, np.int64))
    return sets


def rows_of(item: Item, review_ids: Iterable[str]) -> Array:
    return np.array([item.row_of[review_id] for review_id in review_ids], np.int64)


def matches(trial: Trial, sets: Sets) -> dict[str, Array]:
    """Each case's Pmat, by each correlation."""
    picked = np.full((len(sets), K, trial.truths.shape[1]), np.nan)
    for places, item, picks in zip(picked, trial.items, sets, strict=True):
        places[: len(picks)] = item.reviews.importance[picks]
    return measures.pmat(picked, trial.truths)


def measure(trial: Trial, sets: Sets) -> dict[str, Array]:
    """Every measure of a set, with a value for each case."""
    rows = []
    for item, picks, truth in zip(trial.items, sets, trial.truths, strict=True):
        reviews, picked = item.reviews, item.reviews.importance[picks]
        bias = measures.star_bias(reviews.rating, picks)
        rows.append(
            {
                "qua": measures.qua(reviews.votes, picks),
                "cov": measures.cov(picked),
                "cov_union": measures.cov_union(picked),
                "words": reviews.words[picks].sum(),
                "star_gap": abs(bias),
                "picks": len(picks),
                "needs_covered": measures.needs_covered(picked, truth),
                "star_bias": bias,
                "critical_pick": measures.critical_pick(reviews.rating, picks),
                "vote_percentile": measures.vote_percentile(reviews.votes, picks),
            }
        )
    return {name: np.array([row[name] for row in rows], np.float64) for name in rows[0]} | matches(trial, sets)
