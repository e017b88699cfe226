"""Read a reader's own words as phrases, each a topic to look for."""

from __future__ import annotations

from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from reviewpick.text.kin import kin_of
from reviewpick.text.words import confusable_ids

if TYPE_CHECKING:
    from reviewpick.analysis.vocabulary import Vocabulary

_SYNONYM = 0.7  # the cosine at which two words mean the same
_SYNONYM_IN_ASPECT = 0.55  # and where both are keywords of one aspect, as "quiet" and "noisy" are
_MOST_SYNONYMS = 8
_MEANINGS_KEPT = 10_000
_KIN = 0.85  # what a listed synonym counts for, where the word itself counts 1
_NAMES_AN_ASPECT = 0.85  # the weight of a seed, or of a pack's word
_EVERYDAY = 3.2  # the idf of a word in one sentence in 25, as "hotel" is in reviews of hotels
_ASKING_WORDS = """want wants wanted need needs needed look looking care cares caring like likes love prefer
interested important matter matters must please tell show know wondering worried concerned mostly especially really
something somewhere anything good great nice best decent ok okay suitable review reviews people say says"""
_ASKING = frozenset(_ASKING_WORDS.split())  # people ask with these, and they name no topic


class Word(NamedTuple):
    text: str  # with the gap before it, if it goes on a phrase
    term: int


class Meaning(NamedTuple):
    idf: float
    names_aspect: bool
    synonyms: dict[int, float]  # by term, itself included, the weakest first

    @property
    def is_everyday(self) -> bool:
        return self.idf < _EVERYDAY and not self.names_aspect


class PhraseReader:
    def __init__(self, vocabulary: Vocabulary, aspects: tuple[str, ...]) -> None:
        self._vocabulary = vocabulary
        self._aspects = {tuple(term for _, term in vocabulary.words(name)): at for at, name in enumerate(aspects)}
        self.meaning_of = lru_cache(_MEANINGS_KEPT)(partial(_meaning_of, vocabulary))

    def aspect_named(self, phrase: list[Word]) -> int | None:
        return self._aspects.get(tuple(word.term for word in phrase))

    def phrases_in(self, text: str) -> list[list[Word]]:
        """The runs of words that no stop word parts: "quiet room for a toddler" has two."""
        phrases: list[list[Word]] = []
        lowered, end = text.lower().replace("’", "'"), 0
        for word, term in self._vocabulary.words(text):
            if word in _ASKING:
                continue
            start = max(lowered.find(word, end), end)
            gap = lowered[end:start]
            if phrases and not gap.strip(" -"):
                phrases[-1].append(Word(gap + word, term))
            else:
                phrases.append([Word(word, term)])
            end = start + len(word)
        return phrases


def _meaning_of(vocabulary: Vocabulary, term: int) -> Meaning:
    """A term that the model never saw counts as its rarest."""
    row = int(vocabulary.rows(np.array([term]))[0])
    synonyms = dict.fromkeys(kin_of(term, vocabulary.stemmer), _KIN)
    if row < 0:
        return Meaning(float(vocabulary.idf.max()), False, _weakest_first(synonyms | {term: 1}))
    weights, cosines = vocabulary.aspect_weights[row], vocabulary.vectors @ vocabulary.vectors[row]
    near = np.flatnonzero(cosines >= _SYNONYM_IN_ASPECT)
    same_aspect = (vocabulary.aspect_weights[near] * weights).max(axis=1, initial=0) > 0.5
    near = near[same_aspect | (cosines[near] >= _SYNONYM)]
    near = near[np.argsort(-cosines[near], kind="stable")[:_MOST_SYNONYMS]]
    for other, cosine in zip(vocabulary.ids[near].tolist(), cosines[near].tolist(), strict=True):
        if frozenset([term, other]) not in confusable_ids():
            synonyms.setdefault(other, 0.6 + 0.35 * cosine)
    names_aspect = bool(weights.max(initial=0) >= _NAMES_AN_ASPECT)
    return Meaning(float(vocabulary.idf[row]), names_aspect, _weakest_first(synonyms | {term: 1}))


def _weakest_first(synonyms: dict[int, float]) -> dict[int, float]:
    return dict(sorted(synonyms.items(), key=lambda pair: pair[1]))
