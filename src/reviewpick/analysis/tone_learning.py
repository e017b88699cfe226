"""Learn tone from the sample's stars, on top of a lexicon. With no stars, or only good ones, the lexicon stands."""

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from reviewpick.analysis.corpus import Corpus
from reviewpick.analysis.tone import pair_id, token_pairs
from reviewpick.analysis.vectors import WordVectors, smoothed
from reviewpick.arrays import Array, Arrays
from reviewpick.text.clauses import moods
from reviewpick.text.english import word_tones
from reviewpick.text.languages import NEGATE
from reviewpick.text.lookup import Lookup
from reviewpick.text.phrases import phrase_parts

_LISTED = 0.8  # the tone of a word in our own lists, on the lexicon's scale of -1 to 1
_LEAST_PAIR_USES = 8
_UNIT = 2.2  # log odds to a unit of the stored weights, whose sum goes through tanh
_PRIOR_WEIGHT, _START_WEIGHT = 1.9, 0.75  # of the lexicon, in the result and where the regressions start
_LEAST_LISTED = 2.2  # "good" is faint praise beside five stars, but it is praise
_UNTAUGHT = 1.4  # more weight for the lexicon's plainest words, where too few stars have given them any
_NEGATOR = -0.65
_NEGATED = -0.3  # "not great" is milder than "awful"
_HALF_TRUSTED = 30  # reviews of the rarer verdict
_TELLING_SENTENCES = 30_000  # among fewer, the company that a word keeps says little of its tone
_SENTENCE_PENALTY, _REVIEW_PENALTY, _PAIR_PENALTY = 5, 3, 3


def learn_tone(corpus: Corpus, vectors: WordVectors) -> Arrays:
    """Weights are laid out as terms, then negated terms, then pairs."""
    negated, stress = moods(corpus.found, corpus.form_roles)
    pairs = token_pairs(corpus.found, corpus.form_ids, negated)
    idioms, idiom_tones = _idioms(corpus)
    seen, uses = np.unique(pairs, return_counts=True)
    table = Lookup(np.union1d(seen[(uses >= _LEAST_PAIR_USES) & (seen > 0)], idioms))
    terms = len(corpus.ids)

    lexicon, opinionated = _lexicon(corpus, vectors)
    prior = np.concatenate([lexicon, _NEGATED * lexicon, np.zeros(len(table.keys))])
    prior[corpus.rows(word for word, role in corpus.language.roles.items() if role & NEGATE)] = _NEGATOR
    prior[2 * terms + table.rows(idioms)] = idiom_tones
    weights, bias = _PRIOR_WEIGHT * prior, 0.0

    stars = corpus.reviews["rating"].fill_null(3.5).fill_nan(3.5).to_numpy()
    verdicts = (stars >= 4).astype(np.float32) - (stars < 2.5)
    verdicts *= np.diff(corpus.found.sentence_offsets) > 0
    if rarer := min(np.sum(verdicts > 0), np.sum(verdicts < 0)):
        features = _features(corpus, negated, stress, table.rows(pairs), len(prior))
        trust = rarer / (rarer + _HALF_TRUSTED)
        weights += trust * _from_stars(corpus, vectors, features, verdicts, prior, opinionated)
        listed = corpus.rows(word for word in corpus.language.tones if "_" not in word)
        weights[listed] = np.sign(prior[listed]) * np.maximum(np.sign(prior[listed]) * weights[listed], _LEAST_LISTED)
        tones, sides = np.tanh(features @ weights.astype(np.float32) / 4), verdicts[corpus.sentence_reviews]
        bias = -trust * 4 * np.arctanh(np.clip((tones[sides > 0].mean() + tones[sides < 0].mean()) / 2, -0.2, 0.2))
    weights += _UNTAUGHT * max(1 - rarer / _HALF_TRUSTED, 0) * prior * (np.abs(prior) >= _LISTED)
    weights = (weights / _UNIT).astype(np.float32)
    return {
        "term_tones": weights[: 2 * terms].reshape(2, -1).T.copy(),
        "term_priors": prior[: 2 * terms].reshape(2, -1).T.astype(np.float32, order="C"),
        "pair_priors": prior[2 * terms :].astype(np.float32),
        "pair_ids": table.keys,
        "pair_tones": weights[2 * terms :],
        "tone_bias": np.array([bias / _UNIT], np.float32),
    }


def _features(corpus: Corpus, negated: Array, stress: Array, pair_rows: Array, width: int) -> sparse.csr_array:
    """Sentences x weights. Each token gives its term and its pair, with no stress where the model has neither."""
    terms, rows = np.int32(len(corpus.ids)), corpus.token_rows
    columns = np.column_stack([np.maximum(rows, 0) + terms * negated, 2 * terms + pair_rows]).ravel()
    values = np.column_stack([stress * (rows >= 0), stress * (pair_rows >= 0)]).ravel()
    offsets = 2 * corpus.found.token_offsets.astype(np.int32)
    features = sparse.csr_array((values, columns, offsets), (len(offsets) - 1, width))
    features.eliminate_zeros()
    return features


