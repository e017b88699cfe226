"""The praise and complaints that quotes and themes are drawn from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array, offsets_of, owners_of
from reviewpick.selection.item import INCENTIVISED, Passages, Reviews
from reviewpick.selection.sides import sides_of

_BEST_WORDS = 17


class Remarks(NamedTuple):
    """A row for each sentence or clause that takes a side on an aspect."""

    item: Array
    seq: Array
    sentence: Array  # remarks x (start, end)
    clause: Array  # the same, for the part that takes the side
    aspects: Array
    side: Array  # 1 for praise, -1 for a complaint
    day: Array
    merit: Array  # as a quote, whatever its words
    term_counts: Array
    terms: Array  # each remark's in turn; none for a clause, as terms are known by whole sentences

    @classmethod
    def joined(cls, parts: Sequence["Remarks"]) -> "Remarks":
        return cls(*(np.concatenate(columns) for columns in zip(*parts, strict=True)))


def remarks_of(item: int, reviews: Reviews, passages: Passages, sampled: Array) -> Remarks:
    """`sampled` masks the reviews to draw from. Of near-duplicates, only the first is."""
    first_of_its_kind = np.zeros(len(sampled), bool)
    first_of_its_kind[np.unique(reviews.duplicate_group, return_index=True)[1]] = True
    owner = owners_of(passages.opinion_offsets)
    strength, sides = np.abs(passages.opinion_polarity), sides_of(passages.opinion_polarity, reviews.rating[owner])
    borne_out = np.nan_to_num(sides * (reviews.stars[owner] - 3.5))  # by the review's stars
    sure = (sides != 0) & (strength + 0.15 * borne_out >= 0.5)  # better no quote than a misread one
    rows = np.flatnonzero(sure & (sampled & first_of_its_kind)[owner])
    review, spans = owner[rows], passages.opinion_spans[rows]
    sentence = spans[:, 2]
    is_whole = np.bincount(passages.opinion_spans[:, 2], minlength=len(passages.start))[sentence] == 1
    stands_alone = ~(passages.joins_previous | np.append(passages.joins_previous[1:], False))[sentence]
    merit = (
        strength[rows]
        + 0.4 * borne_out[rows].clip(-2, 1)
        + 0.5 * reviews.quality[review]
        + 0.6 * is_whole
        + 0.6 * stands_alone
        - 0.5 * (np.bitwise_count(passages.aspects[sentence]) - 1.0)
        - 0.8 * np.log(np.maximum(passages.words[sentence], 1) / _BEST_WORDS) ** 2
        - 0.5 * (reviews.flags[review] & INCENTIVISED > 0)
    )
    counts = np.diff(passages.term_offsets)[sentence] * is_whole
    offsets = offsets_of(counts)
    places = np.arange(offsets[-1]) + np.repeat(passages.term_offsets[sentence] - offsets[:-1], counts)
    return Remarks(
        item=np.full(len(rows), item, np.int32),
        seq=reviews.seq[review],
        sentence=np.column_stack([passages.start[sentence], passages.end[sentence]]),
        clause=spans[:, :2],
        aspects=passages.opinion_aspects[rows],
        side=sides[rows],
        day=reviews.day[review],
        merit=merit,
        term_counts=counts,
        terms=passages.terms[places],
    )
