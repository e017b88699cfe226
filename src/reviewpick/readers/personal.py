"""The `personal` predictor: what is typical of the item, plus how this reader differs from other reviewers.

A review's importance, as a unit vector, is modelled as the item's baseline + the reader's taste + noise. Taste and
noise are Gaussian, with covariances learned from readers who wrote several reviews. The estimate of a taste is its
posterior mean: it is shrunk by how much is known, and aspects that go together inform each other.
"""

from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array
from reviewpick.readers.history import Histories
from reviewpick.readers.importance import to_shares, to_unit

_ITEM_SHRINKAGE = 8.0  # an item's mean starts as this many reviews of the whole corpus
_ASSUMED_TASTE = 0.15  # taste's share of the variance, until the corpus says otherwise
_ASSUMED_READERS = 200  # how many repeat readers that assumption is worth
_BROWSING_PULL = 0.5


class Tastes(NamedTuple):
    """How readers differ, in coordinates where taste and noise are both uncorrelated."""

    into: Array  # aspects x directions
    back: Array  # directions x aspects
    signal: Array  # taste's variance over noise's, along each direction


def everyones_mean(importance: Array) -> Array:
    """The corpus's mean unit importance. An even share counts as one review, so that no aspect has none."""
    return typical(importance, to_unit(np.ones(importance.shape[1])), 1.0)


def typical(importance: Array, everyone: Array, shrinkage: float = _ITEM_SHRINKAGE) -> Array:
    """The mean of the reviews' unit vectors, which is the guess of highest expected cosine."""
    total = to_unit(importance.astype(np.float64)).sum(axis=0) + shrinkage * everyone
    mean: Array = total / (importance.any(axis=1).sum() + shrinkage)
    return mean


def evidence(importance: Array, baseline: Array) -> Array:
    """What each review says of its author: a weight, and then its weighted difference from the item's baseline."""
    weight = importance.any(axis=1, keepdims=True)
    return np.hstack([weight, weight * (to_unit(importance) - baseline) / np.sqrt(baseline)])


def learn_tastes(histories: Histories) -> Tastes:
    """Two reviews by one reader share taste but not noise, so their covariance is that of taste."""
    rows = histories.rows["evidence"].astype(np.float64)
    differences, sums = rows[:, 1:], histories.sums(rows)
    width, counts = differences.shape[1], sums[:, 0]
    total = (differences.T @ differences + 0.2 * np.eye(width)) / (counts.sum() + 1)
    share = np.where(counts > 1, 1 / np.maximum(counts, 1), 0)  # a reader counts by reviews, not by pairs of them
    row_share = np.repeat(share, np.diff(histories.offsets))
    cross = (sums[:, 1:].T * share) @ sums[:, 1:] - (differences.T * row_share) @ differences
    pairs = (share * counts * (counts - 1)).sum()
    taste = (cross + _ASSUMED_READERS * _ASSUMED_TASTE * total) / (pairs + _ASSUMED_READERS)
    root = np.linalg.cholesky(total)
    whiten = np.linalg.inv(root)
    explained, directions = np.linalg.eigh(whiten @ taste @ whiten.T)
    explained = explained.clip(0.01, 0.9)
    return Tastes(whiten.T @ directions, directions.T @ root.T, explained / (1 - explained))


def taste_of(evidence_sums: Array, tastes: Tastes) -> Array:
    """The posterior mean of a reader's taste from the sum of their evidence. Takes one reader, or a row each."""
    trust = tastes.signal / (evidence_sums[..., :1] * tastes.signal + 1)
    taste: Array = (evidence_sums[..., 1:] @ tastes.into * trust) @ tastes.back
    return taste


def browsing_taste(typicals: Array, everyone: Array) -> Array:
    """A taste read from items viewed or bought: toward what their reviewers discuss more than others do."""
    taste: Array = _BROWSING_PULL * (typicals - everyone).sum(axis=0) / (len(typicals) + 1) / np.sqrt(everyone)
    return taste


def predict(item_typical: Array, taste: Array) -> Array:
    """Weights that sum to 1. Taste counts for less on an aspect that hardly applies to the item."""
    return to_shares(np.maximum(item_typical + taste * np.sqrt(item_typical), 0.05 * item_typical))
