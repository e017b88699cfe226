"""PeRView's personal stages, over one item: tip weights, PRSA and MaxPerCoverage."""

from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array
from reviewpick.selection.efficient_cover import ALPHA, BETA, coverage, efficient_cover

THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
LEAST_WEIGHT = 0.5
LEAST_COST = 0.01
NEAR_BEST_COVERAGE = 0.9


class ThresholdSet(NamedTuple):
    """The reviews chosen at one threshold."""

    threshold: float
    kept: int  # how many reviews reach the threshold
    picks: list[int]
    coverage: float  # of the tips' weight
    gain: float  # the picks' mean personal score (Eq. 27)
    cost: float  # 1 - their lowest (Eq. 28)


def tip_weights(fit: Array) -> Array:
    """Each tip's fit with the reader, rescaled to run from 0.5 to 1. Tips that fit alike all weigh 1."""
    if not len(fit) or (spread := np.ptp(fit)) < 1e-9:
        return np.ones(len(fit))
    weights: Array = LEAST_WEIGHT + (1 - LEAST_WEIGHT) * (fit - fit.min()) / spread
    return weights


def personal_scores(sentences: Array, reviews: Array, weights: Array, sentence_counts: Array, rows: Array) -> Array:
    """PRSA's score (Alg. 2) of the reviews in `rows`, as a share of the best one's.

    The first three arrays have an entry a match: its sentence, that sentence's review, and its tip's weight.
    A review scores the mean, over its sentences, of the highest weight that each matches.
    """
    best, owners = np.zeros(sentence_counts.sum()), np.zeros(sentence_counts.sum(), np.intp)
    np.maximum.at(best, sentences, weights)
    owners[sentences] = reviews
    means = (np.bincount(owners, best, len(sentence_counts)) / np.maximum(sentence_counts, 1))[rows]
    scores: Array = means / max(means.max(initial=0), 1e-12)
    return scores


def threshold_sets(
    covers: Array, efficiency: Array, scores: Array, weights: Array, k: int, alpha: float = ALPHA, beta: float = BETA
) -> list[ThresholdSet]:
    """For each threshold, a weighted efficient cover among the reviews whose score reaches it (Eq. 19 and 20)."""
    sets: list[ThresholdSet] = []
    for threshold in THRESHOLDS:
        kept = np.flatnonzero(scores >= threshold - 1e-9)
        if sets and all(scores[row] >= threshold - 1e-9 for row in sets[-1].picks):  # they would be chosen again
            sets.append(sets[-1]._replace(threshold=threshold, kept=len(kept)))
            continue
        picks = kept[efficient_cover(covers[kept], efficiency[kept], k, alpha, beta, weights)].tolist()
        own = scores[picks].tolist() or [0.0]
        gain, cost = sum(own) / len(own), max(1 - min(own), LEAST_COST)
        sets.append(ThresholdSet(threshold, len(kept), picks, coverage(covers, picks, weights), gain, cost))
    return sets


def max_per_coverage(sets: list[ThresholdSet]) -> ThresholdSet:
    """The set of best gain for its cost, among those that cover nearly as much as any (Alg. 3)."""
    enough = NEAR_BEST_COVERAGE * max(one.coverage for one in sets)
    return max((one for one in sets if one.coverage >= enough), key=lambda one: (one.gain / one.cost, one.coverage))
