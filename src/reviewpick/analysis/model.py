"""A frozen model of a shop's reviews, and how it is applied to a batch of texts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from reviewpick.analysis.analysed import Analysed, Opinions, Sentences, Terms
from reviewpick.analysis.vocabulary import Vocabulary
from reviewpick.arrays import Array, Arrays, json_value, offsets_of, owners_of
from reviewpick.text.scan import scan
from reviewpick.text.words import term_ids


@dataclass(frozen=True, eq=False)
class Model:
    aspects: tuple[str, ...]
    keywords: dict[str, list[str]]
    summary: str
    _arrays: Arrays

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Model:
        about = json_value(arrays["about"])
        return cls(tuple(about["keywords"]), about["keywords"], about["summary"], arrays)

    def to_arrays(self) -> Arrays:
        return dict(self._arrays)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.from_arrays(self._arrays)

    def analyse(self, texts: pl.Series | Sequence[str]) -> Analysed:
        vocabulary = self.vocabulary
        found = scan([text or "" for text in (texts.to_list() if isinstance(texts, pl.Series) else texts)])
        words = found.spell(np.arange(len(found.keys)))
        ids = np.array(term_ids(words, vocabulary.stemmer), np.uint32)
        rows = vocabulary.rows(ids)
        bits = (vocabulary.aspect_weights[rows] > 0.5) & (rows >= 0)[:, None]
        form_masks = bits @ (np.uint64(1) << np.arange(len(self.aspects), dtype=np.uint64))
        firsts, owners = found.token_offsets[:-1], owners_of(found.sentence_offsets)
        masks = np.bitwise_or.reduceat(form_masks[found.forms], firsts)
        tones = np.where(rows >= 0, self._arrays["tones"][rows], 0)
        tone = np.tanh(np.add.reduceat(tones[found.forms], firsts)).astype(np.float32)
        kept = np.array([word not in vocabulary.stop_words for word in words], bool)[found.forms]
        never, tagged = np.zeros(len(firsts), bool), np.flatnonzero(masks)
        hits = np.zeros((len(found.lengths), len(self.aspects)), np.uint8)
        keyed = np.flatnonzero(form_masks[found.forms])
        np.add.at(hits, owners[owners_of(found.token_offsets)[keyed]], bits[found.forms[keyed]])
        return Analysed(
            Sentences(found.sentence_offsets, found.start, found.end, found.words, masks, tone, never, never),
            Opinions(
                offsets_of(masks > 0)[found.sentence_offsets], tagged.astype(np.int32),
                found.start[tagged], found.end[tagged], masks[tagged], tone[tagged],
            ),
            Terms(offsets_of(kept)[found.token_offsets], ids[found.forms[kept]]),
            np.zeros(len(found.lengths), np.uint16),
            hits,
            (found.lengths / (found.lengths + 300)).astype(np.float32),
        )  # fmt: skip

    def quality(self, reviews: pl.DataFrame, analysed: Analysed) -> Array:
        votes = reviews["helpful_votes"].fill_null(0).to_numpy()
        return np.asarray(0.6 * analysed.text_quality + 0.4 * votes / (votes + 2), np.float32)
