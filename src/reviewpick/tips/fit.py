"""How well each of an item's tips suits a reader. It needs NumPy only."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from reviewpick.analysis.vocabulary import Vocabulary
from reviewpick.arrays import Array, mask_bits, owners_of
from reviewpick.readers.importance import to_unit
from reviewpick.text.keys import find
from reviewpick.tips.snippets import Snippets


class Preferences(NamedTuple):
    """PeRView's P (Eq. 5): weights on keywords and on aspects, in any scale."""

    terms: Array  # sorted ids
    weights: Array
    aspects: Array


def idf_of(ids: Array, vocabulary: Vocabulary) -> Array:
    """A term that the model never saw counts as its rarest."""
    rows = vocabulary.rows(ids)
    return np.where(rows >= 0, vocabulary.idf[rows], vocabulary.idf.max())


def keyword_weights(ids: Array, vocabulary: Vocabulary) -> tuple[Array, Array]:
    """The distinct terms among `ids`, and their tf-idf."""
    terms, counts = np.unique(ids, return_counts=True)
    return terms, counts * idf_of(terms, vocabulary)


def preferences_of(sentences: Snippets, vocabulary: Vocabulary) -> Preferences:
    """Of whoever wrote these sentences: one reader, or all of an item's reviewers (PeRView Eq. 6)."""
    aspects = mask_bits(sentences.aspects, vocabulary.aspect_weights.shape[1]).sum(axis=0)
    return Preferences(*keyword_weights(sentences.ids, vocabulary), aspects)


class TipVectors(NamedTuple):
    """Some tips as unit vectors of tf-idf, an entry a term, and as unit vectors of aspects."""

    owners: Array
    terms: Array
    weights: Array
    aspects: Array

    @classmethod
    def of(cls, offsets: Array, ids: Array, aspects: Array, vocabulary: Vocabulary) -> TipVectors:
        pairs, counts = np.unique(owners_of(offsets) << 32 | ids, return_counts=True)
        owners, terms = pairs >> 32, pairs.astype(np.uint32)
        weights = counts * idf_of(terms, vocabulary)
        weights = weights / np.maximum(np.sqrt(np.bincount(owners, weights**2)), 1e-9)[owners]
        return cls(
            owners, terms, weights, to_unit(mask_bits(aspects, vocabulary.aspect_weights.shape[1]).astype(float))
        )

    def fit(self, reader: Preferences) -> Array:
        """The cosine of each tip's keywords and aspects with the reader's, the two halves weighing the same."""
        shared = self.weights * np.append(to_unit(reader.weights), 0)[find(reader.terms, self.terms)]
        by_keywords = np.bincount(self.owners, shared, len(self.aspects))
        return np.asarray((by_keywords + self.aspects @ to_unit(reader.aspects)) / 2)
