"""Rank similarities by mutual information with labelled matches, and merge them by logistic regression."""

from __future__ import annotations

import json
from collections.abc import Sequence
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array

_BINS = 16


class Classifier(NamedTuple):
    coefficients: dict[str, float]  # by similarity, the most informative first
    intercept: float


def shipped_classifier(name: str) -> Classifier:
    """Fitted by `fit_classifier` on the restaurant pairs of ThinkP (Cattan et al., ACL 2023; CDLA-Sharing-1.0)."""
    return Classifier(**json.loads(files("reviewpick.tips").joinpath("coefficients.json").read_bytes())[name])


def mutual_information(values: Array, matches: Array) -> float:
    """In bits, between a similarity, cut into bins of equal count, and the labels."""
    from sklearn.metrics import mutual_info_score

    edges = np.unique(np.quantile(values, np.linspace(0, 1, _BINS + 1), method="lower"))
    return float(mutual_info_score(matches, np.searchsorted(edges, values)) / np.log(2))


def fit_classifier(names: Sequence[str], similarities: Array, matches: Array) -> Classifier:
    """`similarities` is pairs x names. Matches are rare, so 0.5 is placed where F1 on these pairs is best."""
    from sklearn.linear_model import LogisticRegression

    scale = np.maximum(similarities.std(axis=0, dtype=np.float64), 1e-3)
    weights = LogisticRegression(C=0.1, max_iter=1000).fit(similarities / scale, matches).coef_[0] / scale
    information = [mutual_information(column, matches) for column in similarities.T]
    ranked = {names[at]: round(float(weights[at]), 4) for at in np.argsort(information, kind="stable")[::-1]}
    return Classifier(ranked, round(-_best_threshold(similarities @ weights, matches), 4))


def _best_threshold(scores: Array, matches: Array) -> float:
    """The middle of the range of thresholds whose F1 is within 2% of the best: the very best is noisy."""
    order = np.argsort(-scores, kind="stable")
    scores, f1 = scores[order], 2 * np.cumsum(matches[order]) / (np.arange(1, len(order) + 1) + matches.sum())
    below = np.append(scores[1:], scores[-1] - 1)
    f1[below == scores] = 0  # no threshold parts equal scores
    good = np.flatnonzero(f1 >= 0.98 * f1.max())
    return float(scores[good[0]] + below[good[-1]]) / 2
