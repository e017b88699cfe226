"""Titles and short reviews as tips, and the choice of an item's tips where it has too many."""

import numpy as np
import polars as pl
from scipy import sparse

from reviewpick.arrays import Array, mask_bits, owners_of
from reviewpick.text.lookup import Lookup
from reviewpick.tips.fit import idf_of
from reviewpick.tips.similarities import Knowledge
from reviewpick.tips.snippets import Snippets
from reviewpick.tips.stored import LONGEST_STAND_IN

MOST_STAND_INS = 50
_STARS_ALONE = r"(?i)^\W*(?:one|two|three|four|five|\d+(?:[.,]\d)?)\W*(?:(?:/|out of)\s*\d+\W*(?:stars?)?|stars?)\W*$"
_ASPECT_WEIGHT = 0.3  # beside 1 for a usual keyword
_ONE_WORD = 0.2  # "Oysters!" says little
_LEAST_BURDEN = 60  # about two usual words
_FADING = 0.6  # what is left of a term's or an aspect's worth each time that a chosen tip uses it


def is_tip(text: pl.Expr) -> pl.Expr:
    """A blank is no tip, and nor is a rating in words, such as "Five Stars"."""
    return text.str.contains(r"\p{L}") & ~text.str.contains(_STARS_ALONE)


def stand_in_candidates(reviews: pl.LazyFrame) -> pl.LazyFrame:
    """Each distinct title and short review of an item, with the rows of the reviews that it comes from.

    `reviews` has the columns item, row, title and text.
    """
    text = pl.col("text")
    both = pl.concat([reviews.select("item", "row", text=pl.col(name).cast(pl.String)) for name in ("title", "text")])
    short = both.filter(text.str.len_chars() <= LONGEST_STAND_IN).filter(is_tip(text)).sort("row", maintain_order=True)
    wording = text.str.to_lowercase().str.replace_all(r"\W+", " ").str.strip_chars().alias("wording")
    distinct = short.group_by("item", wording, maintain_order=True).agg(text.first(), sources=pl.col("row"))
    return distinct.drop("wording")


def representative(tips: Snippets, sentences: Snippets, knowledge: Knowledge, most: int) -> Array:
    """The rows of the `most` tips that together say what the item's reviews talk about, in their given order.

    A tip is worth its subject words and its aspects, each by how much the reviews use it, and less once a chosen tip
    has it. Length and rare words count against a tip, as one sentence can bear out only one plain point.
    """
    terms, columns = np.unique(tips.ids, return_inverse=True)
    width, rows = len(knowledge.subjects.centres), knowledge.vocabulary.rows(terms)
    uses = np.bincount(Lookup(terms).rows(sentences.ids) + 1, minlength=len(terms) + 1)[1:]
    term_worth = np.sqrt(uses) * np.where(rows >= 0, knowledge.subjects.weights[rows], 0)
    aspect_worth = np.sqrt(mask_bits(sentences.aspects, width).sum(axis=0)) * _ASPECT_WEIGHT
    worth = np.concatenate([term_worth, aspect_worth])

    owners, (tagged, aspects) = owners_of(tips.offsets), np.nonzero(mask_bits(tips.aspects, width))
    burden = np.bincount(owners, idf_of(terms, knowledge.vocabulary)[columns] ** 2, tips.size)
    entries = np.concatenate([owners, tagged]), np.concatenate([columns, len(terms) + aspects])
    has = sparse.csr_array((np.ones(len(entries[0])), entries), (tips.size, len(worth))).sign()
    focus = np.where(tips.terms >= 2, 1, _ONE_WORD) / (burden + _LEAST_BURDEN)
    chosen = np.zeros(tips.size, bool)
    for _ in range(most):
        best = np.where(chosen, -1, has @ worth * focus).argmax()
        chosen[best] = True
        worth[has.indices[has.indptr[best] : has.indptr[best + 1]]] *= _FADING
    return np.flatnonzero(chosen)
