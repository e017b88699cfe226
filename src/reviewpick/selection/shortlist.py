"""Narrow an item to the candidates worth weighing, so that a request costs the same however large the item is."""

import numpy as np

from reviewpick.arrays import Array
from reviewpick.readers.importance import to_unit
from reviewpick.selection.item import CRITICAL_STARS, Reviews, Topics
from reviewpick.selection.personal import CANDIDATES, PREDICTED, STATED, own_merit


def by_promise(reviews: Reviews, typical: Array) -> Array:
    """The rows, with the best at each star level for each kind of reader first. Near-duplicates come last."""
    count, width = reviews.importance.shape
    if count <= CANDIDATES:
        return np.arange(count, dtype=np.int32)
    tastes = to_unit(to_unit(typical) + 0.5 * np.eye(width + 1, width, -1))  # the usual reader, then one keen on each
    scores = to_unit(reviews.importance) @ tastes.T + own_merit(reviews, slice(None), PREDICTED)[:, None]
    broad = scores[:, 0] + PREDICTED.coverage / 4 * (reviews.importance > 0) @ (typical / typical.sum())
    scores = np.column_stack([broad, scores])
    demand = np.concatenate([[4.0, 4.0], np.ones(width)])  # most readers are near the usual one

    place = np.empty(count)
    levels = np.rint(np.nan_to_num(reviews.stars))
    for level in np.unique(levels):
        rows = np.flatnonzero(levels == level)
        ranks = np.argsort(np.argsort(-scores[rows], axis=0, kind="stable"), axis=0)
        place[rows] = ((ranks + 0.5) / demand).min(axis=1) / np.sqrt(len(rows))
    order = np.argsort(place, kind="stable")
    repeats = np.ones(count, bool)
    repeats[np.unique(reviews.duplicate_group[order], return_index=True)[1]] = False
    return order[np.argsort(repeats, kind="stable")].astype(np.int32)


def shortlist_size(k: int) -> int:
    return max(CANDIDATES, 8 * k)


def shortlist(reviews: Reviews, topics: Topics, eligible: Array, stated: Array | None, k: int) -> Array:
    """The first of `eligible`, which is in order of promise, and the reviews most about any stated interests."""
    size = shortlist_size(k)
    if stated is None or len(eligible) <= size:
        return eligible[:size]
    asked = np.flatnonzero(stated)
    share = topics.share[:, asked][eligible]
    on_topic = share.any(axis=1)
    relevant = eligible[on_topic]
    scores = np.sqrt(share[on_topic]) @ stated[asked] + own_merit(reviews, relevant, STATED)
    critical = reviews.stars[relevant] <= CRITICAL_STARS
    best = [_best(relevant, scores, size), _best(relevant[critical], scores[critical], size // 8)]
    return np.unique(np.concatenate([*best, eligible[: size // 2]]))


def _best(rows: Array, scores: Array, count: int) -> Array:
    return rows if len(rows) <= count else rows[np.argpartition(-scores, count)[:count]]
