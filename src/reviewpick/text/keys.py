"""Look up hashed words."""

import numpy as np

from reviewpick.arrays import Array


def find(keys: Array, wanted: Array) -> Array:
    """The position (int32) of each of `wanted` among the sorted `keys`, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1, np.int32)
    at = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[at] == wanted, at, -1).astype(np.int32)


def chain(first: Array, second: Array) -> Array:
    """The id (uint32) of one term followed by another."""
    return np.asarray(first * np.uint32(0x9E3779B1) + second + np.uint32(1), np.uint32)
