"""Cut the picks down to the sentences that fit a budget of words."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array, gather, mask_bits, owners_of
from reviewpick.index.choice import Choice
from reviewpick.index.interests import Interests, asked_sentences
from reviewpick.selection.excerpt import Quotes, choose_quotes, reading_lengths
from reviewpick.selection.item import Passages, Reviews
from reviewpick.selection.sides import FAULT, sides_of

GAP = "[…]"


class Excerpt(NamedTuple):
    text: str
    shifts: dict[int, int]  # for each sentence kept, how far its offsets have moved


def sentences_to_keep(
    reviews: Reviews, passages: Passages, choice: Choice, interests: Interests, budget: int
) -> list[list[int]]:
    """For each pick, its rows of `passages` to show. A pick of which nothing fits has none."""
    rows = np.array(choice.rows, np.int64)
    sentences, offsets = gather(passages.offsets, rows)
    pick = owners_of(offsets)
    if not len(sentences):
        return [[] for _ in rows]
    mentions, weights = _mentions(reviews, passages, interests, sentences), interests.weights
    asked = np.zeros(len(pick), bool) if interests.stated is None else mentions @ (interests.stated > 0)
    words, polarity = lengths_of(passages, sentences), passages.polarity[sentences]
    critical = sides_of(polarity, reviews.rating[rows][pick]) == FAULT
    faults = mentions & np.outer(critical, interests.tally.real_fault)
    if choice.tips:  # in each pick, bearing out a tip is one more topic, and the weightiest
        borne = {(n, start) for n, tips in enumerate(choice.tips) for tip in tips for start, _ in tip.sentences}
        bears = np.array(
            [place in borne for place in zip(pick.tolist(), passages.start[sentences].tolist(), strict=True)]
        )
        more = np.eye(len(rows), dtype=bool)[pick] & bears[:, None]
        mentions, faults = np.hstack([mentions, more]), np.hstack([faults, more & False])
        weights, asked = np.append(weights, np.ones(len(rows))), bears

    opens = ~passages.joins_previous[sentences] | (np.diff(pick, prepend=-1) > 0)
    starts = np.flatnonzero(opens)
    lengths = np.add.reduceat(words, starts)
    tone: Array = np.add.reduceat(words * polarity, starts) / np.maximum(lengths, 1)
    mentions, faults = np.logical_or.reduceat(mentions, starts), np.logical_or.reduceat(faults, starts)
    quotes = Quotes(pick[starts], lengths, mentions, faults, tone, np.logical_or.reduceat(asked, starts))
    kept = choose_quotes(quotes, reviews.stars[rows], weights, budget)[np.cumsum(opens) - 1]
    return [sentences[start:end][kept[start:end]].tolist() for start, end in pairwise(offsets.tolist())]


def shortest_passages(reviews: Reviews, passages: Passages, interests: Interests) -> Array:
    """For each review, the words in the least that an excerpt could show: on a stated interest, if it has any."""
    if interests.stated is None:
        return reviews.shortest_passage
    sentences = np.flatnonzero(asked_sentences(passages, interests.stated, interests.relevance))
    opens = np.append(~passages.joins_previous, True)
    opens[passages.offsets] = True
    starts = np.flatnonzero(opens)
    words = reading_lengths(passages.words, np.diff(passages.term_offsets))
    lengths = np.add.reduceat(words, starts[:-1], dtype=np.int32)
    owners = np.searchsorted(passages.offsets, sentences, "right") - 1
    shortest = reviews.shortest_passage.copy()
    shortest[owners] = np.iinfo(shortest.dtype).max
    np.minimum.at(shortest, owners, lengths[np.searchsorted(starts, sentences, "right") - 1])
    return shortest


def excerpt(text: str, passages: Passages, row: int, kept: list[int]) -> Excerpt:
    """The kept sentences in order, with a mark wherever something was left out."""
    first, last = passages.offsets[row : row + 2].tolist()
    if len(kept) == last - first:
        return Excerpt(text, dict.fromkeys(kept, 0))
    shown, shifts, previous = "", {}, first - 1
    for sentence in kept:
        start, end = int(passages.start[sentence]), int(passages.end[sentence])
        if sentence != previous + 1:
            shown += f" {GAP} " if shown else f"{GAP} "
        elif shown:
            shown += text[passages.end[previous] : start]
        shifts[sentence] = len(shown) - start
        shown += text[start:end]
        previous = sentence
    return Excerpt(shown if previous == last - 1 else f"{shown} {GAP}", shifts)


def lengths_of(passages: Passages, sentences: Array) -> Array:
    terms = passages.term_offsets[sentences + 1] - passages.term_offsets[sentences]
    return reading_lengths(passages.words[sentences], terms)


def _mentions(reviews: Reviews, passages: Passages, interests: Interests, sentences: Array) -> Array:
    mentions = mask_bits(passages.aspects[sentences], reviews.importance.shape[1])
    return mentions if interests.relevance is None else np.hstack([mentions, interests.relevance[sentences] > 0])
