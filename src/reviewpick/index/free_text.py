"""Find the sentences of an item that are about a reader's own words, whether or not an aspect names them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array
from reviewpick.index.excerpts import lengths_of
from reviewpick.index.phrases import Meaning, Word
from reviewpick.selection.item import Passages, Reviews, Topics
from reviewpick.selection.sides import FAULT, PRAISE, sides_of

MOST_WORDS = 16
_ENOUGH = 0.62  # the share of a phrase's idf that a sentence must hold
_A_TOPIC_ALONE = 3  # sentences


class Found(NamedTuple):
    """The phrases that some sentence is about."""

    names: list[str]
    relevance: Array  # sentences x phrases, 0 to 1
    missing: list[str]


def find_phrases(phrases: list[list[Word]], meaning_of: Callable[[int], Meaning], passages: Passages) -> Found:
    """A phrase that no sentence holds is missing, as "access" alone is not "wheelchair access".

    If one of its words names an aspect, it may be a list, such as "wifi parking", and is tried word by word.
    """
    terms = list(dict.fromkeys(word.term for phrase in phrases for word in phrase))[:MOST_WORDS]
    meanings = {term: meaning_of(term) for term in terms}
    held = dict(zip(terms, _held(list(meanings.values()), passages), strict=True))
    phrases = [kept for phrase in phrases if (kept := [word for word in phrase if word.term in held])]
    specific = [phrase for phrase in phrases if not all(meanings[word.term].is_vague for word in phrase)]

    tried: dict[str, Array] = {}
    for phrase in specific or phrases:
        weights = np.array([_weight(word, meanings[word.term]) for word in phrase])
        share = weights / weights.sum() @ np.array([held[word.term] for word in phrase])
        whole = np.where(share >= _ENOUGH, share, 0)
        spaced = len(phrase) > 1 and phrase[1].text[0] in " -"
        if spaced and np.count_nonzero(whole) < 2 and any(meanings[word.term].names_aspect for word in phrase):
            alone = [word for word in phrase if _stands_alone(word, meanings[word.term], held[word.term])]
            if len(alone) < len(phrase):  # no list, then, but its aspects are still worth reading about
                alone = [word for word in alone if meanings[word.term].names_aspect]
            tried |= {_name([word]): held[word.term] for word in alone}
            if len(alone) == len(phrase):
                continue
        tried[_name(phrase)] = whole
    found = {name: scores for name, scores in tried.items() if scores.any()}
    matrix = np.array(list(found.values())).reshape(len(found), len(passages.words)).T
    return Found(list(found), matrix, [name for name in tried if name not in found])


def topics_of(relevance: Array, reviews: Reviews, passages: Passages) -> Topics:
    """Each phrase as a topic, like an aspect: the share of each review that is about it, and on which side."""
    sentences, phrases = np.nonzero(relevance)
    cells = np.searchsorted(passages.offsets, sentences, "right") - 1, phrases
    share = np.zeros((len(reviews.seq), relevance.shape[1]), np.float32)
    np.add.at(share, cells, relevance[sentences, phrases] * lengths_of(passages, sentences) / reviews.words[cells[0]])
    sides = sides_of(passages.polarity[sentences], reviews.rating[cells[0]])
    praises, faults = np.zeros((2, *share.shape), bool)
    np.logical_or.at(praises, cells, sides == PRAISE)
    np.logical_or.at(faults, cells, sides == FAULT)
    return Topics.of(share, praises, faults)


def _name(phrase: list[Word]) -> str:
    return "".join(word.text for word in phrase).strip(" -")


def _weight(word: Word, meaning: Meaning) -> float:
    """A number is rare, but says little: "24 hour" is not "24 hour reception"."""
    return (meaning.idf / 2 if word.is_number else meaning.idf) ** 2


def _stands_alone(word: Word, meaning: Meaning, held: Array) -> bool:
    specific = not meaning.is_vague and not word.is_number
    return meaning.names_aspect or (specific and int(np.count_nonzero(held)) >= _A_TOPIC_ALONE)


def _held(meanings: list[Meaning], passages: Passages) -> Array:
    """Terms x sentences: 1 where the sentence has the term, and a little less where it has a synonym."""
    sieve = np.zeros(1 << 16, bool)
    sieve[[term & 0xFFFF for meaning in meanings for term in meaning.synonyms]] = True
    places = np.flatnonzero(sieve.take(passages.terms.astype(np.uint16)))
    sentences, candidates = np.searchsorted(passages.term_offsets, places, "right") - 1, passages.terms[places]
    held, present = np.zeros((len(meanings), len(passages.words))), set(candidates.tolist())
    for own, meaning in zip(held, meanings, strict=True):
        for term, strength in meaning.synonyms.items():
            if term in present:
                own[sentences[candidates == term]] = strength
    return held
