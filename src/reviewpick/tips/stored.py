"""What an item keeps of its tips. Reading it needs NumPy only."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array, gather, owners_of

LONGEST_STAND_IN = 140  # characters


class Matches(NamedTuple):
    """A row for each sentence and tip that match."""

    tip: Array  # its place among the tips that were asked for
    point: Array  # what the sentence bears out of that tip
    sentence: Array
    review: Array
    percent: Array  # the probability

    def where(self, kept: Array) -> Matches:
        return Matches(*(column[kept] for column in self))


class Links(NamedTuple):
    """The points are the tips, whole, and after them the sentences of those that have several."""

    texts: Array  # of the points, as a JSON list
    offered: Array  # one number: how many tips there were to choose from
    stand_ins: Array  # one boolean
    aspects: Array  # uint64 mask a point
    term_offsets: Array  # points + 1
    terms: Array
    subset: Array  # the tips that Algorithm 1 chose
    usual_fit: Array  # each tip's fit with the mean profile of the item's reviewers (PeRView Eq. 6)
    sentence_offsets: Array  # reviews + 1
    efficiency: Array  # a review's share of sentences that match a tip (PeRView Eq. 9)
    match_offsets: Array  # tips + 1: tip i is borne out by match_sentences[match_offsets[i]:match_offsets[i + 1]]
    match_sentences: Array
    match_percent: Array
    match_points: Array | None = None  # left out where every tip is a single point

    @property
    def tip_count(self) -> int:
        return len(self.match_offsets) - 1

    def matches(self, tips: Array) -> Matches:
        rows, offsets = gather(self.match_offsets, tips)
        places, sentences = owners_of(offsets), self.match_sentences[rows]
        points = tips[places] if self.match_points is None else self.match_points[rows]
        reviews = owners_of(self.sentence_offsets)[sentences]
        return Matches(places, points, sentences, reviews, self.match_percent[rows])

    def covers(self, matches: Matches, tips: int) -> Array:
        """Reviews x tips: whether some sentence of the review bears out the tip (PeRView Eq. 10)."""
        covers = np.zeros((len(self.efficiency), tips), bool)
        covers[matches.review, matches.tip] = True
        return covers
