"""A reader's record: one raw row for each review that they wrote.

Rows, not running sums, so that removing a review leaves exactly the record that there would have been without it.
"""

import hashlib
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from reviewpick.arrays import Array, offsets_of

ANONYMOUS = 0
WORDING_WIDTH = 32  # the columns of a review's mean word vector that are kept


def reader_key(user_id: str | None) -> int:
    """The 64-bit number by which arrays and tables know a reader."""
    if user_id is None:
        return ANONYMOUS
    return int.from_bytes(hashlib.blake2b(user_id.encode(), digest_size=8).digest(), "little", signed=True)


@cache
def row_type(width: int) -> np.dtype[Any]:
    return np.dtype(
        [
            ("seq", "<i8"),
            ("stars", "<f4"),  # NaN if unrated
            ("evidence", "<f2", (2 * width + 2 + WORDING_WIDTH,)),  # see personal.evidence
            ("importance", "<f4", (width,)),
            ("keyword_hits", "u1", (width,)),
            ("tone", "i1", (width,)),  # -100 to 100
        ]
    )


class Histories(NamedTuple):
    """Several readers' rows. Reader i has rows[offsets[i]:offsets[i + 1]], which may be none."""

    rows: Array
    offsets: Array

    @classmethod
    def from_blobs(cls, blobs: Sequence[bytes], width: int) -> "Histories":
        kind = row_type(width)
        sizes = np.fromiter(map(len, blobs), np.int64, len(blobs))
        return cls(np.frombuffer(b"".join(blobs), kind), offsets_of(sizes // kind.itemsize))

    def sums(self, values: Array) -> Array:
        """Readers x columns: each reader's total of `values`, which has a row for each of `rows`."""
        totals = np.zeros((len(self.offsets) - 1, values.shape[1]))
        known = np.flatnonzero(np.diff(self.offsets))
        totals[known] = np.add.reduceat(values, self.offsets[known], dtype=np.float64)
        return totals


def by_reader(readers: Array, rows: Array) -> Iterator[tuple[int, bytes]]:
    """Group reviews' rows into one record a reader, in the order of input."""
    order = np.lexsort((rows["seq"], readers))
    keys, starts = np.unique(readers[order], return_index=True)
    for key, start, end in zip(keys.tolist(), starts.tolist(), [*starts[1:].tolist(), len(order)], strict=False):
        if key != ANONYMOUS:
            yield key, rows[order[start:end]].tobytes()
