"""Merge similarities into the probability of a match: that two texts have one subject, and take one side on it.

Only the first part is fitted. Labelled pairs are usually drawn from one side, all praise or all blame, and a
regression would learn from them that tone does not matter.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.special import logit

from reviewpick.arrays import Array
from reviewpick.errors import SourceError

_BINS = 16
_AGREEMENT = (-0.5, 0.0, 0.55, 0.7)  # the weaker of two polarities, with the sign of their product
_SAME_SIDE = (0.0, 0.35, 0.5, 1.0)  # and the probability that goes with each
_OPPOSED = (-0.3, -0.2)  # below this agreement, shared words are no sign of a match


class Classifier(NamedTuple):
    coefficients: dict[str, float]  # by similarity, the most informative first
    intercept: float

    @property
    def wording(self) -> str:
        """The similarity that says whether two texts use the same words."""
        return "containment" if "containment" in self.coefficients else "tfidf"

    def log_odds(self, similarities: Mapping[str, Array]) -> Array:
        """Of one subject."""
        total = np.full(similarities[self.wording].shape, self.intercept, np.float32)
        for name, coefficient in self.coefficients.items():
            total += coefficient * similarities[name]
        return total


def same_side(wording: Array, sentence_polarity: Array, tip_polarity: Array, tip_terms: Array) -> Array:
    """The probability that two texts agree: both are clearly of one tone (Eq. 18), or they use the same words.

    The second way is for facts and advice, such as "Cash only". Half of a long tip is a sign of a match, whereas
    half of "Terrible pizza" is none. The arrays broadcast.
    """
    columns = np.broadcast_arrays(wording, sentence_polarity, tip_polarity, np.clip(tip_terms / 2.2, 0.9, 2))
    wording, one_tone, other_tone, telling = (np.array(column, np.float32, order="C").ravel() for column in columns)
    sides = np.empty(columns[0].shape, np.float32)
    _same_side(wording, one_tone, other_tone, telling, sides.ravel())
    return sides


@njit(cache=True, nogil=True)
def _same_side(wording: Array, one_tone: Array, other_tone: Array, telling: Array, sides: Array) -> None:
    for pair in range(len(sides)):
        one, other, same_tone = one_tone[pair], other_tone[pair], 0.0
        agreement = np.copysign(min(abs(one), abs(other)), one * other)
        for step in range(len(_AGREEMENT) - 1):
            rise = _SAME_SIDE[step + 1] - _SAME_SIDE[step]
            same_tone += rise * _ramp(agreement, _AGREEMENT[step], _AGREEMENT[step + 1])
        same_words = min(wording[pair] * telling[pair], 1.0) ** 2
        sides[pair] = max(same_tone, same_words * _ramp(agreement, _OPPOSED[0], _OPPOSED[1]))


@njit(cache=True, nogil=True)
def _ramp(value: float, start: float, end: float) -> float:
    return min(max((value - start) * (1 / (end - start)), 0.0), 1.0)


def match_probability(log_odds: Array, sides: Array) -> Array:
    """`sides` is what `same_side` gives."""
    return np.asarray(sides / (1 + np.exp(-np.maximum(log_odds, -80))))


def shipped_classifier(name: str) -> Classifier:
    """Fitted by `fit_classifier` on the restaurant pairs of ThinkP (Cattan et al., ACL 2023; CDLA-Sharing-1.0)."""
    return Classifier(**json.loads(files("reviewpick.tips").joinpath("coefficients.json").read_bytes())[name])


def mutual_information(values: Array, matches: Array) -> float:
    """In bits, between a similarity, cut into bins of equal count, and the labels."""
    from sklearn.metrics import mutual_info_score

    edges = np.unique(np.quantile(values, np.linspace(0, 1, _BINS + 1), method="lower"))
    return float(mutual_info_score(matches, np.searchsorted(edges, values)) / np.log(2))


def fit_classifier(similarities: Mapping[str, Array], sides: Array, matches: Array) -> Classifier:
    """A logistic regression. Matches are rare, so its intercept is moved to where F1 on these pairs is best."""
    from sklearn.linear_model import LogisticRegression

    names = sorted(similarities, key=lambda name: (-mutual_information(similarities[name], matches), name))
    values = np.column_stack([similarities[name] for name in names]).astype(np.float64)
    scale = np.maximum(values.std(axis=0), 1e-3)
    weights = LogisticRegression(C=0.1, max_iter=1000).fit(values / scale, matches).coef_[0] / scale
    coefficients = dict(zip(names, weights.round(4).tolist(), strict=True))
    possible = sides > 0.5  # the others are no match, whatever the intercept
    if not matches[possible].any():
        raise SourceError("No labelled match agrees in tone or in wording. Check the column match, or add more pairs.")
    margins = (values @ weights)[possible] - logit(0.5 / sides[possible].astype(np.float64))
    return Classifier(coefficients, round(-_best_threshold(margins, matches[possible], matches.sum()), 4))


def _best_threshold(scores: Array, matches: Array, all_matches: int) -> float:
    """The middle of the range of thresholds whose F1 is within 2% of the best: the very best is noisy."""
    order = np.argsort(-scores, kind="stable")
    scores, f1 = scores[order], 2 * np.cumsum(matches[order]) / (np.arange(1, len(order) + 1) + all_matches)
    below = np.append(scores[1:], scores[-1] - 1)
    f1[below == scores] = 0  # no threshold parts equal scores
    good = np.flatnonzero(f1 >= 0.98 * f1.max())
    return float(scores[good[0]] + below[good[-1]]) / 2
