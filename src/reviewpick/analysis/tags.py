"""Tag sentences with aspects, and split those that praise one aspect and fault another."""

import numpy as np
from numba import njit

from reviewpick.analysis.analysed import Opinions
from reviewpick.arrays import Array
from reviewpick.text.languages import CONCEDE, CONTRAST, JOIN, STOP
from reviewpick.text.scan import AFTER_PAUSE, Scan

KEYWORD = 0.5  # the weight from which a term is one of an aspect's keywords
_CLEAR_TONE = 0.3
_ONE = np.uint64(1)


def evidence_of(weights: Array) -> Array:
    """Noisy-OR in logs, so that a sentence's evidence is a sum. A last row of zeros serves unknown terms."""
    evidence = -np.log1p(-((0.97 * weights) ** 1.5))
    return np.vstack([evidence, np.zeros(weights.shape[1])]).astype(np.float32)


def tag(found: Scan, rows: Array, evidence: Array, telling: Array) -> Array:
    """Each sentence's aspects as a mask. A longer sentence needs more evidence, but one seed word is always enough."""
    needed = np.minimum((np.diff(found.token_offsets) / 12) ** 0.6, 3.0)
    masks = np.zeros(len(needed), np.uint64)
    _tag(found.token_offsets, rows, evidence, telling, needed, np.empty(evidence.shape[1], np.float32), masks)
    return masks


def opinions(
    found: Scan, roles: Array, rows: Array, evidence: Array, tones: Array, masks: Array, polarity: Array
) -> Opinions:
    """`rows` and `tones` are by token, `roles` by form, `masks` and `polarity` by sentence."""
    most = len(rows) + 1
    sentence, first, aspects = np.empty(most, np.int32), np.empty(most, np.int64), np.empty(most, np.uint64)
    tone, strongest = np.empty(most, np.float32), np.empty(evidence.shape[1], np.float32)
    count = _clauses(
        found.token_offsets, found.forms, found.token_flags, roles, rows, evidence, tones, masks,
        strongest, sentence, first, aspects, tone,
    )  # fmt: skip
    sentence, first = sentence[:count].copy(), first[:count]
    start, end, own = found.start[sentence], found.end[sentence], polarity[sentence]
    later = np.flatnonzero(sentence[1:] == sentence[:-1]) + 1  # clauses that follow another of their sentence
    last_word = found.forms[first[later] - 1]
    start[later] = found.token_start[first[later]]
    end[later - 1] = found.token_start[first[later] - 1] + np.diff(found.spelling_offsets)[last_word]
    for split in (later - 1, later):
        own[split] = np.tanh(tone[split])
    offsets = np.searchsorted(sentence, found.sentence_offsets)
    return Opinions(offsets, sentence, start, end, aspects[:count].copy(), own)


@njit(cache=True, nogil=True)
def _tag(
    offsets: Array, rows: Array, evidence: Array, telling: Array, needed: Array, sums: Array, masks: Array
) -> None:
    for sentence in range(len(masks)):
        for aspect in range(len(sums)):
            sums[aspect] = 0
        for token in range(offsets[sentence], offsets[sentence + 1]):
            if telling[rows[token]]:
                for aspect in range(len(sums)):
                    sums[aspect] += evidence[rows[token], aspect]
        for aspect in range(len(sums)):
            if sums[aspect] > needed[sentence]:
                masks[sentence] |= _ONE << np.uint64(aspect)


@njit(cache=True, nogil=True)
def _clauses(
    offsets: Array, forms: Array, flags: Array, roles: Array, rows: Array, evidence: Array, tones: Array, masks: Array,
    strongest: Array, sentences: Array, firsts: Array, aspects: Array, tone: Array,
) -> int:  # fmt: skip
    """Write an opinion for each tagged sentence, or one for each run of its clauses that has a tone of its own."""
    count = 0
    for sentence in range(len(masks)):
        mask, begin, end = masks[sentence], offsets[sentence], offsets[sentence + 1]
        if not mask:
            continue
        opening = count
        sentences[count], firsts[count], aspects[count], tone[count] = sentence, begin, 0, 0
        praise = blame = 0.0
        for token in range(begin, end):
            praise, blame = praise + max(tones[token], 0), blame - min(tones[token], 0)
        if not mask & (mask - _ONE) or min(praise, blame) < _CLEAR_TONE:
            aspects[count] = mask
            count += 1
            continue
        for aspect in range(len(strongest)):
            strongest[aspect] = 0
            for token in range(begin, end):
                strongest[aspect] = max(strongest[aspect], evidence[rows[token], aspect])
        token = begin
        while token < end:  # one clause: the aspects that it names, and its tone
            first, named, felt, said = token, np.uint64(0), 0.0, False
            while token < end:
                role = roles[forms[token]]
                if said and (flags[token] & AFTER_PAUSE or role & (CONTRAST | CONCEDE | JOIN)):
                    break
                said |= not role & STOP
                felt += tones[token]
                for aspect in range(len(strongest)):
                    if evidence[rows[token], aspect] >= 0.6 * strongest[aspect]:
                        named |= mask & _ONE << np.uint64(aspect)
                token += 1
            if named and aspects[count] and abs(tone[count]) >= _CLEAR_TONE:
                count += 1
                sentences[count], firsts[count], aspects[count], tone[count] = sentence, first, 0, 0
            aspects[count] |= named
            tone[count] += felt
        last, count = count, opening
        for run in range(opening + 1, last + 1):  # join neighbours, unless they differ in both aspect and tone
            clear = min(abs(tone[run]), abs(tone[count])) >= _CLEAR_TONE
            if clear and tone[run] * tone[count] < 0 and aspects[run] != aspects[count]:
                count += 1
                firsts[count], aspects[count], tone[count] = firsts[run], aspects[run], tone[run]
            else:
                aspects[count] |= aspects[run]
                tone[count] += tone[run]
        count += 1
    return count
