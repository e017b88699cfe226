"""One item's arrays, which are all that a selection method sees."""

from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array

VERIFIED, INCENTIVISED, HAS_PHOTOS = 1, 2, 4
UNDATED = np.iinfo(np.int32).min
CRITICAL_STARS = 2
_REAL_SHARE = 0.15


class Reviews(NamedTuple):
    """A row a review, in the order of input."""

    seq: Array
    reader: Array  # history.reader_key of the author
    rating: Array  # NaN if unrated
    stars: Array  # the rating; where the whole item is unrated, the text's tone on the same scale
    votes: Array
    vote_rank: Array  # 0 to 1 within the item
    quality: Array  # 0 to 1
    words: Array
    shortest_passage: Array  # the words in the least that an excerpt could show
    day: Array  # since 1970, or UNDATED
    flags: Array  # VERIFIED | INCENTIVISED | HAS_PHOTOS
    language: Array
    duplicate_group: Array
    importance: Array  # reviews x aspects: PTRS's phi
    praises: Array  # reviews x aspects, boolean
    faults: Array
    promise: Array  # the rows, in the order in which `personal` should consider them


class Passages(NamedTuple):
    """The item's sentences, with the opinions and terms in them. See analysis.analysed for each field."""

    offsets: Array  # reviews + 1
    start: Array
    end: Array
    words: Array
    aspects: Array
    polarity: Array
    joins_previous: Array  # an excerpt must not part this sentence from the one before it
    opinion_offsets: Array  # reviews + 1
    opinion_spans: Array  # opinions x (start, end, sentence)
    opinion_aspects: Array
    opinion_polarity: Array
    term_offsets: Array  # sentences + 1
    terms: Array


class Topics(NamedTuple):
    """What each review says on each topic. The topics are the aspects, and then any named in free text."""

    share: Array  # reviews x topics
    praises: Array
    faults: Array
    tally: Array  # topics x (reviews that mention it, praise it, fault it)
    real_praise: Array  # by topic: more than a rare remark
    real_fault: Array

    @classmethod
    def of(cls, share: Array, praises: Array, faults: Array) -> "Topics":
        mentions, praise, fault = (np.count_nonzero(side, axis=0) for side in (share, praises, faults))
        enough = np.maximum(_REAL_SHARE * (praise + fault), 2 if len(share) > 10 else 1)
        return cls(
            share, praises, faults, np.column_stack([mentions, praise, fault]), praise >= enough, fault >= enough
        )

    def beside(self, more: "Topics") -> "Topics":
        by_review = (np.hstack(pair) for pair in zip(self[:3], more[:3], strict=True))
        return Topics(*by_review, *(np.concatenate(pair) for pair in zip(self[3:], more[3:], strict=True)))
