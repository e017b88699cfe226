"""Find the topics that a shop's reviewers talk about, starting from a pack where one fits."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from reviewpick.analysis.corpus import LEAST_WRITERS, Corpus
from reviewpick.analysis.seeds import SIGNS, Seeds, pack
from reviewpick.analysis.taggers import learned_weights, seed_weights
from reviewpick.analysis.vectors import WordVectors, unit
from reviewpick.arrays import Array, owners_of
from reviewpick.text.english import common_words
from reviewpick.text.languages import ARTICLE, STOP, Language
from reviewpick.text.scan import AFTER_PAUSE, CAPITALISED, Scan
from reviewpick.text.words import term_ids

FEWEST, MOST = 8, 20
_FITS = 0.3  # the share of reviews, by their length, that must use one of a pack's signs
_CANDIDATES = 300
_SEEDS = 8
K = dict(cut=0.72, cov=0.45, near=0.5)


def fitting_pack(found: Scan, language: Language) -> str | None:
    """The pack whose signs most of the text shows, if enough does."""
    if language.code != "en":
        return None
    ids = np.array(term_ids(found.spell(np.arange(len(found.keys))), language.stemmer), np.uint32)
    bounds = found.token_offsets[found.sentence_offsets]
    weights = np.minimum(np.diff(bounds), 40)  # a one-liner seldom says what it is about
    shares = {}
    for name, signs in SIGNS.items():
        at = np.flatnonzero(np.isin(ids, term_ids(signs.split(), language.stemmer))[found.forms])
        shares[name] = weights[np.diff(np.searchsorted(at, bounds)) > 0].sum() / max(weights.sum(), 1)
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] >= _FITS else None


def discover(corpus: Corpus, vectors: WordVectors, start: Seeds) -> Seeds:
    """The aspects of `start` that the reviews use, then what they lack: FEWEST to MOST, where the text allows."""
    seeds = _used(corpus, start)
    scores = _topic_scores(corpus, vectors)
    strongest = scores.max(initial=0)
    if seeds:
        scores[learned_weights(corpus, vectors, seeds, {}).max(axis=1) >= K["cov"]] = 0
    space = unit(vectors.joined(0.45))
    centres = [unit(space[corpus.rows(words)].sum(axis=0)) for words in seeds.values()]
    for rows in _clusters(space, scores):
        weak = scores[rows].sum() < (0.25 if start else 0.1) * strongest
        if len(seeds) >= (FEWEST if weak else MOST):
            break
        centre = unit(scores[rows] @ space[rows])
        name = corpus.words[rows[np.argmax(scores[rows] * (space[rows] @ centre) ** 2)]]
        if all(centre @ other < K["near"] for other in centres) and name not in map(str.lower, seeds):
            seeds[name] = list(dict.fromkeys([name, *(corpus.words[row] for row in rows[:_SEEDS])]))
            centres.append(centre)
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


def _topic_scores(corpus: Corpus, vectors: WordVectors) -> Array:
    """How much each term looks like a topic: a common noun that reviewers of many items pass judgement on."""
    found, rows, terms = corpus.found, corpus.token_rows, len(corpus.ids)
    roles = corpus.form_roles[found.forms]
    continues = found.token_flags & AFTER_PAUSE == 0
    continues[found.token_offsets[:-1]] = False
    uses = np.bincount(rows[rows >= 0], minlength=terms)

    def share(marked: Array, doubt: float = 2) -> Array:
        return np.bincount(rows[marked & (rows >= 0)], minlength=terms) / (uses + doubt)

    def beside(words: str, step: int) -> Array:
        wanted = set(words.split())
        return np.roll(np.array([word in wanted for word in corpus.spellings], bool)[found.forms], -step)

    english = corpus.language.code == "en"
    toned = np.zeros(terms, bool)
    listed = corpus.rows(corpus.language.tones)
    toned[listed[listed >= 0]] = True
    ends_phrase = np.roll((roles & STOP != 0) | ~continues, -1)
    after_article = np.roll(roles & ARTICLE != 0, 1) & continues
    after_opinion = np.roll(toned[rows] & (rows >= 0), 1) & continues
    if any(role & ARTICLE for role in corpus.language.roles.values()):
        thing = share((after_article | after_opinion) & (ends_phrase | (not english)))
    else:
        thing = np.full(terms, 0.3)
    judged = share(after_opinion | np.roll(toned[rows] & (rows >= 0), -2) | np.roll(toned[rows] & (rows >= 0), -3))
    scores = uses**0.6 * np.minimum(thing, 0.45) * (judged + 0.05) * _spread_over_items(corpus) ** 2
    excluded = corpus.general | toned | ~corpus.readable | (corpus.counts < LEAST_WRITERS) | (thing < 0.1)
    excluded |= np.array([not word[0].isalpha() or (len(word) < 3 and word.isascii()) for word in corpus.words], bool)
    if corpus.language.code != "de":  # which gives every noun a capital
        excluded |= share((found.token_flags & CAPITALISED != 0) & continues, 0.5) > 0.4  # a name or a brand
    if english:
        scores *= 0.3 + np.minimum(share(beside("is was are were", 1) & np.roll(continues, -1)), 0.2) * 5
        excluded |= share(beside("this these", -1) & continues) > 0.1  # the product itself
        usual = np.array([common_words().get(word, 1e-6) for word in corpus.words])
        scores *= np.clip(np.log1p(uses / max(len(rows), 1) / usual) / 2, 0, 1)  # more frequent here than anywhere
    return np.where(excluded, 0, scores)


def _spread_over_items(corpus: Corpus) -> Array:
    """Near 1 for a term that the reviews of all items use alike, and less for one that belongs to a few."""
    items = corpus.reviews["item_id"].rank("dense").to_numpy().astype(np.int64)[corpus.sentence_reviews]
    width = int(items.max(initial=0)) + 1
    pairs = np.unique(corpus.uses.indices.astype(np.int64) * width + items[owners_of(corpus.uses.indptr)])
    sizes, alike = np.unique(np.bincount(items), return_counts=True)
    counts, at = np.unique(corpus.counts, return_inverse=True)
    by_chance = (-np.expm1(-np.outer(counts, sizes) / max(len(items), 1)) @ alike)[at]
    return np.asarray(np.minimum((np.bincount(pairs // width, minlength=len(corpus.ids)) + 1) / (by_chance + 1), 1))


def _clusters(space: Array, scores: Array) -> list[Array]:
    """Groups of similar candidates, each best first, and the best groups first."""
    rows = np.argsort(-scores, kind="stable")[: min(_CANDIDATES, np.count_nonzero(scores))]
    if len(rows) < 2:
        return [rows] * len(rows)
    distances = np.maximum(1 - space[rows] @ space[rows].T, 0)[np.triu_indices(len(rows), 1)]
    labels = fcluster(linkage(distances, "average"), K["cut"], "distance")
    return sorted((rows[labels == label] for label in np.unique(labels)), key=lambda own: -scores[own].sum())
