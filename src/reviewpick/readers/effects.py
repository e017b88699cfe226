"""A Gaussian random-effects model: each row is an overall mean + its group's effect + noise.

It serves for items and for readers alike. A row of evidence is a weight of 1 and then its values, or all zeros.
"""

from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array

_ASSUMED_SHARE = 0.15  # of the variance that lies between groups, until the data say otherwise
_ASSUMED_ROWS = 200  # how many rows that assumption is worth


class Effects(NamedTuple):
    """The model, in coordinates where effects and noise are both uncorrelated."""

    mean: Array
    into: Array  # values x directions
    back: Array  # directions x values
    signal: Array  # the effects' variance over the noise's, along each direction

    def estimate(self, sums: Array) -> Array:
        """The posterior mean of a group's values from the sum of its evidence. Takes one group, or a row each.

        It is shrunk by how little is known, and values that go together inform each other.
        """
        count = sums[..., :1]
        trust = self.signal / (count * self.signal + 1)
        estimate: Array = self.mean + ((sums[..., 1:] - count * self.mean) @ self.into * trust) @ self.back
        return estimate


def learn_effects(evidence: Array, groups: Array, assumed_mean: Array, assumed_rows: float) -> Effects:
    """Two rows of one group share its effect but not their noise, so their covariance is that of the effects."""
    known = evidence[:, 0] > 0
    values, width = evidence[known, 1:].astype(np.float64), len(assumed_mean)
    mean = (values.sum(axis=0) + assumed_rows * assumed_mean) / (len(values) + assumed_rows)
    values -= mean
    _, group, sizes = np.unique(groups[known], return_inverse=True, return_counts=True)
    sums = np.column_stack([np.bincount(group, column, len(sizes)) for column in values.T])

    total = (values.T @ values + 0.2 * np.eye(width)) / (len(values) + 1)
    shared = (sums.T / sizes) @ sums - (values.T / sizes[group]) @ values  # a group counts by rows, not by pairs
    between = (shared + _ASSUMED_ROWS * _ASSUMED_SHARE * total) / ((sizes - 1).sum() + _ASSUMED_ROWS)
    root = np.linalg.cholesky(total)
    whiten = np.linalg.inv(root)
    explained, directions = np.linalg.eigh(whiten @ between @ whiten.T)
    explained = explained.clip(0.005, 0.9)
    return Effects(mean, whiten.T @ directions, directions.T @ root.T, explained / (1 - explained))
