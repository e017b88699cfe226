"""What a text is about, apart from what it thinks of it, and how general that subject is.

"The oysters were superb" bears out "Great food" but not "Great steak". The two tips are about as near to the sentence.
What parts them is that "food" is the most used and most central word of its aspect, and so takes in the others.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from reviewpick.analysis.vocabulary import Vocabulary
from reviewpick.arrays import Array
from reviewpick.tips.bags import Bags

_WIDTH = 64  # of the word vectors, whose first columns say the most
_OPINION_WORDS = 12  # of each sign
_OPINION_COSINES = (0.2, 0.55)  # with those: below, a word is no opinion, and above, it is nothing else
WITHOUT_ASPECT = 0.4  # what a word of no aspect weighs, where a keyword weighs 1 more
_OFF_CENTRE = 0.3  # a subject this far from every aspect's centre is not general at all


class Subjects(NamedTuple):
    """A row a text. A text that names next to nothing, such as "Amazing!", has short rows."""

    vectors: Array
    aspects: Array
    commonness: Array  # 0 to 1: its words' use beside their aspects' commonest; less where it names much


@dataclass(frozen=True, eq=False)
class SubjectTable:
    """It follows from the vocabulary, so it is not stored."""

    rows: Array  # a term's weight, and that weight times: its log commonness, its aspect weights, its vector
    centres: Array  # the mean vector of each aspect
    naming: Array  # how far each term names a subject: near 0 for "great", and over 1 for an aspect's keyword

    @classmethod
    def of(cls, vocabulary: Vocabulary) -> SubjectTable:
        aspects, uses = vocabulary.aspect_weights, 1 / np.expm1(vocabulary.idf)
        vectors = _shrunk(vocabulary.vectors[:, :_WIDTH], 1e-9)
        naming = (1 - _opinionated(vocabulary, uses)) * (WITHOUT_ASPECT + aspects.max(axis=1, initial=0)) + 0.005
        mass = aspects * (uses * naming)[:, None]
        commonness = (mass / np.maximum(mass.max(axis=0), 1e-12)).max(axis=1, initial=1e-3)
        rows = np.column_stack([np.ones(len(uses)), np.log(commonness), aspects, vectors])
        weights = naming * vocabulary.idf / 6  # near 1 for a usual keyword
        return cls((weights[:, None] * rows).astype(np.float32, "C"), _shrunk(mass.T @ vectors, 1e-12), naming)

    @property
    def weights(self) -> Array:
        return self.rows[:, 0]

    def subjects(self, bags: Bags) -> Subjects:
        sums, aspects_end = bags.sums(self.rows), 2 + len(self.centres)
        commonness = np.exp(0.7 * sums[:, 1] / (sums[:, 0] + 1e-6)) / np.maximum(sums[:, 0], 1)
        return Subjects(_shrunk(sums[:, aspects_end:], 0.03), _shrunk(sums[:, 2:aspects_end], 0.1), commonness)

    def generality(self, subjects: Subjects) -> Array:
        centrality = (subjects.vectors @ self.centres.T).max(axis=1, initial=_OFF_CENTRE) - _OFF_CENTRE
        return np.asarray(subjects.commonness * centrality)


def _opinionated(vocabulary: Vocabulary, uses: Array) -> Array:
    """0 to 1: how near each term is to the corpus's usual words of praise and blame, which belong to no aspect."""
    tones, keyword = vocabulary.tones, vocabulary.aspect_weights.max(axis=1, initial=0)
    order = np.argsort(np.sqrt(uses) * tones * np.abs(tones) * (1 - keyword) ** 2, kind="stable")
    usual = np.concatenate([order[:_OPINION_WORDS], order[-_OPINION_WORDS:]])
    cosines = vocabulary.vectors @ vocabulary.vectors[usual].T * (tones[usual] != 0)
    near = np.interp(np.sort(cosines, axis=1)[:, -2:].mean(axis=1), _OPINION_COSINES, (0, 1))
    return np.asarray(near * (1 - keyword**2), np.float32)


def _shrunk(rows: Array, slack: float) -> Array:
    """Unit rows, but for those about as short as `slack`."""
    return np.asarray(rows / (np.sqrt(np.einsum("ij,ij->i", rows, rows)) + slack)[:, None])
