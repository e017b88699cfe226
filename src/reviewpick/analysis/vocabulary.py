"""What a model knows of each term. It needs NumPy and the stemmer only, so a request can afford it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from reviewpick.arrays import Array, Arrays, json_value
from reviewpick.text.keys import find
from reviewpick.text.words import term_ids, words_of

if TYPE_CHECKING:
    from reviewpick.text.lookup import Lookup


@dataclass(frozen=True, eq=False)
class Vocabulary:
    ids: Array  # uint32, sorted: a row a term
    idf: Array  # float32
    vectors: Array  # float32 unit rows
    aspect_weights: Array  # float32, rows x aspects, 0 to 1
    tones: Array  # float32 a row, -1 to 1
    stemmer: str
    stop_words: frozenset[str]
    _leading: dict[int, Array] = field(default_factory=dict, init=False)

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Vocabulary:
        """Read a model's arrays, as `Model.to_arrays` gives them."""
        about = json_value(arrays["about"])
        vectors = arrays["vectors"].astype(np.float32)
        vectors /= np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-9)[:, None]
        weights = arrays["aspect_weights"].astype(np.float32) / 255
        tones = np.tanh(arrays["term_tones"][:, 0])
        return cls(
            arrays["ids"], arrays["idf"], vectors, weights, tones, about["stemmer"], frozenset(about["stop_words"])
        )

    def rows(self, ids: Array) -> Array:
        """The row of each term id, or -1 for a term that the model does not know."""
        return find(self.ids, np.asarray(ids, np.uint32))

    @cached_property
    def lookup(self) -> Lookup:
        """The same rows for thousands of terms at once. It loads numba, so no request uses it."""
        from reviewpick.text.lookup import Lookup

        return Lookup(self.ids)

    def leading(self, width: int) -> Array:
        """The first columns of the vectors, which say the most, laid out for quick products."""
        if width not in self._leading:
            self._leading[width] = np.ascontiguousarray(self.vectors[:, :width])
        return self._leading[width]

    def words(self, text: str) -> list[tuple[str, int]]:
        """The words of a short text, less stop words, each with the term id that `Model.analyse` gives it."""
        words = [word for word in words_of(text) if word not in self.stop_words]
        return list(zip(words, term_ids(words, self.stemmer), strict=True))
