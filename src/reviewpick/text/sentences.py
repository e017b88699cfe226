"""Find where sentences end, in a compiled loop over code points."""

import numpy as np
from numba import njit

from reviewpick.arrays import Array
from reviewpick.text.characters import (
    APOSTROPHE,
    BANG,
    BULLET,
    CASELESS,
    CLOSER,
    DIGIT,
    DOT,
    IDEOGRAPH,
    LOWER,
    NEWLINE,
    PAUSE,
    SPACE,
    UPPER,
    WIDE_STOP,
)


def _packed(words: str) -> Array:
    return np.array([int.from_bytes(word.encode()[::-1]) for word in words.split()], np.int64)


# A full stop after one of the first never ends a sentence; after one of the second, only before a capital.
_TITLES = _packed("mr mrs ms dr prof vs approx aprox incl esp eg ie cf mt sr sra mme bzw ca evtl ggf inkl")
_UNITS = _packed(
    "etc st ave blvd rd min mins hr hrs sec oz lb lbs ft sq pp appt apt dept inc ltd co jr usw "
    "jan feb apr aug sep sept oct nov dec mon tue tues wed thu thur thurs fri"
)
_NUMBERED = _packed("no nr num vol ver rm")  # before a digit
_SAINT = int(_packed("st")[0])
_LONG = 60  # words, or characters of a script without spaces, past which a run-on sentence ends at the next comma
_TOO_LONG = 120  # and past which it ends anyway


@njit(cache=True, nogil=True)
def _among(word: int, words: Array) -> bool:
    found = False
    for other in words:
        found |= other == word
    return found


@njit(cache=True, nogil=True)
def _dot_ends(points: Array, kinds: Array, start: int, dot: int, after: int, following: int, end: int) -> bool:
    """Whether the dots at dot:after end the sentence that began at `start`; the next non-space is at `following`."""
    coming = kinds[following]
    if (after - dot > 1 and kinds[dot + 1] == DOT) or points[dot] != 46:  # an ellipsis
        return bool(coming in (UPPER, CASELESS, IDEOGRAPH))
    first, word = dot, 0
    while first > start and kinds[first - 1] <= DIGIT:
        first -= 1
        word = (word << 8 | (points[first] | 32) & 255) if dot - first < 8 else 0
    length = dot - first
    if length and first == start and length <= 2 and kinds[first] == DIGIT:  # the number of a list entry
        return False
    if _among(word, _TITLES) or (coming == DIGIT and _among(word, _NUMBERED)):
        return False
    if following == dot + 1:  # no space: "clean.The staff", but not "4.50", "shop.com" or "U.S.A"
        capitalised = coming == UPPER and following + 1 < end and kinds[following + 1] in (LOWER, SPACE, APOSTROPHE)
        return bool(coming == IDEOGRAPH or (capitalised and (length != 1 or kinds[first] == DIGIT)))
    if length == 1 and kinds[first] != DIGIT:
        if first > start and kinds[first - 1] == DOT:  # "p.m.", "U.S.", and "e.g." or "i.e.", which lead on
            return bool(coming == UPPER and word != 103 and word != 101)
        return bool(kinds[first] != UPPER or word == 105)  # an initial, unless it is "I"
    if word == _SAINT and (
        first == start or (first - start > 1 and kinds[first - 2] == LOWER and kinds[first] == UPPER)
    ):
        before = first - 2
        while before > start and kinds[before - 1] <= DIGIT:
            before -= 1
        if first == start or kinds[before] == LOWER:  # "near St. Mark's", not "on Main St. The"
            return False
    return bool(coming == UPPER or not _among(word, _UNITS))


@njit(cache=True, nogil=True)
def sentence_end(points: Array, kinds: Array, start: int, end: int) -> int:
    """Where the sentence that begins at `start` stops, in a text that stops at `end`."""
    at, spaces, unspaced = start, 0, 0
    while at < end:
        kind = kinds[at]
        if kind < IDEOGRAPH:
            at += 1
        elif kind == NEWLINE or (kind == BULLET and at > start):
            return at
        elif kind in (DOT, BANG, WIDE_STOP):
            after, plain = at, True
            while after < end and DOT <= kinds[after] <= CLOSER:
                plain &= kinds[after] in (DOT, CLOSER)
                after += 1
            following = after
            while following < end and kinds[following] == SPACE:
                following += 1
            if following == end:
                return after
            if plain:
                if _dot_ends(points, kinds, start, at, after, following, end):
                    return after
            elif kind == WIDE_STOP or following > after or kinds[following] in (UPPER, CASELESS, IDEOGRAPH):
                quoted = kinds[after - 1] == CLOSER and kinds[following] == LOWER  # 'a "wow!" moment'
                if not quoted:
                    return after
            at = after
        else:
            unspaced += kind == IDEOGRAPH and points[at] > 255
            if unspaced > _LONG and (kind == SPACE or kinds[at - 1] == PAUSE or unspaced > 2 * _TOO_LONG):
                return at
            if kind == SPACE and kinds[at - 1] != SPACE:
                spaces += 1
                if spaces >= _TOO_LONG or (spaces >= _LONG and points[at - 1] in (44, 59)):
                    return at
            at += 1
    return end
