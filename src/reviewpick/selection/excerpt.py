"""Fit the picks into a budget of words, in whole sentences, without turning any review's sense."""

from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array
from reviewpick.selection.item import CRITICAL_STARS

_DEPTH = 0.12  # a topic that is covered already is still worth this share
_CRITICISM = 0.5
_OPINION = 0.4  # what a strong tone takes off a quote's cost: a verdict says more than a remark in passing
_CLEAR = 0.2  # in polarity
_FRAGMENT = 4  # words: less, such as "Not once.", makes no sense cut out of its text
_STOP_COST = 4.0  # in words: each passage is one more jump for the eye, and the shortest say little


class Quotes(NamedTuple):
    """A row for each run of sentences that must stay together, in the order of the picks and of their texts."""

    pick: Array
    words: Array
    mentions: Array  # quotes x topics, boolean
    faults: Array  # quotes x topics: real criticism
    polarity: Array
    asked: Array  # it is what the reader asked about


def reading_lengths(words: Array, terms: Array) -> Array:
    """Sentences' lengths in words, from their counts of whitespace-separated words and of terms.

    In Chinese or Japanese each character but the commonest is a term, so this makes about two characters a word.
    """
    lengths: Array = np.maximum(words, 2 * terms // 3)
    return lengths


def choose_quotes(quotes: Quotes, stars: Array, interests: Array, budget: int) -> Array:
    """Which quotes to show: first one that carries each pick's verdict, and then what adds most for its words."""
    facets = np.hstack([quotes.mentions, quotes.faults]).astype(np.float64)
    worth = np.concatenate([interests, _CRITICISM * interests])
    floor = _DEPTH * (quotes.mentions @ interests) + 0.004
    cost = (quotes.words + _STOP_COST) * (1 - _OPINION * np.abs(quotes.polarity))
    telling = (quotes.mentions @ interests > 0) | ((quotes.words >= 2 * _FRAGMENT) & (np.abs(quotes.polarity) > 0.8))
    leads = _leads(quotes, stars, budget * 2 // max(len(stars), 2))
    least = np.full(len(stars), budget + 1)
    np.minimum.at(least, quotes.pick[leads], quotes.words[leads])
    waiting = np.cumsum(np.where(least > budget, 0, least)) <= budget  # the last picks give way if not all fit
    waiting &= least <= budget
    opened, chosen = np.zeros(len(stars), bool), np.zeros(len(cost), bool)
    while True:
        if waiting.any():  # leave room for the other picks' leads
            allowed = (
                leads & waiting[quotes.pick] & (quotes.words <= budget - least[waiting].sum() + least[quotes.pick])
            )
        else:
            allowed = telling & ~chosen & opened[quotes.pick] & (quotes.words <= budget)
        if not allowed.any():
            return chosen
        best = int(np.argmax((facets @ worth + floor) / cost * allowed))
        chosen[best] = opened[quotes.pick[best]] = True
        waiting[quotes.pick[best]] = False
        worth *= 1 - facets[best]
        budget -= int(quotes.words[best])


def _leads(quotes: Quotes, stars: Array, short: int) -> Array:
    """The quotes that could stand alone for their review: they agree with its stars, if any that is short does.

    One on what the reader asked about comes first, unless it goes against the stars: then it follows the verdict.
    """
    own = stars[quotes.pick]
    verdict = (own >= 4).astype(np.int8) - (own <= CRITICAL_STARS)
    agrees, harmless = (verdict == 0) | (verdict * quotes.polarity > _CLEAR), verdict * quotes.polarity > -_CLEAR
    standing = np.where(quotes.words <= short, np.where(agrees, 6, 4 * harmless), 2 * agrees)
    standing += 4 * (quotes.asked & harmless & (quotes.words <= short)) + (quotes.words >= _FRAGMENT)
    best = np.zeros(len(stars), np.int64)
    np.maximum.at(best, quotes.pick, standing)
    leads: Array = standing == best[quotes.pick]
    return leads
