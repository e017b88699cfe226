"""Whether a sentence bears out a tip: PeRView's matching function F (Eq. 7)."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl
from scipy.special import expit

from reviewpick.analysis.model import Model
from reviewpick.arrays import Array, Arrays, json_array, json_value
from reviewpick.tips.preparation import Preparation
from reviewpick.tips.similarities import SIMILARITIES, Side
from reviewpick.tips.snippets import Snippets, sentence_snippets
from reviewpick.tips.spelling import learn_preparation, word_uses


@dataclass(frozen=True, eq=False)
class Matcher:
    model: Model
    preparation: Preparation
    coefficients: dict[str, float]
    intercept: float
    stand_ins: bool

    @classmethod
    def from_arrays(cls, arrays: Arrays, model: Model) -> Matcher:
        return cls(model, Preparation.from_arrays(arrays), **json_value(arrays["about"]))

    def to_arrays(self) -> Arrays:
        about = {"coefficients": self.coefficients, "intercept": self.intercept, "stand_ins": self.stand_ins}
        return {"about": json_array(about), **self.preparation.to_arrays()}

    def match(self, sentences: pl.Series | Sequence[str], tips: pl.Series | Sequence[str]) -> Array:
        return np.asarray(expit(self.log_odds(self.side(self.whole(sentences)), self.side(self.whole(tips)))))

    def refit(self, pairs: pl.DataFrame) -> Matcher:
        from sklearn.linear_model import LogisticRegression

        sides = [self.side(self.whole(pairs[column])) for column in ("sentence", "tip")]
        features = np.column_stack([SIMILARITIES[name](*sides).diagonal() for name in self.coefficients])
        fitted = LogisticRegression().fit(features, pairs["match"].to_numpy())
        coefficients = dict(zip(self.coefficients, fitted.coef_[0].tolist(), strict=True))
        return replace(self, coefficients=coefficients, intercept=float(fitted.intercept_[0]))

    def whole(self, texts: pl.Series | Sequence[str]) -> Snippets:
        analysed = self.model.analyse(texts)
        return self.prepared(sentence_snippets(analysed)).merged(analysed.sentences.offsets)

    def prepared(self, snippets: Snippets) -> Snippets:
        offsets, ids = self.preparation.apply(snippets.offsets, snippets.ids)
        return snippets._replace(offsets=offsets, ids=ids)

    def side(self, snippets: Snippets) -> Side:
        return Side(snippets, self.model.vocabulary, {})

    def log_odds(self, sentences: Side, tips: Side) -> Array:
        total = np.full((sentences.snippets.size, tips.snippets.size), self.intercept, np.float32)
        for name, coefficient in self.coefficients.items():
            total += coefficient * SIMILARITIES[name](sentences, tips)
        return total


def learn_matcher(
    model: Model,
    sample: pl.DataFrame,
    *,
    preset: str | None = None,
    encoder: str | Path | None = "default",
    stand_ins: bool = False,
    notify: Callable[[str], None] | None = None,
) -> Matcher:
    preparation = learn_preparation(model.vocabulary, word_uses(sample["text"].gather_every(1 + sample.height // 5000)))
    return Matcher(model, preparation, {"tfidf": 3.0, "polarity": 2.0, "meaning": 3.0, "aspect": 1.5}, -4.5, stand_ins)
