"""Group an item's near-duplicate reviews by MinHash, without comparing all pairs."""

import numpy as np
from numba import njit

from reviewpick.analysis.analysed import Analysed
from reviewpick.arrays import Array, owners_of

SIMILAR = 0.6  # the share of two texts' pairs of adjacent terms that they must have in common (Jaccard)
_CLEAR_TONE = 0.1  # texts of opposite tone are no duplicates, though only a "not" parts them
_BANDS = 12  # of two hashes each: texts that are just SIMILAR meet in one with probability 0.995
_MULTIPLIERS = np.array([pow(0x9E3779B1, power, 1 << 32) for power in range(1, 2 * _BANDS + 1)], np.uint32)
_SPREAD = np.uint64(0x9E3779B97F4A7C15)


def near_duplicates(analysed: Analysed, item_offsets: Array) -> Array:
    """For texts ordered by item, the position within its item of the first text of each text's group.

    A text joins the group of an earlier one that it resembles, so later texts never change earlier answers.
    """
    bounds = analysed.terms.offsets[analysed.sentences.offsets]
    item_offsets = np.asarray(item_offsets, np.int64)
    groups = np.empty(len(bounds) - 1, np.int32)
    largest, longest = int(np.diff(item_offsets).max(initial=0)), int(np.diff(bounds).max(initial=0))
    bands = np.empty((largest, _BANDS), np.uint64)
    slots, seen = np.empty((4 * largest + 1, _BANDS), np.int32), np.empty(8 * longest + 1, np.int64)
    offsets = analysed.sentences.offsets
    tones = np.bincount(owners_of(offsets), analysed.sentences.polarity, len(groups)) / np.maximum(np.diff(offsets), 1)
    sides = (np.sign(tones) * (np.abs(tones) > _CLEAR_TONE)).astype(np.int8)
    ids = np.require(analysed.terms.ids, np.uint32, ["C", "W"])
    _group(ids, bounds, sides, item_offsets, groups, bands, slots, seen, np.empty(2 * _BANDS, np.uint32))
    return groups


@njit(cache=True, nogil=True)
def _shingle(ids: Array, at: int, end: int) -> int:
    pair = np.uint64(ids[at]) << np.uint64(32) | np.uint64(ids[at + 1] if at + 1 < end else 0)
    return np.int64((pair ^ pair >> np.uint64(29)) * _SPREAD >> np.uint64(32))  # type: ignore[return-value]


@njit(cache=True, nogil=True)
def _similar(ids: Array, bounds: Array, one: int, other: int, seen: Array) -> bool:
    size = 2 * (bounds[one + 1] - bounds[one] + bounds[other + 1] - bounds[other])
    for slot in range(size):
        seen[slot] = 0
    either = both = 0
    for side in range(1, 3):  # a slot holds a shingle, and in its two low bits the texts that have it
        text = one if side == 1 else other
        for at in range(bounds[text], bounds[text + 1]):
            shingle = _shingle(ids, at, bounds[text + 1])
            slot = shingle % size
            while seen[slot] and seen[slot] >> 2 != shingle:
                slot = (slot + 1) % size
            either += seen[slot] == 0
            both += side == 2 and seen[slot] & 3 == 1
            seen[slot] |= shingle << 2 | side
    return both >= SIMILAR * either


@njit(cache=True, nogil=True)
def _group(
    ids: Array, bounds: Array, sides: Array, items: Array,
    groups: Array, bands: Array, slots: Array, seen: Array, least: Array,
) -> None:  # fmt: skip
    for item in range(len(items) - 1):
        first, count = items[item], items[item + 1] - items[item]
        size = 4 * count
        for slot in range(size):
            for band in range(_BANDS):
                slots[slot, band] = -1
        for own in range(count):
            text = first + own
            groups[text] = own
            if bounds[text] == bounds[text + 1]:
                continue
            for lane in range(2 * _BANDS):
                least[lane] = 0xFFFFFFFF
            for at in range(bounds[text], bounds[text + 1]):
                shingle = np.uint32(_shingle(ids, at, bounds[text + 1]))
                for lane in range(2 * _BANDS):
                    least[lane] = min(least[lane], np.uint32(shingle * _MULTIPLIERS[lane]))
            for band in range(_BANDS):
                key = bands[own, band] = np.uint64(least[2 * band]) << np.uint64(32) | np.uint64(least[2 * band + 1])
                slot = np.int64(key * _SPREAD >> np.uint64(32)) % size
                other = slots[slot, band]
                while other >= 0 and (bands[other, band] != key or sides[first + other] * sides[text] < 0):
                    slot = (slot + 1) % size
                    other = slots[slot, band]
                if other < 0:
                    slots[slot, band] = own
                elif groups[first + other] < groups[text] and _similar(ids, bounds, first + other, text, seen):
                    groups[text] = groups[first + other]
