"""Word vectors: what the encoder makes of each term, and what company it keeps in the reviews."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from reviewpick.analysis.corpus import Corpus
from reviewpick.arrays import Array
from reviewpick.text.encoder import Encoder
from reviewpick.text.english import common_vectors, common_words

STORED_WIDTH = 128
_COMPANY_WIDTH = 64
_CONTEXTS = 3000
_HALF_TRUSTED = 20  # sentences: the company of a rarer word is mostly chance


@dataclass(frozen=True, eq=False)
class WordVectors:
    meaning: Array  # rows x the encoder's width: centred unit rows. No columns without an encoder
    company: Array  # rows x at most 64: up to 1 long, and shorter for rarer words

    @cached_property
    def features(self) -> Array:
        """Both kinds side by side, as learning uses them."""
        return self.joined(0.6)

    def joined(self, company_weight: float) -> Array:
        if not self.meaning.shape[1]:
            return self.company
        return unit(np.hstack([self.meaning, np.float32(company_weight) * self.company]))

    def stored(self) -> Array:
        """Narrow int8 rows that keep the cosines between words."""
        vectors = self.joined(0.35)
        if not self.meaning.shape[1]:  # a word with no company resembles only itself
            unknown = np.sqrt(np.maximum(1 - np.sum(vectors**2, axis=1, keepdims=True), 0))
            chance = unit(np.random.default_rng(0).standard_normal((len(vectors), _COMPANY_WIDTH), np.float32))
            vectors = np.hstack([vectors, unknown * chance])
        if vectors.shape[1] > STORED_WIDTH:
            vectors = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, : -STORED_WIDTH - 1 : -1]
        largest = np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-9)
        return np.asarray(np.rint(127 * vectors / largest), np.int8)


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


def smoothed(vectors: Array, rows: Array, values: Array, weights: Array, penalty: float) -> Array:
    """Extend `values` from some rows to all, by a weighted ridge regression on their vectors."""
    known = vectors[rows]
    weighted = known.T * (weights / max(weights.mean(), 1e-9) if len(rows) else weights).astype(np.float32)
    gram = weighted @ known + penalty * np.eye(known.shape[1])
    return np.asarray(vectors @ np.linalg.solve(gram, weighted @ values.astype(np.float32)).astype(np.float32))


def word_vectors(corpus: Corpus, encoder: Encoder | None) -> WordVectors:
    with ThreadPoolExecutor(1) as aside:
        company = aside.submit(_company, corpus)
        meaning = _meaning(corpus, encoder) if encoder else np.zeros((len(corpus.ids), 0), np.float32)
    return WordVectors(meaning, company.result())


def _meaning(corpus: Corpus, encoder: Encoder) -> Array:
    if corpus.language.code == "en":
        place = {word: at for at, word in enumerate(common_words())}
        places = np.array([place.get(word, -1) for word in corpus.words])
        vectors = common_vectors(encoder)[places].astype(np.float32)
        vectors[places < 0] = encoder.embed([corpus.words[row] for row in np.flatnonzero(places < 0)])
    else:
        vectors = encoder.embed(corpus.words)
    return unit(vectors - vectors.mean(axis=0))


def _company(corpus: Corpus) -> Array:
    """A truncated SVD of the positive pointwise mutual information of terms that share a sentence."""
    counts, presence = corpus.counts, corpus.presence
    contexts = np.argsort(-counts, kind="stable")[:_CONTEXTS]
    pairs = (presence.T.tocsr() @ presence[:, contexts]).tocoo()
    by_row, by_context = pairs.sum(axis=1), pairs.sum(axis=0) ** 0.75
    information = np.log(pairs.data * by_context.sum() / (by_row[pairs.row] * by_context[pairs.col]))
    information *= pairs.data / (pairs.data + 1)  # one meeting proves little
    kept = information > 0
    matrix = sparse.csr_array((information[kept], (pairs.row[kept], pairs.col[kept])), pairs.shape, np.float32)
    width = min(_COMPANY_WIDTH, len(contexts))
    basis = np.random.default_rng(0).standard_normal((len(contexts), width + 16), np.float32)
    for _ in range(3):
        basis = np.linalg.qr(matrix.T @ (matrix @ basis))[0]
    vectors = matrix @ basis
    strengths, axes = np.linalg.eigh(vectors.T @ vectors)
    vectors = vectors @ (axes / (np.maximum(strengths, 0) + 1e-3) ** 0.25)[:, : -width - 1 : -1]
    trust = np.sqrt(counts / (counts + _HALF_TRUSTED)).astype(np.float32)[:, None]
    vectors = unit(vectors)
    return np.asarray(unit(vectors - (vectors * trust).sum(axis=0) / max(trust.sum(), 1)) * trust, np.float32)
