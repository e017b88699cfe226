"""Read a reader's own words as phrases, each a topic to look for."""

from __future__ import annotations

import re
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from reviewpick.text.kin import kin_of
from reviewpick.text.words import confusable_ids, term_ids, words_of

if TYPE_CHECKING:
    from reviewpick.analysis.vocabulary import Vocabulary

_SYNONYM = 0.7  # the cosine at which two words mean the same
_SYNONYM_IN_ASPECT = 0.55  # and where both are keywords of one aspect, as "quiet" and "noisy" are
_COMMON = 4.0  # an idf: such a word needs no loose synonyms, which would make "lunch" of "breakfast"
_MOST_SYNONYMS = 8
_MEANINGS_KEPT = 10_000
_KIN = 0.85  # what a listed synonym counts for, where the word itself counts 1
_NAMES_AN_ASPECT = 0.85  # the weight of a seed, or of a pack's word
_EVERYDAY = 3.2  # the idf of a word in one sentence in 25, as "hotel" is in reviews of hotels
_ASKING_WORDS = """want wants wanted need needs needed look looking care cares caring like likes love prefer
interested important matter matters must please tell show know wondering worried concerned mostly especially really
something somewhere anything good great nice best decent ok okay suitable review reviews people say says"""
_ASKING = frozenset(_ASKING_WORDS.split())  # people ask with these, and they name no topic
_QUALIFYING = "close near nearby next far free friendly easy big small high low long short new old"
_DISMISSED = re.compile(
    r"(?:\b(?:don'?t|not) (?:really )?(?:care|interested|bothered|worried|fussed)|never mind|regardless)\b"
    r".*?(?=\b(?:but|just|only)\b|[.!?]|$)"
    r"|(?:\w+ )(?:(?:doesn'?t|does not) matter|(?:isn'?t|is not) important)"
)


class Word(NamedTuple):
    text: str  # with the gap before it, if it goes on a phrase
    term: int

    @property
    def is_number(self) -> bool:
        return self.text.strip(" -").isdigit()


class Meaning(NamedTuple):
    idf: float
    names_aspect: bool
    qualifies: bool  # it says something only of another word, as in "gluten free" or "close to the metro"
    synonyms: dict[int, float]  # by term, itself included, the weakest first

    @property
    def is_vague(self) -> bool:
        return self.qualifies or (self.idf < _EVERYDAY and not self.names_aspect)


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
        text, end = _DISMISSED.sub(",", text.lower().replace("’", "'")), 0
        terms = dict(self._vocabulary.words(text))
        lead, in_phrase = "", False
        for word in words_of(text):
            start = max(text.find(word, end), end)
            gap, end = text[end:start], start + len(word)
            tied = gap in ("-", "/")
            if word in terms and word not in _ASKING:
                if in_phrase and not gap.strip(" -"):
                    phrases[-1].append(Word(gap + word, terms[word]))
                else:
                    phrases.append([Word(lead + gap + word if lead and tied else word, terms[word])])
                lead, in_phrase = "", True
            elif in_phrase and tied:  # no stop word is looked for, but "check-in" and "a/c" keep their names
                phrases[-1][-1] = Word(phrases[-1][-1].text + gap + word, phrases[-1][-1].term)
            else:
                lead, in_phrase = word, False
        return phrases


def _meaning_of(vocabulary: Vocabulary, term: int) -> Meaning:
    """A term that the model never saw counts as its rarest."""
    row = int(vocabulary.rows(np.array([term]))[0])
    synonyms = dict.fromkeys(kin_of(term, vocabulary.stemmer), _KIN)
    qualifies = term in _qualifying_terms(vocabulary.stemmer)
    if row < 0:
        return Meaning(float(vocabulary.idf.max()), False, qualifies, _weakest_first(synonyms | {term: 1}))
    weights, cosines = vocabulary.aspect_weights[row], vocabulary.vectors @ vocabulary.vectors[row]
    near = np.flatnonzero(cosines >= _SYNONYM_IN_ASPECT)
    same_aspect = (vocabulary.aspect_weights[near] * weights).max(axis=1, initial=0) > 0.5
    same_aspect &= vocabulary.idf[row] >= _COMMON or abs(vocabulary.tones[row]) > 0.4  # an opinion needs its opposite
    near = near[same_aspect | (cosines[near] >= _SYNONYM)]
    near = near[np.argsort(-cosines[near], kind="stable")[:_MOST_SYNONYMS]]
    for other, cosine in zip(vocabulary.ids[near].tolist(), cosines[near].tolist(), strict=True):
        if frozenset([term, other]) not in confusable_ids():
            synonyms.setdefault(other, 0.6 + 0.35 * cosine)
    names_aspect = bool(weights.max(initial=0) >= _NAMES_AN_ASPECT) and not qualifies
    return Meaning(float(vocabulary.idf[row]), names_aspect, qualifies, _weakest_first(synonyms | {term: 1}))


@cache
def _qualifying_terms(stemmer: str) -> frozenset[int]:
    return frozenset(term_ids(_QUALIFYING.split(), stemmer))


def _weakest_first(synonyms: dict[int, float]) -> dict[int, float]:
    return dict(sorted(synonyms.items(), key=lambda pair: pair[1]))
