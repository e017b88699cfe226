"""PTRS's three kinds of profile (section 5.2.1), each readers x aspects. An unknown reader's is all zeros."""

from itertools import pairwise

import numpy as np

from reviewpick.arrays import Array
from reviewpick.readers.history import Histories
from reviewpick.readers.importance import to_shares

_RIDGE = 1.0


def paid_profiles(histories: Histories) -> Array:
    """PTRS Eq. 5: the mean importance of a reader's reviews."""
    return to_shares(histories.sums(histories.rows["importance"]))


def frequency_profiles(histories: Histories) -> Array:
    """How often a reader uses each aspect's keywords."""
    return to_shares(histories.sums(histories.rows["keyword_hits"]))


def rating_profiles(histories: Histories, everyones_sway: Array) -> Array:
    """How far a reader's tone on each aspect sways their stars.

    The paper gives no formula. This is a non-negative ridge regression, shrunk toward everyone's.
    """
    profiles = np.zeros((len(histories.offsets) - 1, len(everyones_sway) - 1))
    for reader, (start, end) in enumerate(pairwise(histories.offsets)):
        if end > start:
            profiles[reader] = sway(histories.rows[start:end], everyones_sway)[:-1]
    return to_shares(profiles)


def sway(rows: Array, prior: Array) -> Array:
    """Stars per unit of tone on each aspect, and last the stars of a review that has no tone."""
    from scipy.optimize import nnls

    rated = rows[~np.isnan(rows["stars"])]
    tones = np.column_stack([rated["tone"] / 100, np.ones(len(rated))])
    weights: Array = nnls(np.vstack([tones, _RIDGE * np.eye(len(prior))]), np.append(rated["stars"], _RIDGE * prior))[0]
    return weights
