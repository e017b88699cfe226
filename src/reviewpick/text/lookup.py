"""Look up many hashes at once. A binary search for each would take most of an analysis's time."""

import numpy as np
from numba import njit

from reviewpick.arrays import Array, offsets_of


class Lookup:
    def __init__(self, keys: Array) -> None:
        """`keys` are sorted and unsigned. Their leading bits name a bucket, which holds one or two of them."""
        bits = len(keys).bit_length() + 1
        self.keys, self._shift = np.require(keys, requirements=["C", "W"]), keys.dtype.type(8 * keys.itemsize - bits)
        self._buckets = offsets_of(np.bincount((keys >> self._shift).astype(int), minlength=1 << bits)).astype(np.int32)

    def rows(self, wanted: Array) -> Array:
        """The position (int32) of each of `wanted` among the keys, or -1."""
        rows = np.empty(len(wanted), np.int32)
        _locate(self.keys, self._buckets, self._shift, wanted.astype(self.keys.dtype, copy=False), rows)
        return rows


@njit(cache=True, nogil=True)
def _locate(keys: Array, buckets: Array, shift: int, wanted: Array, rows: Array) -> None:
    for at in range(len(wanted)):
        bucket, found = np.int64(wanted[at] >> shift), -1
        for row in range(buckets[bucket], buckets[bucket + 1]):
            if keys[row] == wanted[at]:
                found = row
        rows[at] = found
