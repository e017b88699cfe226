"""The requests that the experiment makes, each with its item's matches."""

from typing import NamedTuple

import numpy as np
import polars as pl

from reviewpick.arrays import Array
from reviewpick.index.by_tips import ItemTips, candidates, review_scores, subset_targets
from reviewpick.index.digest import snapshot
from reviewpick.index.index import Index
from reviewpick.readers.history import reader_key
from reviewpick.selection.perview import ThresholdSet, threshold_sets
from reviewpick.sources.identity import reader_id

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
            if not items or (own := ItemTips.of(view, items[0])) is None or not len((links := own.links).subset):
                continue
            reader = user_id and reader_id(user_id)
            history = view.histories(np.array([reader_key(reader)])).rows
            targets = subset_targets(view, items[0], own, reader, history if len(history) else None)
            every = np.arange(links.tip_count)
            covers = links.covers(links.matches(every), len(every))
            rows, scores = candidates(own, covers[:, links.subset].sum(axis=1) > 0, K), np.zeros(len(covers))
            scores[rows] = review_scores(links, targets, rows)
            sets = threshold_sets(covers[:, links.subset], links.efficiency, scores, targets.weights, K)
            reviews = items[0].review_ids, items[0].reviews.words, links.efficiency
            trials.append(Trial(item_id, user_id, *reviews, covers, links.subset, targets.weights, scores, sets))
    return trials
