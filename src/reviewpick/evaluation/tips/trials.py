"""The requests that the experiment makes, each with its item's matches."""

from typing import NamedTuple

import numpy as np
import polars as pl

from reviewpick.arrays import Array
from reviewpick.index.by_tips import reader_fit, review_scores, subset_targets
from reviewpick.index.digest import snapshot
from reviewpick.index.index import Index
from reviewpick.selection.perview import ThresholdSet, threshold_sets
from reviewpick.sources.identity import reader_id
from reviewpick.tips.stored import Links

K = 5


class Trial(NamedTuple):
    item_id: str
    user_id: str | None
    review_ids: list[str]
    words: Array  # a review
    efficiency: Array
    covers: Array  # reviews x all the item's tips
    subset: Array  # the tips of Algorithm 1
    weights: Array  # of those, for this reader
    scores: Array  # PRSA's, a review
    sets: list[ThresholdSet]


def trials_of(index: Index, readers: pl.DataFrame, most: int, random: np.random.Generator) -> list[Trial]:
    """The items of `readers` come first, and the rest at random. One in which nothing matches is passed over."""
    item_ids = random.permutation(sorted(row.item_id for row in index.items())).tolist()
    users: dict[str, str | None] = {}
    for item_id, user_id in [*readers.select("item_id", "user_id").iter_rows(), *((key, None) for key in item_ids)]:
        users.setdefault(item_id, user_id)
    trials: list[Trial] = []
    with snapshot(index) as view:
        for item_id, user_id in users.items():
            if len(trials) == most:
                break
            items = view.known_items([item_id])
            if not items or not (arrays := view.tip_arrays(items[0])) or not len((links := Links(**arrays)).subset):
                continue
            fit = reader_fit(view, links, user_id and reader_id(user_id))
            targets = subset_targets(links, links.usual_fit if fit is None else fit)
            every = np.arange(len(links.aspects))
            covers = links.covers(links.matches(every), len(every))
            scores = review_scores(links, targets, np.arange(len(covers)))
            sets = threshold_sets(covers[:, links.subset], links.efficiency, scores, targets.weights, K)
            reviews = items[0].review_ids, items[0].reviews.words, links.efficiency
            trials.append(Trial(item_id, user_id, *reviews, covers, links.subset, targets.weights, scores, sets))
    return trials
