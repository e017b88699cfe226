"""How much of a review is about each aspect."""

import numpy as np

from reviewpick.arrays import Array, mask_bits, owners_of


def importance(offsets: Array, words: Array, aspects: Array, width: int) -> Array:
    """PTRS Eq. 1: reviews x aspects, from each sentence's word count and aspect mask.

    A review that mentions no aspect has a row of zeros, and stays out of every mean.
    """
    shares = words / np.maximum(np.bitwise_count(aspects), 1)
    return to_shares(sum_by_aspect(offsets, aspects, shares, width)).astype(np.float32)


def sum_by_aspect(offsets: Array, aspects: Array, values: Array, width: int) -> Array:
    """Reviews x aspects: the sum of `values` over each review's spans that mention the aspect."""
    spans, columns = np.nonzero(mask_bits(aspects, width))
    cells = owners_of(offsets)[spans] * width + columns
    return np.bincount(cells, values[spans], (len(offsets) - 1) * width).reshape(-1, width)


def to_shares(rows: Array) -> Array:
    shares: Array = rows / np.maximum(rows.sum(axis=-1, keepdims=True), 1e-12)
    return shares


def to_unit(rows: Array) -> Array:
    units: Array = rows / np.sqrt(np.vecdot(rows, rows) + 1e-24)[..., None]
    return units
