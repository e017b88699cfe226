"""Apply a linear model of tone: a weight for each term, plain or negated, and for each pair of terms in a row."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numba import njit

from reviewpick.arrays import Array
from reviewpick.text.keys import chain
from reviewpick.text.scan import AFTER_PAUSE, Scan

_BUCKET_SHIFT = 14
_FAINT = 0.6


def polarity_of(total: Array) -> Array:
    """A sum of weights on the scale of -1 to 1. A faint sum, such as a plain fact gathers, is drawn toward 0."""
    return np.asarray(np.tanh(total * total * total / (total * total + _FAINT**2)), np.float32)


def pair_id(first: Array, second: Array, negated: Array) -> Array:
    return np.asarray(chain(first, second) ^ negated)


def token_pairs(found: Scan, form_ids: Array, negated: Array) -> Array:
    """For each token, the id of the pair that it ends; 0 at the start of a sentence or after a pause."""
    ids = form_ids[found.forms]
    pairs = np.zeros(len(ids), np.uint32)
    pairs[1:] = pair_id(ids[:-1], ids[1:], negated[:-1]) * (found.token_flags[1:] & AFTER_PAUSE == 0)
    pairs[found.token_offsets[:-1]] = 0
    return pairs


@dataclass(frozen=True, eq=False)
class PairTable:
    ids: Array  # uint32, sorted

    def rows(self, pairs: Array) -> Array:
        """The row of each pair, or -1. A binary search for each would take most of an analysis's time."""
        rows = np.empty(len(pairs), np.int32)
        _locate(np.require(self.ids, np.uint32, "CW"), self._buckets, pairs, rows)
        return rows

    @cached_property
    def _buckets(self) -> Array:
        counts = np.bincount(self.ids >> _BUCKET_SHIFT, minlength=1 << 32 - _BUCKET_SHIFT)
        return np.concatenate([[0], np.cumsum(counts)]).astype(np.int32)


@njit(cache=True, nogil=True)
def _locate(ids: Array, buckets: Array, pairs: Array, rows: Array) -> None:
    for at in range(len(pairs)):
        bucket, found = pairs[at] >> _BUCKET_SHIFT, -1
        for row in range(buckets[bucket], buckets[bucket + 1]):
            if ids[row] == pairs[at]:
                found = row
        rows[at] = found
