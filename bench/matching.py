"""`match`, beside a Python loop that gives the same probabilities."""

from collections.abc import Sequence
from itertools import pairwise
from math import copysign, exp
from operator import mul

import numpy as np
import polars as pl

import reviewpick
from bench import traffic
from bench.measuring import Setup, seconds
from bench.tables import Comparison, Result
from reviewpick.tips import classifier
from reviewpick.tips.matcher import Matcher
from reviewpick.tips.similarities import Side

_SIZES = (1_000, 100), (5_000, 300)
_LOOPED = 200  # sentences: the loop's time is scaled up from these


def against_a_loop(setup: Setup) -> list[Result]:
    results: list[Result] = []
    with reviewpick.open(setup.index_path) as index:
        with index._database.reading() as session:
            matcher = index._view(session).learned().matcher
        every = sentences_of(index, traffic.some_texts(setup, 2_000))
        for counts in _SIZES:
            sentences, tips = (every.sample(count, with_replacement=True, seed=count) for count in counts)
            ours = seconds(lambda: index.match(sentences, tips))  # noqa: B023
            loop = seconds(lambda: looped(matcher, sentences[:_LOOPED], tips), rounds=1)  # noqa: B023
            what = f"`match`, {counts[0]:,} sentences with {counts[1]} tips"
            results.append(Comparison(what, ours, "a Python loop", loop * counts[0] / _LOOPED, faster=100))
    return [
        *results,
        "The Python loop is handed each text's terms and vectors, and works out the same similarities and "
        f"probability pair by pair. It is timed on {_LOOPED} sentences, and scaled. `match` starts from the texts.",
    ]


def sentences_of(index: reviewpick.Index, texts: pl.Series) -> pl.Series:
    spans = index.analyze(texts)
    return texts.gather(spans["text_index"]).str.slice(spans["start"], spans["end"] - spans["start"])


def looped(matcher: Matcher, sentences: pl.Series, tips: pl.Series) -> list[list[float]]:
    """The default matcher, for tips of one sentence."""
    rows, columns = (matcher.side(matcher.whole(texts)) for texts in (sentences, tips))
    weights, generality = matcher.classifier.coefficients, matcher.knowledge.subjects.generality(columns.subjects)
    tips_seen = list(zip(_described(columns), generality.tolist(), columns.snippets.terms.tolist(), strict=True))
    probabilities = []
    for terms, subject, aspects, tone in _described(rows):
        row = []
        for (tip_terms, tip_subject, tip_aspects, tip_tone), general, length in tips_seen:
            contained = sum(weight**2 for term, weight in tip_terms.items() if term in terms)
            odds = matcher.classifier.intercept + weights["containment"] * contained
            odds += weights["subject"] * sum(map(mul, subject, tip_subject))
            odds += weights["instance"] * general * sum(map(mul, aspects, tip_aspects))
            agreement = copysign(min(abs(tone), abs(tip_tone)), tone * tip_tone)
            same_words = min(contained * min(max(length / 2.2, 0.9), 2), 1) ** 2
            unopposed = _between(agreement, classifier._OPPOSED, (0, 1))
            sides = max(_between(agreement, classifier._AGREEMENT, classifier._SAME_SIDE), same_words * unopposed)
            row.append(sides / (1 + exp(-odds)))
        probabilities.append(row)
    return probabilities


def _described(side: Side) -> list[tuple[dict[int, float], list[float], list[float], float]]:
    columns, weights = (np.split(each, side.bags.offsets[1:-1]) for each in (side.bags.columns, side.tfidf))
    terms = [dict(zip(own.tolist(), tfidf.tolist(), strict=True)) for own, tfidf in zip(columns, weights, strict=True)]
    arrays = side.subjects.vectors, side.subjects.aspects, side.snippets.polarity
    return list(zip(terms, *(array.tolist() for array in arrays), strict=True))


def _between(value: float, points: Sequence[float], heights: Sequence[float]) -> float:
    for (left, right), (low, high) in zip(pairwise(points), pairwise(heights), strict=True):
        if value < right:
            return low + (high - low) * max(value - left, 0) / (right - left)
    return heights[-1]
