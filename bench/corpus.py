"""The reviews to time: a user's or generated ones, and the larger corpora that are made from them."""

import sys
from pathlib import Path

import numpy as np
import polars as pl

import reviewpick
from bench.measuring import Setup
from reviewpick import example
from reviewpick.sources.columns import complete

_SYLLABLES = [first + second for first in "bdfghklmnprstv" for second in "aeiou"]


def prepare(setup: Setup, path: str | None, count: int | None) -> Setup:
    try:
        reviews = reviewpick.read(path)[:count] if path else generate(count or 100_000)
        reviewpick.build(reviews[:300], **setup.learning).close()  # downloads and compilation are not to be timed
    except reviewpick.ReviewpickError as error:
        sys.exit(f"Error: {error}")
    complete(reviews).write_parquet(setup.table, row_group_size=20_000)
    sizes = reviews["item_id"].value_counts()["count"].to_numpy()
    words = reviews["text"].str.count_matches(r"\S+").to_numpy().mean()
    description = (
        f"{Path(path).name if path else 'Generated data'}: {reviews.height:,} reviews of {words:.0f} words on average, "
        f"in {len(sizes):,} items of {sizes.min():,} to {sizes.max():,} reviews."
    )
    return setup._replace(source=Path(path) if path and not count else setup.table, description=description)


def generate(count: int) -> pl.DataFrame:
    """The example's sentences, shuffled among reviews of the same rating. Made-up words give a real one's long tail."""
    random = np.random.default_rng(0)
    seeds = reviewpick.read(example.REVIEWS).drop_nulls("rating").sort("rating", maintain_order=True)
    pool = seeds.select("rating", pl.col("text").str.extract_all(r"[^.!?\s][^.!?]*")).explode("text")
    likes = seeds[random.integers(seeds.height, size=count)]
    owners = np.repeat(np.arange(count), 1 + random.lognormal(2, 0.7, count).astype(int))
    low, high = (np.searchsorted(pool["rating"], likes["rating"], side)[owners] for side in ("left", "right"))
    made_up = pl.Series(["".join(word) for word in random.choice(_SYLLABLES, (60_000, 3))])
    tails = [made_up.gather(random.zipf(1.2, len(owners)) % len(made_up)) for _ in range(2)]
    sentences = pool["text"].gather(random.integers(low, high)) + " near " + tails[0] + " " + tails[1] + "."
    texts = (
        sentences.to_frame("text").group_by(pl.Series(owners), maintain_order=True).agg(pl.col("text").str.join(" "))
    )
    items = np.repeat(np.arange(count), 10 + random.lognormal(3.4, 1.2, count).astype(int))[:count]
    return likes.select("title", "rating", "date").with_columns(
        review_id="r" + pl.int_range(count).cast(pl.String),
        item_id="item-" + pl.Series(items).cast(pl.String),
        user_id="reader-" + pl.Series(random.integers(count, size=count)).cast(pl.String),
        text=texts["text"],
        helpful_votes=pl.Series(random.geometric(0.5, count) - 1, dtype=pl.Int32),
    )


def write_tenfold(setup: Setup) -> Path:
    """Ten copies of the corpus, each with items and readers of its own."""
    ids, path = pl.col("review_id", "item_id", "user_id"), setup.folder / "tenfold.parquet"
    copies = [pl.scan_parquet(setup.table).with_columns(ids + f"-{copy}") for copy in range(10)]
    pl.concat(copies, parallel=False).sink_parquet(path, row_group_size=20_000)
    return path


def in_copy(ids: pl.Series, copies: pl.Series) -> pl.Series:
    """What these ids are called in those copies of the tenfold corpus."""
    return ids + "-" + copies.cast(pl.String)


def item_of(reviews: pl.DataFrame, size: int) -> pl.DataFrame:
    """An item whose id is its size, of reviews drawn from all over the corpus."""
    drawn = reviews.sample(size, with_replacement=size > reviews.height, seed=size)
    return drawn.with_columns(item_id=pl.lit(str(size)), review_id=f"{size}-" + pl.int_range(size).cast(pl.String))
