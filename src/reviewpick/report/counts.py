"""Counts of reviews that can be added up, by item, by day or by period."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from reviewpick.arrays import Array
from reviewpick.selection.item import CRITICAL_STARS, Reviews

_LEVELS = np.arange(1, 6)
_HEAD = 3 + len(_LEVELS)  # reviews, the sums of stars and of their squares, and the reviews at each level
_BY_ASPECT = 5  # mentions, praise, complaints, rated complaints and their stars


@dataclass(frozen=True, eq=False)
class Counts:
    """Sums along the last axis, for one group of reviews or for a row of groups. A rate of nothing is NaN."""

    sums: Array

    @classmethod
    def zeros(cls, groups: int, aspects: int) -> Counts:
        return cls(np.zeros((groups, _HEAD + _BY_ASPECT * aspects)))

    @classmethod
    def of_each(cls, reviews: Reviews) -> Counts:
        """A group for each review."""
        stars, faults = np.nan_to_num(reviews.rating.astype(np.float64))[:, None], reviews.faults
        head = np.ones_like(stars), stars, stars**2, np.floor(stars + 0.5) == _LEVELS
        by_aspect = reviews.importance > 0, reviews.praises, faults, faults & (stars > 0), faults * stars
        return cls(np.hstack([*head, *by_aspect]))

    def __getitem__(self, groups: Any) -> Counts:
        return Counts(self.sums[groups])

    def __sub__(self, other: Counts) -> Counts:
        return Counts(self.sums - other.sums)

    def total(self) -> Counts:
        return Counts(self.sums.sum(axis=0))

    @property
    def reviews(self) -> Array:
        return self.sums[..., 0]

    @property
    def levels(self) -> Array:
        """The reviews of 1 to 5 stars."""
        return self.sums[..., 3:_HEAD]

    @property
    def rated(self) -> Array:
        return np.asarray(self.levels.sum(axis=-1))

    @property
    def stars(self) -> Array:
        return ratio(self.sums[..., 1], self.rated)

    @property
    def star_spread(self) -> Array:
        """The sum of the squared distances from the mean stars."""
        return np.asarray(np.maximum(self.sums[..., 2] - self.sums[..., 1] * self.stars, 0))

    @property
    def critical_share(self) -> Array:
        return ratio(self.levels[..., :CRITICAL_STARS].sum(axis=-1), self.rated)

    @property
    def mentions(self) -> Array:
        return self._by_aspect(0)

    @property
    def praise(self) -> Array:
        return self._by_aspect(1)

    @property
    def complaints(self) -> Array:
        return self._by_aspect(2)

    @property
    def praise_share(self) -> Array:
        return ratio(self.praise, self.reviews[..., None])

    @property
    def complaint_share(self) -> Array:
        return ratio(self.complaints, self.reviews[..., None])

    @property
    def stars_with_complaint(self) -> Array:
        return ratio(self._by_aspect(4), self._by_aspect(3))

    def _by_aspect(self, block: int) -> Array:
        width = (self.sums.shape[-1] - _HEAD) // _BY_ASPECT
        return self.sums[..., _HEAD + block * width : _HEAD + (block + 1) * width]


def ratio(part: Array, whole: Array) -> Array:
    return np.asarray(part / np.where(whole > 0, whole, np.nan))
