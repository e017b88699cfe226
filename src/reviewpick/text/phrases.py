"""Find phrases such as "front desk" or "check-in", which count as one term."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from reviewpick.arrays import Array
from reviewpick.text.keys import chain, find
from reviewpick.text.scan import AFTER_PAUSE, Scan
from reviewpick.text.words import term_ids, words_of


def phrase_parts(phrase: str, stemmer: str) -> list[int]:
    return term_ids(words_of(phrase), stemmer)


def phrase_id(parts: Sequence[int]) -> int:
    """A word's own term id, or one for several words in a row."""
    return int(reduce(chain, np.array(parts, np.uint32)[:, None])[0])


def phrase_beginnings(phrases: Sequence[Sequence[int]]) -> Array:
    """The sorted ids of every unfinished phrase: its first word, its first two, and so on."""
    beginnings = [phrase_id(parts[:length]) for parts in phrases for length in range(1, len(parts))]
    return np.unique(np.array(beginnings, np.uint32))


def join_phrases(found: Scan, form_ids: Array, token_rows: Array, beginnings: Array, ids: Array) -> Array:
    """`token_rows`, with each phrase's row among `ids` on its first token and -1 on its others."""
    rows = token_rows.copy()
    at = np.flatnonzero((find(beginnings, form_ids) >= 0).take(found.forms))
    so_far, length = form_ids[found.forms[at]], 1
    limits = found.token_offsets[np.searchsorted(found.token_offsets, at, side="right")]
    while len(at):
        goes_on = at + length < limits
        goes_on[goes_on] = found.token_flags[at[goes_on] + length] & AFTER_PAUSE == 0
        at, limits = at[goes_on], limits[goes_on]
        so_far = chain(so_far[goes_on], form_ids[found.forms[at + length]])
        length += 1
        matched = find(ids, so_far)
        rows[at[matched >= 0, None] + np.arange(1, length)] = -1
        rows[at[matched >= 0]] = matched[matched >= 0]
        unfinished = find(beginnings, so_far) >= 0
        at, limits, so_far = at[unfinished], limits[unfinished], so_far[unfinished]
    return rows
