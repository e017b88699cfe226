"""Find the sentences of an item that are about a reader's own words, whether or not an aspect names them."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from reviewpick.arrays import Array
from reviewpick.selection.item import TONE_THRESHOLD, Passages, Reviews, Topics

if TYPE_CHECKING:
    from reviewpick.analysis.vocabulary import Vocabulary

MOST_WORDS = 16
_SYNONYM = 0.7  # the cosine at which two words mean the same
_SYNONYM_IN_ASPECT = 0.55  # and where both are keywords of one aspect, as "quiet" and "noisy" are
_MOST_SYNONYMS = 8
_ENOUGH = 0.62  # the share of a phrase's idf that a sentence must hold
_ASKING = frozenset(  # words that people ask with, which name no topic
    [
        "want",
        "wants",
        "wanted",
        "need",
        "needs",
        "needed",
        "look",
        "looking",
        "care",
        "cares",
        "caring",
        "like",
        "likes",
        "love",
        "prefer",
        "interested",
        "important",
        "matter",
        "matters",
        "must",
        "please",
        "tell",
        "show",
        "know",
        "wondering",
        "worried",
        "concerned",
        "mostly",
        "especially",
        "really",
        "something",
        "anything",
        "good",
        "great",
        "nice",
        "best",
        "decent",
        "ok",
        "okay",
        "suitable",
        "review",
        "reviews",
        "people",
        "say",
        "says",
    ]
)


class Word(NamedTuple):
    text: str
    term: int


class Found(NamedTuple):
    """The phrases that some sentence is about."""

    names: list[str]
    relevance: Array  # sentences x phrases, 0 to 1
    missing: list[str]


def phrases_in(text: str, vocabulary: Vocabulary) -> list[list[Word]]:
    """The runs of words that no stop word parts: "quiet room for a toddler" has two."""
    phrases: list[list[Word]] = []
    lowered, end = text.lower().replace("’", "'"), 0
    for word, term in vocabulary.words(text):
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


def find_phrases(phrases: list[list[Word]], vocabulary: Vocabulary, passages: Passages) -> Found:
    """A phrase that hardly any sentence holds is tried word by word, as it may be a list: "wifi parking"."""
    terms = list(dict.fromkeys(word.term for phrase in phrases for word in phrase))[:MOST_WORDS]
    rows = vocabulary.rows(np.array(terms, np.uint32))
    idf = dict(zip(terms, np.where(rows < 0, vocabulary.idf.max(), vocabulary.idf[rows]).tolist(), strict=True))
    held = dict(zip(terms, _held(terms, rows, vocabulary, passages), strict=True))

    def relevance(phrase: list[Word]) -> Array:
        weights = np.array([idf[word.term] for word in phrase]) ** 2
        share = weights / weights.sum() @ np.array([held[word.term] for word in phrase])
        return np.where(share >= _ENOUGH, share, 0)

    tried: dict[str, Array] = {}
    for phrase in phrases:
        if phrase := [word for word in phrase if word.term in held]:
            whole = relevance(phrase)
            is_list = len(phrase) > 1 and np.count_nonzero(whole) < 2 and phrase[1].text[0] in " -"
            for part in [[word] for word in phrase] if is_list else [phrase]:
                tried["".join(word.text for word in part).strip(" -")] = relevance(part) if is_list else whole
    found = {name: scores for name, scores in tried.items() if scores.any()}
    matrix = np.array(list(found.values())).reshape(len(found), len(passages.words)).T
    return Found(list(found), matrix, [name for name in tried if name not in found])


def topics_of(relevance: Array, reviews: Reviews, passages: Passages) -> Topics:
    """Each phrase as a topic, like an aspect: the share of each review that is about it, and on which side."""
    sentences, phrases = np.nonzero(relevance)
    cells = np.searchsorted(passages.offsets, sentences, "right") - 1, phrases
    share = np.zeros((len(reviews.seq), relevance.shape[1]), np.float32)
    np.add.at(share, cells, relevance[sentences, phrases] * passages.words[sentences] / reviews.words[cells[0]])
    praises, faults = np.zeros((2, *share.shape), bool)
    for side, sign in ((praises, 1), (faults, -1)):
        np.logical_or.at(side, cells, sign * passages.polarity[sentences] > TONE_THRESHOLD)
    return Topics.of(share, praises, faults)


def _held(terms: list[int], rows: Array, vocabulary: Vocabulary, passages: Passages) -> Array:
    """Terms x sentences: 1 where the sentence has the term, and a little less where it has a synonym."""
    kin = [{term: 1.0} if row < 0 else _synonyms(row, vocabulary) for term, row in zip(terms, rows, strict=True)]
    sieve = np.zeros(1 << 16, bool)
    sieve[[term & 0xFFFF for synonyms in kin for term in synonyms]] = True
    places = np.flatnonzero(sieve.take(passages.terms.astype(np.uint16)))
    sentences, candidates = np.searchsorted(passages.term_offsets, places, "right") - 1, passages.terms[places]
    held = np.zeros((len(terms), len(passages.words)))
    for own, synonyms in zip(held, kin, strict=True):
        for term, strength in sorted(synonyms.items(), key=lambda pair: pair[1]):
            own[sentences[candidates == term]] = strength
    return held


def _synonyms(row: int, vocabulary: Vocabulary) -> dict[int, float]:
    cosines = vocabulary.vectors @ vocabulary.vectors[row]
    near = np.flatnonzero(cosines >= _SYNONYM_IN_ASPECT)
    same_aspect = (vocabulary.aspect_weights[near] * vocabulary.aspect_weights[row]).max(axis=1, initial=0) > 0.5
    near = near[same_aspect | (cosines[near] >= _SYNONYM)]
    near = near[np.argsort(-cosines[near], kind="stable")[:_MOST_SYNONYMS]]
    synonyms = dict(zip(vocabulary.ids[near].tolist(), (0.6 + 0.35 * cosines[near]).tolist(), strict=True))
    return synonyms | {int(vocabulary.ids[row]): 1.0}
