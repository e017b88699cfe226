"""What a model finds in a batch of texts, as flat arrays."""

from typing import NamedTuple

from reviewpick.arrays import Array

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


class Analysed(NamedTuple):
    sentences: Sentences
    opinions: Opinions
    terms: Terms
    language: Array  # uint16 a text: the two ASCII letters of its ISO 639-1 code, little-endian; 0 if unknown
    keyword_hits: Array  # uint8, texts x aspects: how many of each aspect's keywords the text uses
    text_quality: Array  # float32 a text, 0 to 1, from the text alone
