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
from reviewpick.tips.subjects import Subjects, SubjectTable
from reviewpick.tips.topics import jensen_shannon_similarity, topic_shares

_UNKNOWN_COLUMNS = 1 << 16  # terms outside the vocabulary, such as a rare dish, share these by their hash
_MOST_DENSE = 1 << 16  # cells: up to here a dense matrix of the tips multiplies faster


@dataclass(frozen=True, eq=False)
class Knowledge:
    """What the similarities know of each term."""

    vocabulary: Vocabulary
    learned: Arrays  # topics and senses, where a similarity needs them

    @cached_property
    def subjects(self) -> SubjectTable:
        return SubjectTable.of(self.vocabulary)

    @cached_property
    def idf(self) -> Array:
        """By column. A term that the model never saw counts as its rarest."""
        return np.pad(self.vocabulary.idf, (0, _UNKNOWN_COLUMNS), "maximum")

    @cached_property
    def senses(self) -> sparse.csr_array:
        parts = tuple(self.learned[name] for name in ("sense_weights", "senses", "sense_offsets"))
        return sparse.csr_array(parts, (len(self.vocabulary.ids), self.learned["senses"].max(initial=0) + 1))

    def columns(self, ids: Array) -> Array:
        rows = self.vocabulary.rows(ids)
        unknown = np.flatnonzero(rows < 0)
        rows[unknown] = len(self.vocabulary.ids) + ids[unknown] % _UNKNOWN_COLUMNS
        return rows


@dataclass(frozen=True, eq=False)
class Side:
    """The sentences or the tips of a comparison. What a similarity needs of them is computed when it first asks."""

    snippets: Snippets
    knowledge: Knowledge

    @cached_property
    def counts(self) -> sparse.csr_array:
        columns, offsets = self.knowledge.columns(self.snippets.ids), self.snippets.offsets.astype(np.int32)
        shape = self.snippets.size, len(self.knowledge.idf)
        counts = sparse.csr_array((np.ones(len(columns), np.float32), columns, offsets), shape)
        counts.sum_duplicates()
        return counts

    @cached_property
    def tfidf(self) -> Array:
        """A weight for each entry of `counts`, which makes every row a unit vector."""
        weights, owners = self.counts.data * self.knowledge.idf[self.counts.indices], owners_of(self.counts.indptr)
        return np.asarray(weights / np.sqrt(np.bincount(owners, weights**2))[owners], np.float32)

    @cached_property
    def topics(self) -> Array:
        return topic_shares(self.known(self.counts.data), self.knowledge.learned["topics"])

    @cached_property
    def senses(self) -> sparse.csr_array:
        senses = self.known(self.tfidf) @ self.knowledge.senses
        return sparse.diags_array(1 / np.sqrt(senses.power(2).sum(axis=1) + np.float32(1e-12))) @ senses

    @cached_property
    def subjects(self) -> Subjects:
        return self.knowledge.subjects.subjects(self.known(np.float32(1)))

    def known(self, weights: Array | np.float32) -> sparse.csr_array:
        """Texts x the vocabulary, with `weights` in place of the counts."""
        terms, columns = len(self.knowledge.vocabulary.ids), self.counts.indices
        entries = weights * (columns < terms), np.minimum(columns, terms - 1), self.counts.indptr
        return sparse.csr_array(entries, (self.snippets.size, terms))


def tfidf_cosine(sentences: Side, tips: Side) -> Array:
    """PeRView Eq. 16."""
    return _over_shared_terms(sentences, sentences.tfidf, tips, tips.tfidf)


def topic_similarity(sentences: Side, tips: Side) -> Array:
    """PeRView Eq. 17."""
    return jensen_shannon_similarity(sentences.topics, tips.topics)


def wordnet_relatedness(sentences: Side, tips: Side) -> Array:
    """The cosine of the two texts' WordNet senses, with what those are kinds of."""
    return np.asarray((sentences.senses @ tips.senses.T).toarray())


def polarity_product(sentences: Side, tips: Side) -> Array:
    """PeRView Eq. 18."""
    return np.outer(sentences.snippets.polarity, tips.snippets.polarity)


def containment(sentences: Side, tips: Side) -> Array:
    """How much of the tip's tf-idf the sentence holds, whatever else it says."""
    return _over_shared_terms(sentences, np.ones_like(sentences.counts.data), tips, tips.tfidf**2)


def subject_cosine(sentences: Side, tips: Side) -> Array:
    return np.asarray(sentences.subjects.vectors @ tips.subjects.vectors.T)


def instance_of_tip(sentences: Side, tips: Side) -> Array:
    """How far the two share an aspect, times how general the tip is."""
    generality = tips.knowledge.subjects.generality(tips.subjects)
    return np.asarray(sentences.subjects.aspects @ (tips.subjects.aspects.T * generality))


def _over_shared_terms(sentences: Side, sentence_weights: Array, tips: Side, tip_weights: Array) -> Array:
    """The sum, over the terms that a pair shares, of the product of their weights."""
    terms, places = np.unique(tips.counts.indices, return_inverse=True)
    narrow = np.full(len(tips.knowledge.idf), len(terms), np.int32)  # every other term goes to a last, empty row
    narrow[terms] = np.arange(len(terms))
    entries = sentence_weights, narrow[sentences.counts.indices], sentences.counts.indptr
    left = sparse.csr_array(entries, (sentences.snippets.size, len(terms) + 1))
    if len(terms) * tips.snippets.size > _MOST_DENSE:
        right = sparse.csc_array((tip_weights, places, tips.counts.indptr), (len(terms) + 1, tips.snippets.size))
        return np.asarray((left @ right).toarray())
    dense = np.zeros((len(terms) + 1, tips.snippets.size), np.float32)
    dense[places, owners_of(tips.counts.indptr)] = tip_weights
    return np.asarray(left @ dense)


SIMILARITIES: dict[str, Callable[[Side, Side], Array]] = {
    "tfidf": tfidf_cosine,
    "topics": topic_similarity,
    "wordnet": wordnet_relatedness,
    "polarity": polarity_product,
    "containment": containment,
    "subject": subject_cosine,
    "instance": instance_of_tip,
}
