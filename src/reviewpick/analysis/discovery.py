"""Find the topics that a shop's reviewers talk about, starting from a pack where one fits."""

import numpy as np

from reviewpick.analysis.corpus import Corpus
from reviewpick.analysis.grouping import topic_groups
from reviewpick.analysis.seeds import SIGNS, Seeds, pack
from reviewpick.analysis.taggers import learned_weights, seed_weights
from reviewpick.analysis.topics import topic_scores
from reviewpick.analysis.vectors import WordVectors
from reviewpick.text.languages import Language
from reviewpick.text.scan import Scan
from reviewpick.text.words import word_keys

FEWEST, MOST = 8, 20
_FITS = 0.25  # the share of reviews, by their length, that must use one of a pack's signs
_SEEDS = 8


def fitting_pack(found: Scan, language: Language) -> str | None:
    """The pack whose signs most of the text shows, if enough does."""
    if language.code != "en":
        return None
    bounds = found.token_offsets[found.sentence_offsets]
    weights = np.minimum(np.diff(bounds), 40)  # a one-liner seldom says what it is about
    shares = {}
    for name, signs in SIGNS.items():
        keys = word_keys(sign + ending for sign in signs.split() for ending in ("", "s"))
        at = np.flatnonzero(np.isin(found.keys, keys)[found.forms])
        shares[name] = weights[np.diff(np.searchsorted(at, bounds)) > 0].sum() / max(weights.sum(), 1)
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] >= _FITS else None


def discover(corpus: Corpus, vectors: WordVectors, start: Seeds) -> Seeds:
    """The aspects of `start` that the reviews use, then what they lack: FEWEST to MOST, where the text allows."""
    seeds = _used(corpus, start)
    scores = topic_scores(corpus)
    enough = (0.2 if start else 0.1) * np.sort(scores)[-5:].min()
    if seeds:
        scores[learned_weights(corpus, vectors, seeds, {}).any(axis=1)] = 0
    for group in topic_groups(corpus, vectors, scores, seeds):
        name = corpus.words[group.rows[0]]
        if len(seeds) < (MOST if group.worth >= enough else FEWEST) and name not in map(str.lower, seeds):
            seeds[name] = [corpus.words[row] for row in group.rows[:_SEEDS]]
    return _filled(corpus, seeds)


def _used(corpus: Corpus, start: Seeds) -> Seeds:
    """Drop the aspects that hardly a review mentions. A few reviews cannot show that, so they drop none."""
    if len(corpus.reviews) < 200:
        return dict(start)
    sentences = corpus.counts @ seed_weights(corpus, start)
    enough = min(0.005 * len(corpus.reviews), np.sort(sentences)[-FEWEST:].min(initial=np.inf))
    return {name: words for (name, words), count in zip(start.items(), sentences, strict=True) if count >= enough}


def _filled(corpus: Corpus, seeds: Seeds) -> Seeds:
    """With too little text, add what the buyers of anything talk about."""
    if corpus.language.code != "en":
        return seeds or {"general": []}
    spare = pack("shop")
    taken = {row for words in seeds.values() for row in corpus.rows(words).tolist()}
    mentions = dict(zip(spare, corpus.counts @ seed_weights(corpus, spare), strict=True))
    for name in sorted(spare, key=lambda name: -mentions[name]):
        if len(seeds) < FEWEST and name not in seeds and taken.isdisjoint(corpus.rows(spare[name][:2]).tolist()):
            seeds[name] = spare[name]
    return seeds
