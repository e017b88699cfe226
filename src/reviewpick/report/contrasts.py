"""Which differences between two groups of reviews are more than chance.

A report makes many comparisons at once, so each family of them is held to a false discovery rate.
"""

import numpy as np
from scipy.special import chdtrc, stdtr, xlogy

from reviewpick.arrays import Array
from reviewpick.report.counts import Counts, ratio

FALSE_DISCOVERY_RATE = 0.05
_LEAST_SHARE_GAP = 0.02  # with enough reviews any gap is sure, but a smaller one is not worth an owner's time
_LEAST_BALANCE_GAP = 0.03
_LEAST_STAR_GAP = 0.1
_FEWEST_RATED = 5


def aspect_verdicts(own: Counts, other: Counts) -> Array:
    """For each aspect: 1 where `own` does better than `other`, -1 where worse, and 0 where it is not clear.

    Longer reviews hold more of both praise and complaint, and an item with no pool gets neither. So a change in how
    often either is voiced counts only if the balance between the two has moved the same way.
    """
    complaints = _clear_gaps(own.complaints, own.reviews, other.complaints, other.reviews)
    praise = _clear_gaps(own.praise, own.reviews, other.praise, other.reviews)
    shift = _balance(own) - _balance(other)
    better = (praise > complaints) & (shift >= _LEAST_BALANCE_GAP) & (own.praise > 0)
    return better.astype(np.int8) - ((complaints > 0) & (shift <= -_LEAST_BALANCE_GAP))


def star_verdicts(own: Counts, other: Counts) -> Array:
    """1 where `own` has clearly more stars, -1 where fewer, else 0: Student's t-test."""
    freedom, gap = own.rated + other.rated - 2, own.stars - other.stars
    variance = ratio(own.star_spread + other.star_spread, freedom) * ratio(freedom + 2, own.rated * other.rated)
    chance = 2 * stdtr(freedom, -np.abs(gap) / np.sqrt(variance + 1e-12))
    chance = np.where(np.minimum(own.rated, other.rated) >= _FEWEST_RATED, chance, np.nan)
    return np.where(discoveries(chance) & (np.abs(gap) >= _LEAST_STAR_GAP), np.sign(gap), 0).astype(np.int8)


def discoveries(chances: Array) -> Array:
    """Benjamini and Hochberg's procedure over p-values. A NaN is a test that was not made."""
    ordered = np.sort(chances[~np.isnan(chances)], axis=None)
    passing = ordered[ordered <= FALSE_DISCOVERY_RATE * np.arange(1, len(ordered) + 1) / max(len(ordered), 1)]
    return np.asarray(chances <= passing.max(initial=-1))


def _clear_gaps(hits: Array, size: Array, other_hits: Array, other_size: Array) -> Array:
    """The sign of the gap between two shares, where a G-test with Yates's correction finds one."""
    size, other_size = size[..., None], other_size[..., None]
    pooled = ratio(hits + other_hits, size + other_size)
    shift = np.clip(hits - pooled * size, -0.5, 0.5)

    def deviance(found: Array, among: Array) -> Array:
        cells = (found, pooled * among), (among - found, (1 - pooled) * among)
        return np.asarray(sum(xlogy(seen, ratio(seen, expected)) for seen, expected in cells))

    chance = chdtrc(1, np.maximum(2 * (deviance(hits - shift, size) + deviance(other_hits + shift, other_size)), 0))
    gap = ratio(hits, size) - ratio(other_hits, other_size)
    return np.where(discoveries(chance) & (np.abs(gap) >= _LEAST_SHARE_GAP), np.sign(gap), 0)


def _balance(counts: Counts) -> Array:
    """Praise's share of the opinions, counting one more of each so that a group with none stands in the middle."""
    return np.asarray((counts.praise + 1) / (counts.praise + counts.complaints + 2))