def _idioms(corpus: Corpus) -> tuple[Array, Array]:
    """The ids and tones of the listed pairs, such as "top notch", both plain and negated."""
    listed = {phrase: tone for phrase, tone in corpus.language.tones.items() if "_" in phrase}
    parts = np.array([phrase_parts(phrase, corpus.language.stemmer) for phrase in listed], np.uint32).reshape(-1, 2)
    tones = _LISTED * np.array(list(listed.values()))
    ids = [pair_id(parts[:, 0], parts[:, 1], np.full(len(parts), negated)) for negated in (False, True)]
    return np.concatenate(ids), np.concatenate([tones, _NEGATED * tones])


def _lexicon(corpus: Corpus, vectors: WordVectors) -> tuple[Array, Array]:
    """Each term's tone before any stars are seen, and how much it looks like a word of opinion (0 to 1)."""
    known = word_tones() if corpus.language.code == "en" else {}
    lexicon = np.array([known.get(word, 0.0) for word in corpus.words]) * ~corpus.stop
    own = {word: tone for word, tone in corpus.language.tones.items() if "_" not in word}
    rows, everything = corpus.rows(own), np.arange(len(lexicon))
    lexicon[rows] = _LISTED * np.array(list(own.values()))
    trust = np.where(lexicon != 0, 1, 0.15)
    trust[rows] = 4
    guessed = smoothed(vectors.features, everything, lexicon, trust, 3)
    if not vectors.meaning.shape[1]:
        guessed *= min(corpus.uses.shape[0] / _TELLING_SENTENCES, 1)
    strength = smoothed(vectors.features, everything, np.abs(lexicon) - np.abs(lexicon).mean(), np.ones_like(trust), 3)
    opinionated = np.clip(2.5 * np.maximum(strength + np.abs(lexicon).mean(), np.abs(lexicon)), 0, 1)
    return np.where((lexicon != 0) | corpus.stop, lexicon, 0.5 * guessed), opinionated


def _from_stars(
    corpus: Corpus, vectors: WordVectors, features: sparse.csr_array, verdicts: Array, prior: Array, opinionated: Array
) -> Array:
    """What the stars add to the prior: one regression on sentences and one on whole reviews, shared among synonyms."""
    terms, found = len(corpus.ids), corpus.found
    penalty = np.where(np.arange(len(prior)) < 2 * terms, 1, _PAIR_PENALTY).astype(np.float32)
    start = (_START_WEIGHT * prior).astype(np.float32)
    scale = np.sqrt(12 / np.diff(found.token_offsets))
    learned = _logistic(features, scale, verdicts[corpus.sentence_reviews], start, _SENTENCE_PENALTY * penalty)
    reviews = sparse.csr_array(
        (features.data, features.indices, features.indptr[found.sentence_offsets]), (len(verdicts), len(prior))
    )
    scale = 3 / np.sqrt(1 + np.diff(found.token_offsets[found.sentence_offsets]))
    learned += 0.5 * _logistic(reviews, scale, verdicts, start, _REVIEW_PENALTY * penalty)

    total = (learned + 1.5 * start)[:terms]
    frequent = np.flatnonzero(corpus.counts >= 20)
    shared = smoothed(vectors.features, frequent, total[frequent], np.ones(len(frequent)), 3)
    # Unhappy people write of managers and bills, but such words are no complaint by themselves.
    damped = (total + 0.5 * shared) * (1 - 0.3 * (1 - opinionated))
    learned[:terms] += np.where(corpus.stop, 0, damped - total)
    return learned


def _logistic(features: sparse.csr_array, scale: Array, verdicts: Array, start: Array, penalty: Array) -> Array:
    """The change to `start` that a logistic regression makes, with both verdicts given the weight of the rarer."""
    rows = np.flatnonzero(verdicts)
    features, sides, scale = features[rows], verdicts[rows], scale[rows].astype(np.float32)
    sizes = np.where(sides > 0, np.sum(sides > 0), np.sum(sides < 0))
    weights, base = (2 * sizes.min() / sizes).astype(np.float32), scale * (features @ start)
    steps = 1 / np.sqrt(penalty + 0.15 * (features.T @ (weights * scale**2)))  # evens out the curvature
    intercept_step = 1 / np.sqrt(0.15 * weights.sum())

    def loss(point: Array) -> tuple[float, Array]:
        change = (point[:-1] * steps).astype(np.float32)
        margins = sides * (base + scale * (features @ change) + np.float32(point[-1] * intercept_step))
        slopes = -sides * weights * expit(-margins)
        value = np.sum(weights * np.logaddexp(0, -margins), dtype=float) + np.sum(penalty * change**2, dtype=float) / 2
        gradient = (features.T @ (slopes * scale) + penalty * change) * steps
        return value, np.append(gradient, slopes.sum() * intercept_step).astype(float)

    best = minimize(loss, np.zeros(len(start) + 1), jac=True, method="L-BFGS-B", options={"maxiter": 20, "maxcor": 5}).x
    return np.asarray(best[:-1] * steps)
