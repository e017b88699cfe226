"""How much a review is worth reading, from 0 to 1. Neither stars nor tone enter it."""

import numpy as np
import polars as pl
from numba import njit
from scipy.special import expit

from reviewpick.arrays import Array, Arrays
from reviewpick.sources.columns import integers
from reviewpick.text.languages import STOP
from reviewpick.text.scan import AFTER_PAUSE, CAPITALISED, Scan

# What is measured in a text, with its log odds before any votes are seen.
_PRIOR = {
    "constant": -4.2,
    "log distinct words": 0.4,
    "log length": 0.3,
    "log sentences": 0.4,
    "log pauses": 0.2,
    "log names": 0.15,
    "log aspects": 0.2,
    "share of sentences with an aspect": 0.0,
    "rarity of its words": 0.5,
    "share of unknown words": -0.5,
    "share of capitalised words": -0.5,
    "share of stop words": 0.0,
}
_TEXT, _VOTES, _VERIFIED, _RECENT = 0.59, 0.35, 0.04, 0.01
_HALF_LIFE = 1460  # days
_SETTLING = 30  # days added to an age, so that a first day's vote does not count as a flood
_STIFFNESS = 150  # about how many reviews' votes it takes to move a weight halfway
_HEEDED = 0.6  # of what the votes say, since they also reward jokes


def text_measures(found: Scan, roles: Array, idf: Array, masks: Array) -> tuple[Array, Array]:
    """The measures of each text (texts x _PRIOR), and how far it is prose (0 to 1). `idf` is 0 for an unknown form."""
    bounds = found.token_offsets[found.sentence_offsets]
    sums = np.zeros((len(bounds) - 1, 7))
    named = np.zeros(len(sums), np.uint64)
    _count(
        found.sentence_offsets,
        bounds,
        found.forms,
        found.token_flags,
        roles,
        idf,
        masks,
        np.full(len(idf), -1),
        sums,
        named,
    )
    distinct, unknown, rarity, capitals, stops, pauses, tagged = sums.T
    tokens, sentences = np.maximum(np.diff(bounds), 1), np.diff(found.sentence_offsets)
    symbols = found.symbols / np.maximum(found.lengths, 20)
    columns = [
        np.ones(len(sums)),
        np.log1p(distinct),
        np.log1p(found.lengths),
        np.log1p(sentences),
        np.log1p(np.minimum(pauses, distinct)),
        np.log1p(np.maximum(capitals - sentences, 0)) * (1 - capitals / tokens),
        np.log1p(np.bitwise_count(named).astype(float)),
        tagged / (sentences + 1),
        (rarity + 15) / (distinct - unknown + 3) - 5,
        unknown / (distinct + 3),
        capitals / (tokens + 3),
        stops / (tokens + 3),
    ]
    variety = distinct / np.maximum(tokens - stops, 1) ** 0.85  # about 1 or more in prose of any length
    prose = np.clip((0.4 - symbols) / 0.25, 0, 1) * np.clip(variety / 0.85, 0, 1) ** 2
    return np.column_stack(columns), prose


def text_quality(measures: Array, prose: Array, weights: Array) -> Array:
    odds = np.zeros(len(prose))
    for column, weight in zip(measures.T, weights, strict=True):  # a matrix product's rounding depends on the batch
        odds += weight * column
    return np.asarray(prose * expit(odds), np.float32)


def review_quality(reviews: pl.DataFrame, of_text: Array, scale: Array) -> Array:
    """`scale` is from `learn_quality`: the day that ages count from, the usual age, and votes' growth with age."""
    today, usual_age, growth = scale
    ages = _ages(reviews, today, usual_age)
    votes = _votes(reviews)
    expected = 2 * ((ages + _SETTLING) / (usual_age + _SETTLING)) ** growth
    voted = votes / (votes + expected) * np.minimum(of_text / 0.3, 1)  # votes do not rescue a joke or a picture
    verified = integers(reviews["verified"])
    # Texts crowd together near 0 and 1, where a flat bonus would rank them by date alone.
    recent = 0.5 ** (ages / _HALF_LIFE) * 4 * of_text * (1 - of_text)
    return np.asarray(_TEXT * of_text + _VOTES * voted + _VERIFIED * verified + _RECENT * recent, np.float32)


def learn_quality(reviews: pl.DataFrame, measures: Array, prose: Array) -> Arrays:
    """Move the prior toward what tells an item's voted reviews from its others, allowing for their age."""
    days = reviews["date"].drop_nulls().to_physical().to_numpy()
    today = float(np.quantile(days, 0.995, method="higher")) if len(days) else 0.0  # not a stray date in the future
    usual_age = today - float(np.median(days)) if len(days) else float(_HALF_LIFE)
    weights, growth = np.array(list(_PRIOR.values())), 0.3
    log_votes, log_age = np.log1p(np.minimum(_votes(reviews), 30)), np.log(_ages(reviews, today, usual_age) + _SETTLING)
    items = reviews["item_id"].rank("dense").to_numpy()
    counted = (np.bincount(items, log_votes)[items] > 0) & (prose > 0.9)
    if counted.any():
        table = np.column_stack([measures[:, 1:], log_age, log_votes])[counted]
        items = items[counted]
        table -= np.column_stack([np.bincount(items, column)[items] / np.bincount(items)[items] for column in table.T])
        known, target = table[:, :-1], table[:, -1]
        prior_odds = known[:, :-1] @ weights[1:]
        slope = max(prior_odds @ target / (prior_odds @ prior_odds + 1e-9), 0.05)  # log votes for a unit of log odds
        start = np.append(slope * weights[1:], 0.1)
        change = np.linalg.solve(known.T @ known + _STIFFNESS * np.eye(len(start)), known.T @ (target - known @ start))
        moved = _HEEDED * change[:-1] / slope
        weights += np.append(-measures[counted, 1:].mean(axis=0) @ moved, moved)
        growth = float(np.clip((start[-1] + change[-1]) / max(log_votes[counted].mean(), 0.3), 0.1, 0.7))
    return {"quality_weights": weights, "vote_scale": np.array([today, usual_age, growth])}


def _votes(reviews: pl.DataFrame) -> Array:
    return np.asarray(np.maximum(integers(reviews["helpful_votes"]), 0), float)


def _ages(reviews: pl.DataFrame, today: float, usual_age: float) -> Array:
    days = reviews["date"].to_numpy()
    return np.where(np.isnat(days), usual_age, np.maximum(today - days.astype(np.int64), 0))


@njit(cache=True, nogil=True)
def _count(
    sentences: Array, bounds: Array, forms: Array, flags: Array, roles: Array, idf: Array, masks: Array,
    last_text: Array, sums: Array, named: Array,
) -> None:  # fmt: skip
    for text in range(len(sums)):
        distinct = unknown = capitals = stops = pauses = 0
        rarity = 0.0
        for token in range(bounds[text], bounds[text + 1]):
            form = forms[token]
            stop = roles[form] & STOP != 0
            new = (last_text[form] != text) & (not stop)
            last_text[form] = text
            distinct, unknown, rarity = distinct + new, unknown + (new & (idf[form] == 0)), rarity + new * idf[form]
            capitals, stops = capitals + (flags[token] & CAPITALISED != 0), stops + stop
            pauses += flags[token] & AFTER_PAUSE
        sums[text, 0], sums[text, 1], sums[text, 2] = distinct, unknown, rarity
        sums[text, 3], sums[text, 4], sums[text, 5] = capitals, stops, pauses
        for sentence in range(sentences[text], sentences[text + 1]):
            named[text] |= masks[sentence]
            sums[text, 6] += masks[sentence] != 0
