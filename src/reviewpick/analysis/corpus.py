"""A sample of reviews in its main language, split into terms: what every part of learning reads."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from reviewpick.arrays import Array, offsets_of, owners_of
from reviewpick.text.detect import code_number, language_codes
from reviewpick.text.english import common_words, general_words
from reviewpick.text.keys import find
from reviewpick.text.languages import STOP, UNLISTED, Language, languages
from reviewpick.text.phrases import join_phrases, phrase_beginnings, phrase_id, phrase_parts
from reviewpick.text.scan import Scan, scan
from reviewpick.text.words import term_ids

LEAST_WRITERS = 3  # a word is kept in readable form only if this many different people use it
_MOST_CHARACTERS = 20_000_000
_LONGEST_TEXT = 5_000
_MOST_UNCOMMON = 4_000  # terms beyond the common words of English: each costs a pass through the encoder
_MOST_TERMS = 14_000


@dataclass(frozen=True, eq=False)
class Corpus:
    reviews: pl.DataFrame
    language: Language
    found: Scan
    spellings: list[str]  # a form
    form_ids: Array
    form_roles: Array
    ids: Array  # uint32, sorted: a row a term. Some are in no review
    words: list[str]  # a row: the term's usual spelling
    readable: Array  # bool a row: that spelling may be stored
    beginnings: Array  # of the phrases among the terms

    def rows(self, phrases: Iterable[str]) -> Array:
        """The row of each word or phrase, or -1."""
        parts = (phrase_parts(phrase, self.language.stemmer) for phrase in phrases)
        return find(
            self.ids, np.array([own[0] if len(own) == 1 else phrase_id(own or [0]) for own in parts], np.uint32)
        )

    @cached_property
    def form_rows(self) -> Array:
        return find(self.ids, self.form_ids)

    @cached_property
    def token_rows(self) -> Array:
        return np.asarray(self.form_rows[self.found.forms])

    @cached_property
    def tag_rows(self) -> Array:
        """As `token_rows`, with phrases joined."""
        return join_phrases(self.found, self.form_ids, self.token_rows, self.beginnings, self.ids)

    @cached_property
    def stop(self) -> Array:
        """Whether each row is a stop word, or a number."""
        stop_words = set(self.language.stop_words)
        return np.array([word in stop_words or word[0].isdigit() for word in self.words], bool)

    @cached_property
    def uses(self) -> sparse.csr_array:
        """Sentences x rows: how often each sentence uses each term, phrases joined and stop words left out."""
        rows = self.tag_rows
        kept = (rows >= 0) & ((self.form_roles & STOP == 0)[self.found.forms] | (rows != self.token_rows))
        offsets = offsets_of(kept)[self.found.token_offsets].astype(np.int32)
        shape = (len(offsets) - 1, len(self.ids))
        uses = sparse.csr_array((np.ones(offsets[-1], np.float32), rows[kept], offsets), shape)
        uses.sum_duplicates()
        return uses

    @cached_property
    def presence(self) -> sparse.csr_array:
        """As `uses`, with 1 for any count."""
        return self.uses.sign()

    @cached_property
    def counts(self) -> Array:
        """How many sentences use each row."""
        return np.bincount(self.uses.indices, minlength=len(self.ids))

    @cached_property
    def general(self) -> Array:
        """Whether each row belongs to no topic in any shop: a stop word, plain praise, a weekday."""
        rows = self.rows(general_words() if self.language.code == "en" else list(self.language.tones)[:8])
        return np.asarray(self.stop | np.isin(np.arange(len(self.ids)), rows))

    @cached_property
    def sentence_reviews(self) -> Array:
        return owners_of(self.found.sentence_offsets)


def main_language(sample: pl.DataFrame) -> tuple[pl.DataFrame, Language, Scan]:
    """The reviews to learn from, their language and their words. Reviews in other languages are left out."""
    reviews = sample.with_columns(pl.col("text").fill_null("").str.head(_LONGEST_TEXT))
    reviews = reviews.filter(pl.col("text").str.len_chars().cast(pl.Int64).cum_sum() <= _MOST_CHARACTERS)
    language = _commonest_language(scan(reviews["text"].head(3000).to_list()))
    found = scan(reviews["text"].to_list())
    codes = language_codes(found, language.code)
    tokens = np.diff(found.token_offsets[found.sentence_offsets])
    own = (codes == code_number(language.code)) | ((codes == 0) & (tokens < 20))
    return (
        (reviews, language, found) if own.all() or not own.any() else (reviews.filter(own), language, found.only(own))
    )


def _commonest_language(found: Scan) -> Language:
    codes, tokens = language_codes(found), np.diff(found.token_offsets[found.sentence_offsets])
    votes = {code: np.sum(codes == code_number(code)) for code in languages()}
    best = max(votes, key=votes.__getitem__)
    latin = np.mean(found.letters < 0x250) > 0.5 if len(found.letters) else True
    # A few words may well hold no stop word. They tell only where they are in another script than the best guess's.
    unlisted = np.sum((codes == 0) & ((tokens >= 12) | (not latin and best not in ("zh", "ja"))))
    return UNLISTED if unlisted > max(votes[best], 2 * latin) else languages()[best]


def build_corpus(reviews: pl.DataFrame, language: Language, found: Scan, wanted: Iterable[str]) -> Corpus:
    """Choose the terms: the sample's commoner ones, the `wanted` words and phrases, and common English."""
    spellings = found.spell(np.arange(len(found.keys)))
    form_counts = np.bincount(found.forms, minlength=len(spellings))
    shared = _writers(reviews, found) >= LEAST_WRITERS
    commonest = np.argsort(-form_counts, kind="stable")
    if language is UNLISTED:  # in any language the commonest short words are function words
        short = [spellings[form] for form in commonest[:40] if shared[form] and len(spellings[form]) <= 3]
        language = replace(language, roles=dict.fromkeys(short, STOP))
    form_ids = np.array(term_ids(spellings, language.stemmer), np.uint32)
    common = common_words() if language.code == "en" else {}

    terms: dict[int, tuple[str, bool]] = {}
    room = _MOST_UNCOMMON if common else _MOST_TERMS
    for form in commonest[: np.count_nonzero(form_counts)].tolist():
        word, term = spellings[form], int(form_ids[form])
        if term not in terms and (word in common or (room := room - 1) >= 0):
            terms[term] = word, bool(shared[form])
    phrases = {phrase: parts for phrase in wanted if (parts := phrase_parts(phrase, language.stemmer))}
    for phrase, parts in phrases.items():
        terms.setdefault(phrase_id(parts), (phrase.lower(), False))
    listed = [*language.roles, *(word for phrase in language.tones for word in phrase.split("_")), *common]
    for word, term in zip(listed, term_ids(listed, language.stemmer), strict=True):
        terms.setdefault(term, (word, False))
    ids = sorted(terms)
    return Corpus(
        reviews,
        language,
        found,
        spellings,
        form_ids,
        np.array([language.roles.get(word, 0) for word in spellings], np.uint16),
        np.array(ids, np.uint32),
        [terms[term][0] for term in ids],
        np.array([terms[term][1] for term in ids], bool),
        phrase_beginnings(list(phrases.values())),
    )


def _writers(reviews: pl.DataFrame, found: Scan) -> Array:
    """How many different people use each form. An anonymous review is its own author."""
    author = pl.col("user_id").rank("dense").cast(pl.Int64) + pl.len() - 1
    authors = reviews.select(author.fill_null(pl.int_range(pl.len()))).to_series().to_numpy()
    tokens = np.repeat(authors.astype(np.int32), np.diff(found.token_offsets[found.sentence_offsets]))
    shape = (len(found.keys), 2 * len(authors) + 1)
    users = sparse.coo_array((np.ones(len(tokens), bool), (found.forms, tokens)), shape).tocsr()
    return np.asarray(np.diff(users.indptr))
