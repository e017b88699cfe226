"""Whether a sentence bears out a tip: PeRView's matching function F (Eq. 7)."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import polars as pl

from reviewpick.analysis.analysed import Sentences
from reviewpick.analysis.model import Model
from reviewpick.arrays import Array, Arrays, json_array, json_value
from reviewpick.blas import one_blas_thread
from reviewpick.tips.classifier import Classifier, fit_classifier, match_probability, same_side, shipped_classifier
from reviewpick.tips.labelled import read_labelled_pairs
from reviewpick.tips.learning import classifier_name, learn_knowledge, sample_texts
from reviewpick.tips.preparation import Preparation
from reviewpick.tips.similarities import SIMILARITIES, Knowledge, Side
from reviewpick.tips.snippets import Points, Snippets, sentence_snippets
from reviewpick.tips.spelling import learn_preparation, word_uses

Texts: TypeAlias = pl.Series | Sequence[str]

_PAIRS_AT_ONCE = 1 << 17
_LABELLED_AT_ONCE = 256


@dataclass(frozen=True, eq=False)
class Matcher:
    """It holds numbers and hashes only: no sentence, and no word of the corpus."""

    model: Model
    preparation: Preparation
    knowledge: Knowledge
    classifier: Classifier
    refitted: bool
    stand_ins: bool  # an item with no tips uses its titles and short reviews

    @classmethod
    def from_arrays(cls, arrays: Arrays, model: Model) -> Matcher:
        about = json_value(arrays["about"])
        learned = {name.removeprefix("learned."): arrays[name] for name in arrays if name.startswith("learned.")}
        knowledge, classifier = Knowledge(model.vocabulary, learned), Classifier(*about.pop("classifier"))
        return cls(model, Preparation.from_arrays(arrays), knowledge, classifier, **about)

    def to_arrays(self) -> Arrays:
        about = {"classifier": self.classifier, "refitted": self.refitted, "stand_ins": self.stand_ins}
        learned = {f"learned.{name}": array for name, array in self.knowledge.learned.items()}
        return {"about": json_array(about), **self.preparation.to_arrays(), **learned}

    @one_blas_thread()
    def match(self, sentences: Texts, tips: Texts) -> Array:
        """Sentences x tips: the probability that each sentence bears out each tip. 0.5 or more is a match."""
        rows, points = self.whole(sentences), self.points(tips)
        columns, probabilities = self.side(points.snippets), np.empty((rows.size, len(points.offsets) - 1), np.float32)
        for start, end in _blocks(rows.size, points.snippets.size):
            odds, wording = self._compare(rows.between(start, end), columns)
            tones = rows.polarity[start:end, None], points.snippets.polarity
            by_point = match_probability(odds, same_side(wording, *tones, points.snippets.terms))
            if points.snippets.size > probabilities.shape[1]:  # some tips have several points, and the best counts
                by_point = np.maximum.reduceat(by_point, points.offsets[:-1], axis=1)
            probabilities[start:end] = by_point
        return probabilities

    def matches(self, sentences: Snippets, tips: Snippets) -> Iterator[tuple[Array, Array, Array]]:
        """Just the pairs of probability 0.5 or more, a run of sentences at a time: sentence, tip, probability."""
        columns = self.side(tips)
        for start, end in _blocks(sentences.size, tips.size):
            odds, wording = self._compare(sentences.between(start, end), columns)
            likely = np.flatnonzero(odds >= 0)
            sentence, tip = np.divmod(likely + start * tips.size, tips.size)
            tones = sentences.polarity[sentence], tips.polarity[tip]
            probability = match_probability(odds.take(likely), same_side(wording.take(likely), *tones, tips.terms[tip]))
            found = probability >= 0.5
            yield sentence[found], tip[found], probability[found]

    def refit(self, pairs: Any) -> Matcher:
        """Fit the classifier to labelled pairs: a frame or a file of sentence, tip and match."""
        table = read_labelled_pairs(pairs)
        sentences, tips = self.whole(table["sentence"]), self.whole(table["tip"])
        values = self.similarities(sentences, tips, self.classifier.coefficients)
        sides = same_side(values[self.classifier.wording], sentences.polarity, tips.polarity, tips.terms)
        return replace(self, classifier=fit_classifier(values, sides, table["match"].to_numpy()), refitted=True)

    def keeping_fit_of(self, old: Matcher) -> Matcher:
        """For a rebuild: the user's own coefficients stay, if this matcher has the similarities that they weigh."""
        usable = old.refitted and old.classifier.coefficients.keys() <= self.classifier.coefficients.keys()
        return replace(self, classifier=old.classifier, refitted=True) if usable else self

    def similarities(self, sentences: Snippets, tips: Snippets, names: Iterable[str]) -> Arrays:
        """Of the first sentence with the first tip, the second with the second, and so on."""
        values = {name: np.empty(sentences.size, np.float32) for name in names}
        for start in range(0, sentences.size, _LABELLED_AT_ONCE):
            end = min(start + _LABELLED_AT_ONCE, sentences.size)
            sides = self.side(sentences.between(start, end)), self.side(tips.between(start, end))
            for name, own in values.items():
                own[start:end] = SIMILARITIES[name](*sides).diagonal()
        return values

    def whole(self, texts: Texts) -> Snippets:
        """One snippet a text, however many sentences it has."""
        sentences, found = self._sentences(texts)
        return sentences.merged(found.offsets)

    def points(self, tips: Texts) -> Points:
        sentences, found = self._sentences(tips)
        return Points.of(sentences, found.offsets, np.column_stack([found.start, found.end]))

    def prepared(self, snippets: Snippets) -> Snippets:
        offsets, ids = self.preparation.apply(snippets.offsets, snippets.ids)
        return snippets._replace(offsets=offsets, ids=ids)

    def side(self, snippets: Snippets) -> Side:
        return Side(snippets, self.knowledge)

    def _sentences(self, texts: Texts) -> tuple[Snippets, Sentences]:
        skimmed = self.model.skim([texts] if isinstance(texts, str) else texts)
        return self.prepared(sentence_snippets(skimmed)), skimmed.sentences

    def _compare(self, sentences: Snippets, tips: Side) -> tuple[Array, Array]:
        rows = self.side(sentences)
        values = {name: SIMILARITIES[name](rows, tips) for name in self.classifier.coefficients}
        return self.classifier.log_odds(values), values[self.classifier.wording]


def _blocks(sentences: int, tips: int) -> list[tuple[int, int]]:
    """Runs of sentences that are few enough to compare with all the tips at once. There is at least one."""
    step = _PAIRS_AT_ONCE // max(tips, 32) + 1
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
    classifier, texts = shipped_classifier(classifier_name(model, preset, encoder, notify)), sample_texts(sample)
    preparation = learn_preparation(model.vocabulary, word_uses(texts))
    knowledge = learn_knowledge(model, Knowledge(model.vocabulary, {}), classifier.coefficients, texts)
    return Matcher(model, preparation, knowledge, classifier, False, stand_ins)
