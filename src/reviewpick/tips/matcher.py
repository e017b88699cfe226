"""Whether a sentence bears out a tip: PeRView's matching function F (Eq. 7)."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import polars as pl
from scipy.special import expit

from reviewpick.analysis.model import Model
from reviewpick.arrays import Array, Arrays, json_array, json_value
from reviewpick.tips.classifier import Classifier, fit_classifier, shipped_classifier
from reviewpick.tips.labelled import read_labelled_pairs
from reviewpick.tips.learning import learn_for, usable_similarities
from reviewpick.tips.preparation import Preparation
from reviewpick.tips.similarities import SIMILARITIES, Side
from reviewpick.tips.snippets import Snippets, sentence_snippets
from reviewpick.tips.spelling import learn_preparation, word_uses

Texts: TypeAlias = pl.Series | Sequence[str]

PAIRS_AT_ONCE = 1 << 18
_LABELLED_AT_ONCE = 256
_SAMPLE_CHARACTERS = 3_000_000


@dataclass(frozen=True, eq=False)
class Matcher:
    """It holds numbers and hashes only: no sentence, and no word of the corpus."""

    model: Model
    preparation: Preparation
    learned: Arrays  # what its similarities have learned of the corpus
    classifier: Classifier
    refitted: bool
    stand_ins: bool  # an item with no tips uses its titles and short reviews

    @classmethod
    def from_arrays(cls, arrays: Arrays, model: Model) -> Matcher:
        about = json_value(arrays["about"])
        learned = {name.removeprefix("learned."): arrays[name] for name in arrays if name.startswith("learned.")}
        return cls(model, Preparation.from_arrays(arrays), learned, Classifier(*about.pop("classifier")), **about)

    def to_arrays(self) -> Arrays:
        about = {"classifier": self.classifier, "refitted": self.refitted, "stand_ins": self.stand_ins}
        learned = {f"learned.{name}": array for name, array in self.learned.items()}
        return {"about": json_array(about), **self.preparation.to_arrays(), **learned}

    def match(self, sentences: Texts, tips: Texts) -> Array:
        """Sentences x tips: the probability that each sentence bears out each tip. 0.5 or more is a match."""
        rows, columns = self.whole(sentences), self.side(self.whole(tips))
        probabilities = np.empty((rows.size, columns.snippets.size), np.float32)
        for start, end in blocks(*probabilities.shape):
            expit(self.log_odds(self.side(rows.between(start, end)), columns), out=probabilities[start:end])
        return probabilities

    def refit(self, pairs: Any) -> Matcher:
        """Fit the classifier to labelled pairs: a frame or a file of sentence, tip and match."""
        table, names = read_labelled_pairs(pairs), sorted(self.classifier.coefficients)
        classifier = fit_classifier(names, self.similarities(table, names), table["match"].to_numpy())
        return replace(self, classifier=classifier, refitted=True)

    def keeping_fit_of(self, old: Matcher) -> Matcher:
        """For a rebuild: the user's own coefficients stay, if this matcher has the similarities that they weigh."""
        usable = old.refitted and old.classifier.coefficients.keys() <= self.classifier.coefficients.keys()
        return replace(self, classifier=old.classifier, refitted=True) if usable else self

    def similarities(self, pairs: pl.DataFrame, names: Sequence[str]) -> Array:
        """Pairs x names, for a frame of sentence and tip."""
        sentences, tips = self.whole(pairs["sentence"]), self.whole(pairs["tip"])
        values = np.empty((pairs.height, len(names)))
        for start in range(0, pairs.height, _LABELLED_AT_ONCE):
            end = min(start + _LABELLED_AT_ONCE, pairs.height)
            sides = self.side(sentences.between(start, end)), self.side(tips.between(start, end))
            values[start:end] = np.column_stack([SIMILARITIES[name](*sides).diagonal() for name in names])
        return values

    def log_odds(self, sentences: Side, tips: Side) -> Array:
        total = np.full((sentences.snippets.size, tips.snippets.size), self.classifier.intercept, np.float32)
        for name, coefficient in self.classifier.coefficients.items():
            total += coefficient * SIMILARITIES[name](sentences, tips)
        return total

    def whole(self, texts: Texts) -> Snippets:
        """One snippet a text, however many sentences it has."""
        analysed = self.model.analyse([texts] if isinstance(texts, str) else texts)
        return self.prepared(sentence_snippets(analysed)).merged(analysed.sentences.offsets)

    def prepared(self, snippets: Snippets) -> Snippets:
        offsets, ids = self.preparation.apply(snippets.offsets, snippets.ids)
        return snippets._replace(offsets=offsets, ids=ids)

    def side(self, snippets: Snippets) -> Side:
        return Side(snippets, self.model.vocabulary, self.learned)


def blocks(sentences: int, tips: int) -> list[tuple[int, int]]:
    """Runs of sentences that are few enough to compare with all the tips at once. There is at least one."""
    step = PAIRS_AT_ONCE // max(tips, 32) + 1
    return [(start, min(start + step, sentences)) for start in range(0, max(sentences, 1), step)]


def learn_matcher(
    model: Model,
    sample: pl.DataFrame,
    *,
    preset: str | None = None,
    encoder: str | Path | None = "default",
    stand_ins: bool = False,
    notify: Callable[[str], None] | None = None,
) -> Matcher:
    """Learn what the similarities need from a sample of reviews. The coefficients are the shipped ones."""
    kind = usable_similarities(preset, encoder, notify)
    classifier, texts = shipped_classifier(kind), sample_texts(sample)
    matcher = Matcher(model, learn_preparation(model.vocabulary, word_uses(texts)), {}, classifier, False, stand_ins)
    return with_similarities(matcher, list(classifier.coefficients), texts)


def sample_texts(sample: pl.DataFrame) -> pl.Series:
    """An even part of the sample, of bounded length."""
    texts = sample["text"].drop_nulls().str.head(5000)
    return texts.gather_every(1 + int(texts.str.len_bytes().cast(pl.Int64).sum()) // _SAMPLE_CHARACTERS)


def with_similarities(matcher: Matcher, names: Sequence[str], texts: pl.Series) -> Matcher:
    """The matcher, once it has learned from `texts` all that the named similarities need and it lacks."""
    sentences = matcher.side(matcher.prepared(sentence_snippets(matcher.model.analyse(texts))))
    return replace(matcher, learned=matcher.learned | learn_for(names, sentences, texts))
