"""Which terms look like topics: common nouns that the reviewers of many items pass judgement on."""

import numpy as np

from reviewpick.analysis.corpus import LEAST_WRITERS, Corpus
from reviewpick.arrays import Array, owners_of
from reviewpick.text.english import common_words
from reviewpick.text.languages import ARTICLE, STOP
from reviewpick.text.scan import AFTER_PAUSE, CAPITALISED


class _Neighbours:
    """Questions about each token's neighbours within its clause, answered for each term."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self.continues = corpus.found.token_flags & AFTER_PAUSE == 0
        self.continues[corpus.found.token_offsets[:-1]] = False
        self.uses = self.count(np.ones(len(self.continues), bool))

    def count(self, tokens: Array) -> Array:
        return np.bincount(self._corpus.token_rows[tokens] + 1, minlength=len(self._corpus.ids) + 1)[1:]

    def share(self, tokens: Array) -> Array:
        return np.asarray(self.count(tokens) / (self.uses + 1))

    def among(self, words: str) -> Array:
        wanted = set(words.split())
        return np.asarray(np.array([word in wanted for word in self._corpus.spellings], bool)[self._corpus.found.forms])

    def after(self, tokens: Array) -> Array:
        return np.asarray(np.roll(tokens, 1) & self.continues)

    def before(self, tokens: Array) -> Array:
        return np.asarray(np.roll(tokens & self.continues, -1))


def topic_scores(corpus: Corpus) -> Array:
    """A score for each row; 0 for a term that cannot name a topic."""
    near, language = _Neighbours(corpus), corpus.language
    roles = corpus.form_roles[corpus.found.forms]
    toned = np.isin(np.arange(len(corpus.ids) + 1), corpus.rows(language.tones))
    opinion = toned[corpus.token_rows]
    judged = near.share(near.after(opinion) | np.roll(opinion, -1) | np.roll(opinion, -2) | np.roll(opinion, -3))
    scores = near.uses**0.75 * (judged + 0.15) * _spread_over_items(corpus) ** 1.5

    things = near.after(roles & ARTICLE != 0)
    if language.code == "en":
        things |= near.after(opinion | near.among("of no many few some"))
        things &= ~near.before(roles & STOP == 0)  # "the hot water" does not make "hot" a thing
        scores *= 0.1 + np.minimum(near.share(near.before(near.among("is was are were"))), 0.15)
        usual = np.array([common_words().get(word, 1e-6) for word in corpus.words])
        scores *= np.clip(np.log1p(near.uses / max(len(roles), 1) / usual) / 1.5, 0, 1)  # commoner here than elsewhere
        pointed_at = near.count(near.after(near.among("this these")))
        scores *= pointed_at <= 0.25 * near.count(near.after(roles & ARTICLE != 0))  # not the product itself
        scores *= [not word.endswith("ed") or word.endswith("eed") or len(word) < 5 for word in corpus.words]
    if any(role & ARTICLE for role in language.roles.values()):
        share = near.share(things)
        scores *= np.minimum(share, 0.35) * (share >= np.where(toned[:-1], 0.15, 0.1)) * (near.count(things) >= 2)
    else:
        scores *= ~toned[:-1]
    if language.code != "de":  # which gives every noun a capital
        scores *= near.share((corpus.found.token_flags & CAPITALISED != 0) & near.continues) < 0.4  # no name or brand
    scores *= [word[0].isalpha() and (len(word) > 2 or not word.isascii()) for word in corpus.words]
    return np.asarray(scores * (corpus.readable & ~corpus.general & (corpus.counts >= LEAST_WRITERS)))


def _spread_over_items(corpus: Corpus) -> Array:
    """Near 1 for a term that the reviews of all items use alike, and less for one that belongs to a few."""
    items = corpus.reviews["item_id"].rank("dense").to_numpy().astype(np.int64)[corpus.sentence_reviews]
    width = int(items.max(initial=0)) + 1
    pairs = np.unique(corpus.uses.indices.astype(np.int64) * width + items[owners_of(corpus.uses.indptr)])
    sizes, alike = np.unique(np.bincount(items), return_counts=True)
    counts, at = np.unique(corpus.counts, return_inverse=True)
    by_chance = (-np.expm1(-np.outer(counts, sizes) / max(len(items), 1)) @ alike)[at]
    return np.asarray(np.minimum((np.bincount(pairs // width, minlength=len(corpus.ids)) + 1) / (by_chance + 1), 1))
