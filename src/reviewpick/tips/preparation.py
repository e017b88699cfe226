"""Slang, abbreviations and spelling (PeRView section 3.2), as one table from a term to the terms that it stands for.

Stop words and stems are the analysis's work. The table holds hashes only, and serves matching only.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reviewpick.arrays import Array, Arrays, offsets_of
from reviewpick.text.keys import find

_SIEVE_MASK = (1 << 21) - 1


@dataclass(frozen=True, eq=False)
class Preparation:
    written: Array  # uint32 term ids, sorted; one that stands for several terms is repeated
    meant: Array  # uint32; 0 for a word that means nothing, such as "lol"

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Preparation:
        return cls(arrays["written"], arrays["meant"])

    def to_arrays(self) -> Arrays:
        return {"written": self.written, "meant": self.meant}

    def apply(self, offsets: Array, ids: Array) -> tuple[Array, Array]:
        """Rewrite texts' term ids, where text i holds ids[offsets[i]:offsets[i + 1]]."""
        suspects = np.flatnonzero(self._sieve[ids & _SIEVE_MASK])
        if not len(suspects):
            return offsets, ids
        first = find(self.written, ids[suspects])
        places, first = suspects[first >= 0], first[first >= 0]
        widths = (np.searchsorted(self.written, ids[places], "right") - first) * (self.meant[first] != 0)
        counts = np.ones(len(ids), np.int64)
        counts[places] = widths
        moved, rewritten = offsets_of(counts), np.repeat(ids, counts)
        for step in range(widths.max(initial=0)):
            rewritten[moved[places[widths > step]] + step] = self.meant[first[widths > step] + step]
        return moved[offsets], rewritten

    @cached_property
    def _sieve(self) -> Array:
        """Spares nearly every well-spelled term a search of the table."""
        sieve = np.zeros(_SIEVE_MASK + 1, bool)
        sieve[self.written & _SIEVE_MASK] = True
        return sieve
