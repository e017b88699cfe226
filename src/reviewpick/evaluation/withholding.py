"""Choose the test reviews, and take them out of the corpus."""

from typing import NamedTuple

import numpy as np
import polars as pl

KEPT_REVIEWS = 6  # one more than the largest k, so that every method has a choice to make
_MOST_OF_AN_ITEM = 0.1


class Split(NamedTuple):
    kept: pl.DataFrame
    tests: pl.DataFrame  # in random order
    has_readers: bool  # if not, the tests' user_id is null, as nothing is known of their authors


def withhold(reviews: pl.DataFrame, most: int, seed: int) -> Split:
    """Withhold one review each from up to `most` readers who also reviewed another item.

    A review is passed over if its author reviewed the same item again or used the same text again, as that would
    give it away. Where no reader qualifies, any reviews are withheld, and their authors count as unknown.
    """
    anonymous = pl.col("user_id").is_null()
    alone = anonymous | ((pl.len().over("user_id", "item_id") == 1) & (pl.len().over("user_id", "text") == 1))
    size = pl.len().over("item_id").cast(pl.Int64)
    candidates = (
        reviews.with_columns(
            room=pl.min_horizontal(size - KEPT_REVIEWS, (size * _MOST_OF_AN_ITEM).ceil()),
            known=~anonymous & (pl.len().over("user_id") > 1),
            draw=np.random.default_rng(seed).permutation(reviews.height),
        )
        .filter(alone, pl.col("room") > 0)
        .sort("draw")
    )
    if has_readers := bool(candidates["known"].any()):
        candidates = candidates.filter("known").unique("user_id", keep="first", maintain_order=True)
    else:
        candidates = candidates.with_columns(user_id=pl.lit(None, pl.String))
    tests = candidates.filter(pl.int_range(pl.len()).over("item_id") < pl.col("room")).head(most)
    kept = reviews.join(tests, on="review_id", how="anti", maintain_order="left")
    return Split(kept, tests.select(reviews.columns), has_readers)


def without_tips_on_tests(tips: pl.DataFrame, reviews: pl.DataFrame, split: Split) -> pl.DataFrame:
    """A tip that a test review's author left on the same item would give the review away."""
    withheld = reviews.join(split.tests, on="review_id", how="semi")
    return tips.join(withheld, on=["item_id", "user_id"], how="anti", maintain_order="left")
