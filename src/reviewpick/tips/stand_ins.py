"""Titles and short reviews as tips, and the choice of an item's tips where it has too many."""

import numpy as np
import polars as pl

from reviewpick.analysis.vocabulary import Vocabulary
from reviewpick.arrays import Array, mask_bits, owners_of
from reviewpick.text.keys import find
from reviewpick.tips.snippets import Snippets

LONGEST_STAND_IN = 140  # characters
MOST_STAND_INS = 50
_STARS_ALONE = r"(?i)^\W*(?:one|two|three|four|five|\d+(?:[.,]\d)?)\W*(?:(?:/|out of)\s*\d+\W*(?:stars?)?|stars?)\W*$"
_FADING = 0.4  # what is left of a term's or an aspect's worth each time that a chosen tip uses it


def is_tip(text: pl.Expr) -> pl.Expr:
    """A blank is no tip, and nor is a rating in words, such as "Five Stars"."""
    return text.str.contains(r"\p{L}") & ~text.str.contains(_STARS_ALONE)


def stand_in_candidates(reviews: pl.DataFrame) -> pl.DataFrame:
    """Each distinct title and short review of an item, with the rows of the reviews that it comes from.

    `reviews` has the columns item, row, title and text.
    """
    text = pl.col("text")
    both = pl.concat([reviews.select("item", "row", text=pl.col(name).cast(pl.String)) for name in ("title", "text")])
    short = both.filter(text.str.len_chars() <= LONGEST_STAND_IN).filter(is_tip(text)).sort("row", maintain_order=True)
    wording = text.str.to_lowercase().str.replace_all(r"\W+", " ").str.strip_chars().alias("wording")
    distinct = short.group_by("item", wording, maintain_order=True).agg(text.first(), sources=pl.col("row"))
    return distinct.drop("wording")


def representative(tips: Snippets, sentences: Snippets, vocabulary: Vocabulary, most: int) -> Array:
    """The rows of at most `most` tips that together say what the item's reviews talk about, in their given order.

    A tip is worth its terms and aspects, each by how much the reviews use it. What is said once is worth less again.
    """
    if tips.size <= most:
        return np.arange(tips.size)
    terms, columns = np.unique(tips.ids, return_inverse=True)
    width, rows = vocabulary.aspect_weights.shape[1], vocabulary.rows(terms)
    uses = np.bincount(find(terms, sentences.ids) + 1, minlength=len(terms) + 1)[1:]
    term_worth = np.sqrt(uses) * np.where(rows >= 0, vocabulary.idf[rows], 0)
    aspect_worth = np.sqrt(mask_bits(sentences.aspects, width).sum(axis=0)) * vocabulary.idf.min()
    worth = np.concatenate([term_worth, aspect_worth])

    tagged, aspects = np.nonzero(mask_bits(tips.aspects, width))
    pairs = np.concatenate([owners_of(tips.offsets), tagged]) * len(worth) + np.concatenate(
        [columns, len(terms) + aspects]
    )
    owners, columns = np.divmod(np.unique(pairs), len(worth))
    offsets = np.searchsorted(owners, np.arange(tips.size + 1))
    focus = 1 / (np.diff(offsets) + 3.0)  # a tip that makes one point can be borne out by one sentence
    chosen = np.zeros(tips.size, bool)
    for _ in range(most):
        best = np.where(chosen, -1, np.bincount(owners, worth[columns], tips.size) * focus).argmax()
        chosen[best] = True
        worth[columns[offsets[best] : offsets[best + 1]]] *= _FADING
    return np.flatnonzero(chosen)
