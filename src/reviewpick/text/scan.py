"""Split a batch of texts into sentences and words, in one compiled pass."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit

from reviewpick.arrays import Array, offsets_of
from reviewpick.text.characters import APOSTROPHE, DOT, IDEOGRAPH, LAST, NEWLINE, PAUSE, SPACE, character_tables
from reviewpick.text.sentences import sentence_end
from reviewpick.text.words import KEY_START, KEY_STEP

_START, _STEP, _SPREAD = np.uint64(KEY_START), np.uint64(KEY_STEP), np.uint64(0x9E3779B97F4A7C15)
AFTER_PAUSE, CAPITALISED = 1, 2


class Scan(NamedTuple):
    """Texts hold sentences, which hold tokens. A token is one use of a form: a distinct lower-case word."""

    sentence_offsets: Array  # int64, texts + 1
    start: Array  # int32 a sentence, code points into its text
    end: Array
    words: Array  # int32 a sentence, whitespace-separated
    token_offsets: Array  # int64, sentences + 1
    forms: Array  # int32 a token: its row in `keys`
    token_start: Array  # int32 a token, code points into its text
    token_flags: Array  # uint8 a token: AFTER_PAUSE (a comma, dash or the like) and CAPITALISED
    symbols: Array  # int32 a text: characters that are neither letters nor spaces
    lengths: Array  # int64 a text, in code points
    keys: Array  # uint64 a form, as `word_key` gives
    spelling_offsets: Array  # int64, forms + 1, into `letters`
    letters: Array  # uint32

    def spell(self, forms: Array) -> list[str]:
        letters = self.letters.tobytes().decode("utf-32-le")
        spans = zip(self.spelling_offsets[forms].tolist(), self.spelling_offsets[forms + 1].tolist(), strict=True)
        return [letters[start:end] for start, end in spans]

    def only(self, kept: Array) -> "Scan":
        """Just the texts marked in `kept`. Forms keep their numbers."""
        sentence_counts, token_counts = np.diff(self.sentence_offsets), np.diff(self.token_offsets)
        sentences = np.repeat(kept, sentence_counts)
        tokens = np.repeat(sentences, token_counts)
        return self._replace(
            sentence_offsets=offsets_of(sentence_counts[kept]),
            token_offsets=offsets_of(token_counts[sentences]),
            **{name: getattr(self, name)[kept] for name in ("symbols", "lengths")},
            **{name: getattr(self, name)[sentences] for name in ("start", "end", "words")},
            **{name: getattr(self, name)[tokens] for name in ("forms", "token_start", "token_flags")},
        )


def scan(texts: Sequence[str]) -> Scan:
    """A stretch of text with no word in it, such as a row of stars, is no sentence. A run-on one is cut."""
    points = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), np.uint32)
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    kind_table, lower = character_tables()
    kinds = np.empty(len(points), np.uint8)
    most = _classify(points, kind_table, kinds) + len(texts) + 1  # at least the number of tokens
    sentence_offsets, symbols = np.zeros(len(texts) + 1, np.int64), np.zeros(len(texts), np.int32)
    spans, token_offsets = np.empty((3, most), np.int32), np.empty(most + 1, np.int64)
    token_keys, token_start, flags = np.empty(most, np.uint64), np.empty(most, np.int32), np.empty(most, np.uint8)
    places = np.empty((most, 2), np.int64)
    tokens = _split(
        points, kinds, lower, offsets_of(lengths),
        sentence_offsets, spans, token_offsets, token_keys, token_start, flags, places, symbols,
    )  # fmt: skip
    slots = np.zeros(2 << int(tokens).bit_length(), np.int32)
    forms, keys = np.empty(tokens, np.int32), np.empty(tokens, np.uint64)
    spelling, letters = np.empty(tokens + 1, np.int64), np.empty(len(points), np.uint32)
    distinct = _number_forms(points, lower, token_keys, places, slots, forms, keys, spelling, letters)
    sentences = sentence_offsets[-1]
    start, end, words = spans[:, :sentences].copy()
    return Scan(
        sentence_offsets, start, end, words, token_offsets[: sentences + 1].copy(),
        forms, token_start[:tokens], flags[:tokens], symbols, lengths,
        keys[:distinct].copy(), spelling[: distinct + 1].copy(), letters[: spelling[distinct]].copy(),
    )  # fmt: skip


@njit(cache=True, nogil=True)
def _classify(points: Array, kind_table: Array, kinds: Array) -> int:
    """Fill `kinds`, and count the places where a word may begin."""
    beginnings, inside = 0, False
    for at in range(len(points)):
        kind = kinds[at] = kind_table[min(points[at], LAST)]
        beginnings += (kind == IDEOGRAPH) | ((kind < IDEOGRAPH) & (not inside))
        inside = kind < IDEOGRAPH
    return beginnings


@njit(cache=True, nogil=True)
def _split(
    points: Array, kinds: Array, lower: Array, bounds: Array,
    sentence_offsets: Array, spans: Array, token_offsets: Array,
    keys: Array, token_start: Array, flags: Array, places: Array, symbols: Array,
) -> int:  # fmt: skip
    sentence = token = token_offsets[0] = 0
    for text in range(len(bounds) - 1):
        base = at = bounds[text]
        while at < bounds[text + 1]:
            if SPACE <= kinds[at] <= NEWLINE:
                at += 1
                continue
            start, end = at, sentence_end(points, kinds, at, bounds[text + 1])
            while kinds[end - 1] == SPACE:
                end -= 1
            words, paused = 1, 0
            while at < end:
                kind = kinds[at]
                if kind > IDEOGRAPH:
                    if kind == SPACE:
                        words += kinds[at - 1] != SPACE
                    else:
                        symbols[text] += 1
                        joins = start < at < end - 1 and kinds[at - 1] < IDEOGRAPH and kinds[at + 1] < IDEOGRAPH
                        if (kind == PAUSE and not (joins and points[at] == 45)) or (kind == DOT and not joins):
                            paused = AFTER_PAUSE
                    at += 1
                    continue
                first, key = at, _START
                while True:
                    key = (key ^ np.uint64(lower[points[at]])) * _STEP
                    at += 1
                    if at == end or kind == IDEOGRAPH:
                        break
                    if kinds[at] >= IDEOGRAPH and not (
                        kinds[at] == APOSTROPHE and at + 1 < end and kinds[at + 1] < IDEOGRAPH
                    ):
                        break
                keys[token], token_start[token] = key, first - base
                flags[token] = paused | (CAPITALISED if lower[points[first]] != points[first] else 0)
                places[token, 0], places[token, 1] = first, at
                token += 1
                paused = 0
            if token > token_offsets[sentence]:
                spans[0, sentence], spans[1, sentence], spans[2, sentence] = start - base, end - base, words
                sentence += 1
                token_offsets[sentence] = token
        sentence_offsets[text + 1] = sentence
    return token


@njit(cache=True, nogil=True)
def _number_forms(
    points: Array, lower: Array, token_keys: Array, places: Array,
    slots: Array, forms: Array, keys: Array, spelling: Array, letters: Array,
) -> int:  # fmt: skip
    """Give each distinct word a number, by an open-addressed table, and keep its spelling."""
    distinct = written = spelling[0] = 0
    mask = len(slots) - 1
    for token in range(len(forms)):
        key = token_keys[token]
        slot = np.int64(key * _SPREAD >> np.uint64(32)) & mask
        while slots[slot] and keys[slots[slot] - 1] != key:
            slot = (slot + 1) & mask
        if not slots[slot]:
            keys[distinct] = key
            for at in range(places[token, 0], places[token, 1]):
                letters[written] = lower[points[at]]
                written += 1
            distinct += 1
            slots[slot], spelling[distinct] = distinct, written
        forms[token] = slots[slot] - 1
    return distinct
