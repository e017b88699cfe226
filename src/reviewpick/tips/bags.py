"""Texts as bags of terms, and the two products that the default similarities take of them.

SciPy has both, but takes longer to set up a sparse matrix than an item's sentences take to multiply.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numba import njit

from reviewpick.arrays import Array, owners_of


class Bags(NamedTuple):
    offsets: Array  # text i has the entries offsets[i]:offsets[i + 1]
    columns: Array  # an entry a distinct term, ascending within a text
    counts: Array

    @classmethod
    def of(cls, offsets: Array, columns: Array) -> Bags:
        """Text i uses the terms columns[offsets[i]:offsets[i + 1]]."""
        bags = cls(np.zeros(len(offsets), np.int64), columns.astype(np.int32), np.empty(len(columns), np.float32))
        entries = _count(offsets.astype(np.int64), *bags)
        return cls(bags.offsets, bags.columns[:entries], bags.counts[:entries])

    def sums(self, table: Array) -> Array:
        """For each text, the sum of its terms' rows of `table`. A term past the table's end adds nothing."""
        sums = np.zeros((len(self.offsets) - 1, table.shape[1]), np.float32)
        _add_rows(self.offsets, self.columns, table, sums)
        return sums

    def products(self, weights: Array, others: Bags, other_weights: Array) -> Array:
        """Texts x other texts: the sum, over the terms that two share, of the product of their entries' weights."""
        order = np.argsort(others.columns, kind="stable")
        columns = others.columns[order]
        firsts = np.flatnonzero(np.diff(columns, prepend=-1))
        first_of = np.full(max(self.columns.max(initial=0), columns.max(initial=0)) + 1, len(columns), np.int32)
        first_of[columns[firsts]] = firsts
        products = np.zeros((len(self.offsets) - 1, len(others.offsets) - 1), np.float32)
        by_term = first_of, columns, owners_of(others.offsets)[order], other_weights[order]
        _multiply(self.offsets, self.columns, weights, *by_term, products)
        return products


@njit(cache=True, nogil=True)
def _count(bounds: Array, offsets: Array, columns: Array, counts: Array) -> int:
    """Sort and merge each text's columns in place."""
    entries = 0
    for text in range(len(bounds) - 1):
        start, end = bounds[text], bounds[text + 1]
        if end - start > 64:
            columns[start:end].sort()
        for at in range(start + 1, end):  # by insertion, which is far quicker on a sentence's few terms
            column, place = columns[at], at
            while place > start and columns[place - 1] > column:
                columns[place] = columns[place - 1]
                place -= 1
            columns[place] = column
        for at in range(start, end):
            if at == start or columns[at] != columns[entries - 1]:
                columns[entries], counts[entries] = columns[at], 0
                entries += 1
            counts[entries - 1] += 1
        offsets[text + 1] = entries
    return entries


@njit(cache=True, nogil=True)
def _add_rows(offsets: Array, columns: Array, table: Array, sums: Array) -> None:
    for text in range(len(sums)):
        for column in columns[offsets[text] : offsets[text + 1]]:
            if column < len(table):
                for place in range(table.shape[1]):
                    sums[text, place] += table[column, place]


@njit(cache=True, nogil=True)
def _multiply(
    offsets: Array, columns: Array, weights: Array,
    first_of: Array, other_columns: Array, others: Array, other_weights: Array, products: Array,
) -> None:  # fmt: skip
    for text in range(len(products)):
        for entry in range(offsets[text], offsets[text + 1]):
            at = first_of[columns[entry]]
            while at < len(other_columns) and other_columns[at] == columns[entry]:
                products[text, others[at]] += weights[entry] * other_weights[at]
                at += 1
