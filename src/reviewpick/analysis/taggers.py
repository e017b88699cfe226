"""Three ways to get each term's weight, from 0 to 1, for each aspect (rows x aspects)."""

import numpy as np
from scipy import sparse
from scipy.special import expit

from reviewpick.analysis.corpus import Corpus
from reviewpick.analysis.seeds import Seeds
from reviewpick.analysis.vectors import WordVectors, smoothed
from reviewpick.arrays import Array

_ROUNDS, _ADDED_A_ROUND, _LEAST_SEEN = 10, 5, 10
_NODES, _NEIGHBOURS = 5000, 20
_FEW_SEEDS = 8  # a shorter list is filled out from the pack that fits
_BORROWED = 0.9
_FLOOR = 0.3  # many lesser weights would add up to a false tag
_NEAR_A_SEED = 0.4


def seed_weights(corpus: Corpus, seeds: Seeds) -> Array:
    weights = np.zeros((len(corpus.ids), len(seeds)), np.float32)
    for aspect, words in enumerate(seeds.values()):
        rows = corpus.rows(words)
        weights[rows[rows >= 0], aspect] = 1
    return weights


def bootstrapped_weights(corpus: Corpus, seeds: Seeds) -> Array:
    """LARA's keyword bootstrapping (Wang, Lu and Zhai, 2010), the PTRS paper's reference 18.

    Each sentence goes to the aspects with the most keyword hits. The words that chi-square ties most strongly to an
    aspect join its keywords, and this repeats.
    """
    weights, counts = seed_weights(corpus, seeds), corpus.counts[:, None].astype(np.float64)
    total = corpus.uses.shape[0]
    eligible = (corpus.uses.sum(axis=0) >= _LEAST_SEEN) & ~corpus.stop
    for _ in range(_ROUNDS):
        hits = corpus.uses @ weights
        given = ((hits > 0) & (hits == hits.max(axis=1, keepdims=True))).astype(np.float32)
        together, sizes = corpus.presence.T @ given, given.sum(axis=0, dtype=np.float64)
        excess = total * together.astype(np.float64) - counts * sizes
        chi_square = total * excess**2 / np.maximum(counts * (total - counts) * sizes * (total - sizes), 1)
        chi_square *= (excess > 0) & (eligible & ~weights.any(axis=1))[:, None]
        chi_square *= np.arange(len(seeds)) == chi_square.argmax(axis=1)[:, None]  # a word joins one aspect
        best = np.argsort(-chi_square, axis=0, kind="stable")[:_ADDED_A_ROUND]
        places, aspects = np.nonzero(np.take_along_axis(chi_square, best, axis=0))
        if not len(aspects):
            break
        weights[best[places, aspects], aspects] = 1
    return weights


def learned_weights(corpus: Corpus, vectors: WordVectors, seeds: Seeds, fitting_pack: Seeds) -> Array:
    """Spread the seeds over a graph of similar words, then extend the result to every word by its vector."""
    given = seed_weights(corpus, seeds) > 0
    borrowed = _borrowed(corpus, seeds, fitting_pack) & ~given.any(axis=1, keepdims=True)
    known = given | borrowed
    general = corpus.general & ~known.any(axis=1)
    fixed = known.any(axis=1) | general
    # Where the reviews leave room, the graph takes in the words of the language at large that are nearest the seeds.
    nearness = (vectors.meaning @ vectors.meaning[known.any(axis=1)].T).max(axis=1, initial=0)
    priority = np.where(fixed, np.inf, corpus.counts + nearness * (nearness > _NEAR_A_SEED))
    nodes = np.argsort(-priority, kind="stable")[: min(_NODES, np.count_nonzero(priority))]

    labels = np.column_stack([known, general])[nodes].astype(np.float32)
    shares = _spread(vectors.features[nodes], labels)
    trust = (1 + np.log1p(corpus.counts[nodes])) * (1 + 3 * fixed[nodes])
    features = np.column_stack([vectors.features, np.ones(len(corpus.ids), np.float32)])
    scores = smoothed(features, nodes, shares, trust, penalty=1.5)

    # The more seeds an aspect has, the less is left to guess. A frequent word must be surer than a rare one.
    midpoint = 0.52 + 0.07 * np.clip(np.log2(np.maximum(known.sum(axis=0), 1) / 5), 0, 2)
    frequency = np.log1p(300 * corpus.counts / max(corpus.uses.shape[0], 300))[:, None]
    weights = expit(5 * (scores - midpoint) - 0.25 * frequency)
    weights[(weights < _FLOOR) | fixed[:, None]] = 0
    return np.asarray(np.maximum(weights, given + _BORROWED * borrowed), np.float32)


def _borrowed(corpus: Corpus, seeds: Seeds, pack: Seeds) -> Array:
    """The words of each pack aspect go to the one aspect whose seeds hold its name or either of its first two."""
    borrowed = np.zeros((len(corpus.ids), len(seeds)), bool)
    own = [set(corpus.rows(words).tolist()) for words in seeds.values()]
    for name, words in pack.items():
        rows = corpus.rows(words)
        signs = [row for place, row in enumerate(rows.tolist()) if place < 2 or words[place] == name]
        claims = [aspect for aspect, held in enumerate(own) if held.intersection(signs)]
        if len(claims) == 1 and len(own[claims[0]]) < _FEW_SEEDS:
            borrowed[rows, claims[0]] = True
    return borrowed


def _spread(vectors: Array, labels: Array) -> Array:
    """Label propagation: each node's share of each label but the last, which is the background."""
    count = len(vectors)
    neighbours = min(_NEIGHBOURS, count - 1)
    nearest, closeness = np.empty((count, neighbours), np.int32), np.empty((count, neighbours), np.float32)
    for first in range(0, count, 1000):
        similar = vectors[first : first + 1000] @ vectors.T
        np.fill_diagonal(similar[:, first:], -1)
        nearest[first : first + 1000] = best = np.argpartition(-similar, neighbours, axis=1)[:, :neighbours]
        closeness[first : first + 1000] = np.take_along_axis(similar, best, axis=1)
    links = (np.maximum(closeness, 0).ravel() ** 3, nearest.ravel(), np.arange(count + 1) * neighbours)
    graph = sparse.csr_array(links, (count, count))
    graph = graph + graph.T
    fixed, reach, degree = labels.any(axis=1, keepdims=True), labels, graph.sum(axis=1)[:, None] + 1e-9
    for _ in range(25):
        reach = np.where(fixed, labels, 0.85 * (graph @ reach) / degree)
    total = reach[:, :-1].sum(axis=1, keepdims=True) + 0.004 * reach[:, -1:]  # the background has far more seeds
    return np.asarray(np.where(fixed, labels[:, :-1], reach[:, :-1] / (total + 1e-9)))
