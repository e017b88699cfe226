"""The ways in which a sentence can resemble a tip. Each gives a value for every pair, as sentences x tips."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from reviewpick.analysis.vocabulary import Vocabulary
from reviewpick.arrays import Array, Arrays, owners_of
from reviewpick.tips.bags import Bags
from reviewpick.tips.snippets import Snippets
from reviewpick.tips.subjects import Subjects, SubjectTable
from reviewpick.tips.topics import jensen_shannon_similarity, topic_shares

_UNKNOWN_COLUMNS = 1 << 16  # terms outside the vocabulary, such as a rare dish, share these by their hash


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
        rows = self.vocabulary.lookup.rows(ids)
        unknown = np.flatnonzero(rows < 0)
        rows[unknown] = len(self.vocabulary.ids) + ids[unknown] % _UNKNOWN_COLUMNS
        return rows


@dataclass(frozen=True, eq=False)
class Side:
    """The sentences or the tips of a comparison. What a similarity needs of them is computed when it first asks."""

    snippets: Snippets
    knowledge: Knowledge

    @cached_property
    def bags(self) -> Bags:
        return Bags.of(self.snippets.offsets, self.knowledge.columns(self.snippets.ids))

    @cached_property
    def tfidf(self) -> Array:
        """A weight for each entry of `bags`, which makes every row a unit vector."""
        weights, owners = self.bags.counts * self.knowledge.idf[self.bags.columns], owners_of(self.bags.offsets)
        return np.asarray(weights / np.sqrt(np.bincount(owners, weights**2))[owners], np.float32)

    @cached_property
    def topics(self) -> Array:
        return topic_shares(self.known(self.bags.counts), self.knowledge.learned["topics"])

    @cached_property
    def senses(self) -> sparse.csr_array:
        senses = self.known(self.tfidf) @ self.knowledge.senses
        return sparse.diags_array(1 / np.sqrt(senses.power(2).sum(axis=1) + np.float32(1e-12))) @ senses

    @cached_property
    def subjects(self) -> Subjects:
        return self.knowledge.subjects.subjects(self.bags)

    def known(self, weights: Array) -> sparse.csr_array:
        """Texts x the vocabulary, with `weights` in place of the counts."""
        terms, columns = len(self.knowledge.vocabulary.ids), self.bags.columns
        entries = weights * (columns < terms), np.minimum(columns, terms - 1), self.bags.offsets.astype(np.int32)
        return sparse.csr_array(entries, (self.snippets.size, terms))


def tfidf_cosine(sentences: Side, tips: Side) -> Array:
    """PeRView Eq. 16."""
    return sentences.bags.products(sentences.tfidf, tips.bags, tips.tfidf)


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
    return sentences.bags.products(np.ones_like(sentences.bags.counts), tips.bags, tips.tfidf**2)


def subject_cosine(sentences: Side, tips: Side) -> Array:
    return np.asarray(sentences.subjects.vectors @ tips.subjects.vectors.T)


def instance_of_tip(sentences: Side, tips: Side) -> Array:
    """How far the two share an aspect, times how general the tip is."""
    generality = tips.knowledge.subjects.generality(tips.subjects)
    return np.asarray(sentences.subjects.aspects @ (tips.subjects.aspects.T * generality))


SIMILARITIES: dict[str, Callable[[Side, Side], Array]] = {
    "tfidf": tfidf_cosine,
    "topics": topic_similarity,
    "wordnet": wordnet_relatedness,
    "polarity": polarity_product,
    "containment": containment,
    "subject": subject_cosine,
    "instance": instance_of_tip,
}
