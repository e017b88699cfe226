"""Sentences or whole tips, in the form in which they are compared."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from reviewpick.analysis.analysed import Analysed, Skimmed
from reviewpick.arrays import Array, gather, offsets_of, owners_of


class Snippets(NamedTuple):
    offsets: Array  # snippet i holds the terms ids[offsets[i]:offsets[i + 1]]
    ids: Array
    aspects: Array  # uint64 mask
    polarity: Array
    words: Array

    @property
    def size(self) -> int:
        return len(self.words)

    @property
    def terms(self) -> Array:
        """How many each has."""
        return np.diff(self.offsets)

    @property
    def informative(self) -> Array:
        """Whether each names an aspect or has several terms, as "Wow!" does not."""
        return np.asarray((self.aspects > 0) | (self.terms > 1))

    def take(self, rows: Array) -> Snippets:
        places, offsets = gather(self.offsets, rows)
        return Snippets(offsets, self.ids[places], self.aspects[rows], self.polarity[rows], self.words[rows])

    def between(self, start: int, end: int) -> Snippets:
        offsets = self.offsets[start : end + 1]
        tags = self.aspects[start:end], self.polarity[start:end], self.words[start:end]
        return Snippets(offsets - offsets[0], self.ids[offsets[0] : offsets[-1]], *tags)

    def merged(self, groups: Array) -> Snippets:
        """One snippet for each run of rows groups[i]:groups[i + 1]. Its tone is their mean, by words."""
        owners, size = owners_of(groups), len(groups) - 1
        aspects = np.zeros(size, np.uint64)
        np.bitwise_or.at(aspects, owners, self.aspects)
        words = np.bincount(owners, self.words, size)
        polarity = np.bincount(owners, self.polarity.astype(np.float64) * self.words, size) / np.maximum(words, 1)
        return Snippets(self.offsets[groups], self.ids, aspects, polarity.astype(np.float32), words.astype(np.int32))

    def followed_by(self, others: Snippets) -> Snippets:
        offsets = np.concatenate([self.offsets[:-1], others.offsets + len(self.ids)])
        return Snippets(offsets, *(np.concatenate(pair) for pair in zip(self[1:], others[1:], strict=True)))


class Points(NamedTuple):
    """What a sentence can bear out of some tips. "Good oysters. Long wait." is borne out by either of its points."""

    snippets: Snippets
    offsets: Array  # tips + 1: a tip's rows are the whole of it, and then its sentences if it has several
    spans: Array  # rows x 2: a sentence's start and end in its tip, and zeros for a whole tip

    @classmethod
    def of(cls, sentences: Snippets, groups: Array, spans: Array) -> Points:
        """Tip i has the sentences groups[i]:groups[i + 1]. Only an informative one is a point."""
        owners, tips = owners_of(groups), np.arange(len(groups) - 1)
        parts = np.flatnonzero((np.diff(groups)[owners] > 1) & sentences.informative)
        tip_of = np.concatenate([tips, owners[parts]])
        both, order = sentences.merged(groups).followed_by(sentences.take(parts)), np.argsort(tip_of, kind="stable")
        spans = np.concatenate([np.zeros((len(tips), 2), spans.dtype), spans[parts]])
        return cls(both.take(order), offsets_of(np.bincount(tip_of, minlength=len(tips))), spans[order])

    def take(self, tips: Array) -> Points:
        rows, offsets = gather(self.offsets, tips)
        return Points(self.snippets.take(rows), offsets, self.spans[rows])

    def wholes(self, tips: Array) -> Snippets:
        return self.snippets.take(self.offsets[tips])


def sentence_snippets(analysed: Analysed | Skimmed) -> Snippets:
    sentences = analysed.sentences
    return Snippets(analysed.terms.offsets, analysed.terms.ids, sentences.aspects, sentences.polarity, sentences.words)
