"""What an item keeps of its tips. Reading it needs NumPy only."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array, json_value, owners_of
from reviewpick.tips.snippets import gather


class Matches(NamedTuple):
    """A row for each sentence and tip that match."""

    tip: Array  # its place among the tips that were asked for
    sentence: Array
    review: Array
    percent: Array  # the probability


class Links(NamedTuple):
    texts: Array  # the tips, as a JSON list
    offered: Array  # one number: how many tips there were to choose from
    stand_ins: Array  # one boolean
    aspects: Array  # uint64 mask a tip
    term_offsets: Array  # tips + 1
    terms: Array
    subset: Array  # the tips that Algorithm 1 chose
    usual_fit: Array  # each tip's fit with the mean profile of the item's reviewers (PeRView Eq. 6)
    sentence_offsets: Array  # reviews + 1
    efficiency: Array  # a review's share of sentences that match a tip (PeRView Eq. 9)
    match_offsets: Array  # tips + 1: tip i is borne out by match_sentences[match_offsets[i]:match_offsets[i + 1]]
    match_sentences: Array
    match_percent: Array

    @property
    def tips(self) -> list[str]:
        return list(json_value(self.texts))

    def matches(self, tips: Array) -> Matches:
        rows, offsets = gather(self.match_offsets, tips)
        sentences = self.match_sentences[rows]
        return Matches(
            owners_of(offsets), sentences, owners_of(self.sentence_offsets)[sentences], self.match_percent[rows]
        )

    def covers(self, matches: Matches, tips: int) -> Array:
        """Reviews x tips: whether some sentence of the review bears out the tip (PeRView Eq. 10)."""
        covers = np.zeros((len(self.efficiency), tips), bool)
        covers[matches.review, matches.tip] = True
        return covers
