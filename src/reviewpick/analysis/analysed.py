"""What a model finds in a batch of texts, as flat arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array, gather, offsets_of

MAX_ASPECTS = 64  # a set of aspects is one uint64, with bit i for aspect i


class Sentences(NamedTuple):
    """A row a sentence, in the order of the texts."""

    offsets: Array  # int64, texts + 1: text i holds the rows offsets[i]:offsets[i + 1]
    start: Array  # int32, code points into its text
    end: Array  # int32
    words: Array  # int32, whitespace-separated
    aspects: Array  # uint64 mask
    polarity: Array  # float32, -1 to 1
    turns: Array  # bool: it qualifies the sentence before it ("But ...", "However, ...")
    leans: Array  # bool: it cannot be understood without the sentence before it ("That was ...")


class Opinions(NamedTuple):
    """A row for each sentence that has an aspect, or for each of its clauses where they differ in tone."""

    offsets: Array  # int64, texts + 1
    sentence: Array  # int32, its row in Sentences
    start: Array  # int32, code points into its text
    end: Array  # int32
    aspects: Array  # uint64 mask; a sentence's opinions together hold just its aspects
    polarity: Array  # float32


class Terms(NamedTuple):
    """Each sentence's words in order, less stop words, as 32-bit hashes of their stems."""

    offsets: Array  # int64, sentences + 1
    ids: Array  # uint32; a word that the model never saw has one too


class Skimmed(NamedTuple):
    """The part of an analysis that tagging and matching need."""

    sentences: Sentences
    terms: Terms


class Analysed(NamedTuple):
    sentences: Sentences
    opinions: Opinions
    terms: Terms
    language: Array  # uint16 a text: the two ASCII letters of its ISO 639-1 code, little-endian; 0 if unknown
    keyword_hits: Array  # uint8, texts x aspects: how many of each aspect's keywords the text uses
    text_quality: Array  # float32 a text, 0 to 1, from the text alone


def joined(parts: Sequence[Analysed]) -> Analysed:
    sentences, opinions, terms, *by_text = zip(*parts, strict=True)
    firsts = offsets_of(np.array([len(own.start) for own in sentences])).tolist()
    shifted = [own._replace(sentence=own.sentence + first) for own, first in zip(opinions, firsts, strict=False)]
    return Analysed(
        Sentences(*_stacked(sentences)),
        Opinions(*_stacked(shifted)),
        Terms(*_stacked(terms)),
        *map(np.concatenate, by_text),
    )


def joined_skims(parts: Sequence[Skimmed]) -> Skimmed:
    sentences, terms = zip(*parts, strict=True)
    return Skimmed(Sentences(*_stacked(sentences)), Terms(*_stacked(terms)))


def taken(analysed: Analysed, rows: Array) -> Analysed:
    """The analysis of just these texts, in this order."""
    sentences, opinions, terms = analysed[:3]
    sentence_rows, sentence_offsets = gather(sentences.offsets, rows)
    opinion_rows, opinion_offsets = gather(opinions.offsets, rows)
    term_rows, term_offsets = gather(terms.offsets, sentence_rows)
    moved = np.repeat(sentence_offsets[:-1] - sentences.offsets[rows], np.diff(opinion_offsets)).astype(np.int32)
    return Analysed(
        Sentences(sentence_offsets, *(column[sentence_rows] for column in sentences[1:])),
        Opinions(
            opinion_offsets, opinions.sentence[opinion_rows] + moved, *(column[opinion_rows] for column in opinions[2:])
        ),
        Terms(term_offsets, terms.ids[term_rows]),
        *(column[rows] for column in analysed[3:]),
    )


def _stacked(tables: Sequence[tuple[Array, ...]]) -> list[Array]:
    offsets, *columns = zip(*tables, strict=True)
    return [offsets_of(np.concatenate([np.diff(own) for own in offsets])), *map(np.concatenate, columns)]
