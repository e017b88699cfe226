"""The ways in which a sentence can resemble a tip. Each gives a value for every pair, as sentences x tips."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from reviewpick.analysis.vocabulary import Vocabulary
from reviewpick.arrays import Array, Arrays, owners_of
from reviewpick.tips.snippets import Snippets
from reviewpick.tips.topics import jensen_shannon_similarity, topic_shares

_UNKNOWN_COLUMNS = 1 << 16  # terms outside the vocabulary, such as a rare dish, share these by their hash


@dataclass(frozen=True, eq=False)
class Side:
    """The sentences or the tips of a comparison. What a similarity needs of them is computed when it first asks."""

    snippets: Snippets
    vocabulary: Vocabulary
    learned: Arrays

    @cached_property
    def counts(self) -> sparse.csr_array:
        ids, known = self.snippets.ids, len(self.vocabulary.ids)
        rows = self.vocabulary.rows(ids)
        columns = np.where(rows >= 0, rows, known + ids % _UNKNOWN_COLUMNS).astype(np.int32)
        shape = self.snippets.size, known + _UNKNOWN_COLUMNS
        counts = sparse.csr_array(
            (np.ones(len(ids), np.float32), columns, self.snippets.offsets.astype(np.int32)), shape
        )
        counts.sum_duplicates()
        return counts

    @cached_property
    def tfidf(self) -> sparse.csr_array:
        counts, idf = self.counts, self.vocabulary.idf
        weights = counts.data * np.append(idf, idf.max())[np.minimum(counts.indices, len(idf))]
        owners = owners_of(counts.indptr)
        weights /= np.sqrt(np.bincount(owners, weights**2))[owners]
        return sparse.csr_array((weights, counts.indices, counts.indptr), counts.shape)

    def known(self, terms: sparse.csr_array) -> sparse.csr_array:
        return terms[:, : len(self.vocabulary.ids)]

    @cached_property
    def topics(self) -> Array:
        return topic_shares(self.known(self.counts), self.learned["topics"])

    @cached_property
    def senses(self) -> sparse.csr_array:
        parts = (self.learned[name] for name in ("sense_weights", "senses", "sense_offsets"))
        shape = len(self.vocabulary.ids), self.learned["senses"].max(initial=0) + 1
        senses = self.known(self.tfidf) @ sparse.csr_array(tuple(parts), shape)
        return sparse.diags_array(1 / np.sqrt(senses.power(2).sum(axis=1) + np.float32(1e-12))) @ senses

    @cached_property
    def meaning(self) -> Array:
        vectors = self.known(self.tfidf) @ self.vocabulary.vectors
        return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9))


def tfidf_cosine(sentences: Side, tips: Side) -> Array:
    """PeRView Eq. 16."""
    return np.asarray((sentences.tfidf @ tips.tfidf.T).toarray())


def topic_similarity(sentences: Side, tips: Side) -> Array:
    """PeRView Eq. 17."""
    return jensen_shannon_similarity(sentences.topics, tips.topics)


def wordnet_relatedness(sentences: Side, tips: Side) -> Array:
    """The cosine of the two texts' WordNet senses, with what those are kinds of."""
    return np.asarray((sentences.senses @ tips.senses.T).toarray())


def polarity_product(sentences: Side, tips: Side) -> Array:
    """PeRView Eq. 18."""
    return np.outer(sentences.snippets.polarity, tips.snippets.polarity)


def meaning_cosine(sentences: Side, tips: Side) -> Array:
    return np.asarray(sentences.meaning @ tips.meaning.T)


def shared_aspect(sentences: Side, tips: Side) -> Array:
    return ((sentences.snippets.aspects[:, None] & tips.snippets.aspects) > 0).astype(np.float32)


SIMILARITIES: dict[str, Callable[[Side, Side], Array]] = {
    "tfidf": tfidf_cosine,
    "topics": topic_similarity,
    "wordnet": wordnet_relatedness,
    "polarity": polarity_product,
    "meaning": meaning_cosine,
    "aspect": shared_aspect,
}
