"""The `personal` predictor: what is typical of the item, plus how this reader differs from its other reviewers.

It predicts a review's importance as a unit vector, whose mean is the guess of highest expected cosine. The square
root of importance and the review's length are modelled beside that, as they tell passing mentions from main themes.
So is its wording, which shows what no aspect does, such as that the reader travels with children.
"""

import numpy as np

from reviewpick.arrays import Array
from reviewpick.readers.effects import Effects, learn_effects
from reviewpick.readers.history import WORDING_WIDTH, Histories
from reviewpick.readers.importance import to_unit

_LEAST_TYPICAL = 0.002
_BROWSING_PULL = 0.5


def describe(importance: Array, words: Array, wording: Array) -> Array:
    """Each review as a row of evidence, given its mean word vector. One that mentions no aspect gives none."""
    values = [np.ones(len(words)), to_unit(importance), np.sqrt(importance), np.log(words / 100 + 0.05), 10 * wording]
    described: Array = np.column_stack(values) * importance.any(axis=1, keepdims=True)
    return described


def learn_items(described: Array, items: Array) -> Effects:
    """How items differ in what their reviews are about. An even share of every aspect counts as one more review."""
    width = aspect_count(described[:, 1:])
    even = describe(np.full((1, width), 1 / width), np.array([100]), np.zeros((1, WORDING_WIDTH)))
    return learn_effects(described, items, even[0, 1:], 1)


def typical_of(baseline: Array) -> Array:
    """The expected unit importance, from an item's estimated description, which is its baseline."""
    return np.maximum(baseline[: aspect_count(baseline)], _LEAST_TYPICAL)


def evidence(described: Array, baseline: Array) -> Array:
    """What each review says of its author: its difference from the item's baseline."""
    weight, differences = described[:, :1], described[:, 1:] - baseline
    differences[:, : aspect_count(baseline)] /= np.sqrt(typical_of(baseline))
    return np.hstack([weight, weight * differences])


def learn_readers(histories: Histories) -> Effects:
    rows = histories.rows["evidence"]
    readers = np.repeat(np.arange(len(histories.offsets) - 1), np.diff(histories.offsets))
    return learn_effects(rows, readers, np.zeros(rows.shape[1] - 1), 1000)


def taste_of(evidence_sums: Array, readers: Effects) -> Array:
    """How a reader differs on each aspect, or 0 if nothing is known. Takes one reader, or a row each."""
    taste: Array = readers.estimate(evidence_sums)[..., : aspect_count(readers.mean)] * (evidence_sums[..., :1] > 0)
    return taste


def taste_matrix(count: int, readers: Effects) -> Array:
    """For readers with `count` rows of evidence, `taste_of` is linear. This gives it as `evidence_sums @ matrix`."""
    probes = np.eye(1 + len(readers.mean))
    probes[:, 0] = count
    tastes = taste_of(probes, readers)
    return np.vstack([tastes[0] / max(count, 1), tastes[1:] - tastes[0]])


def browsing_taste(typicals: Array, everyone: Array) -> Array:
    """A taste read from items viewed or bought: toward what their reviewers discuss more than others do."""
    taste: Array = _BROWSING_PULL * (typicals - everyone).sum(axis=0) / (len(typicals) + 1) / np.sqrt(everyone)
    return taste


def predict(typical: Array, taste: Array) -> Array:
    """Weights that sum to 1, or a row of them for each taste. A server compiles this.

    Taste counts for less on an aspect that hardly applies to the item.
    """
    weights = np.maximum(typical + taste * np.sqrt(typical), 0.05 * typical).T
    shares: Array = (weights / weights.sum(axis=0)).T
    return shares


def aspect_count(values: Array) -> int:
    return int(values.shape[-1] - WORDING_WIDTH) // 2
