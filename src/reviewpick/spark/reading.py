"""Clean, number and sample the reviews where they lie, with the result that `read` gives on one machine."""

import re

import polars as pl
from pyspark import Broadcast
from pyspark.sql import DataFrame, Window, functions

from reviewpick.analysis.learn import SAMPLE_SIZE
from reviewpick.errors import SourceError
from reviewpick.index.learning import sample_key
from reviewpick.index.loading import without_forgotten
from reviewpick.sources.cleaning import clean
from reviewpick.sources.columns import SCHEMA, complete
from reviewpick.sources.repeats import content_marks, set_apart
from reviewpick.spark.frames import Frames, mapped, pinned
from reviewpick.store import texts

_CLEANED = {**SCHEMA, "table": pl.String(), "mark": pl.String()}
_ROWS = {"seq": pl.Int64(), **SCHEMA, "table": pl.String(), "key": pl.Int64()}


def stored_rows(reviews: DataFrame, tips: DataFrame | None, forgotten: "Broadcast[set[str]]") -> DataFrame:
    """The rows to store: the standard columns, `seq`, the `table` that each belongs in, and its `key` for sampling."""
    rows = _cleaned(reviews, "reviews")
    if tips is not None:
        rows = rows.union(_cleaned(tips, "tips"))
    rows = pinned(rows.withColumn("seq", functions.monotonically_increasing_id() + 1))

    same_id = Window.partitionBy("table", "review_id")
    recurring = rows.select(
        "seq",
        (functions.min("mark").over(same_id) != functions.max("mark").over(same_id)).alias("clashes"),
        (functions.rank().over(Window.partitionBy("table", "review_id", "mark").orderBy("seq")) > 1).alias("repeats"),
    ).filter("clashes OR repeats")

    def settle(frames: Frames) -> Frames:
        for frame in frames:
            for table in texts.BOTH:
                own = frame.filter(table=table)
                if own["clashes"].any():
                    own = set_apart(own, own.filter("clashes")["review_id"])
                own = without_forgotten(own, table, forgotten.value)
                yield own.with_columns(key=pl.Series([sample_key(id_) for id_ in own["review_id"]], dtype=pl.Int64))

    return pinned(mapped(rows.join(pinned(recurring), "seq", "left").filter("repeats IS NOT TRUE"), settle, _ROWS))


def sample_of(reviews: DataFrame, count: int) -> pl.DataFrame:
    """The reviews of lowest key, in that order.

    Keys are spread evenly, so a bound on them that leaves a wide margin finds those. ORDER BY with LIMIT would send
    the driver a whole sample from every partition.
    """
    share = (1.1 * SAMPLE_SIZE + 1000) / count
    lowest = reviews if share >= 1 else reviews.filter(functions.col("key") < int((share - 0.5) * 2**64))
    return pl.DataFrame(lowest.toArrow()).sort("key").head(SAMPLE_SIZE).select(SCHEMA.names())


def _cleaned(source: DataFrame, table: texts.Table) -> DataFrame:
    def step(frames: Frames) -> Frames:
        for frame in map(_clean, frames):
            yield complete(frame).with_columns(table=pl.lit(table), mark=content_marks(frame.to_dict()))

    return mapped(source.select(*(name for name in SCHEMA if name in source.columns)), step, _CLEANED)


def _clean(frame: pl.DataFrame) -> pl.DataFrame:
    try:
        return clean(frame)
    except SourceError as error:  # its row number is within a batch, and its fix names options of `read`
        cause = re.sub(r"^Row [\d,]+", "A row", str(error)).rpartition(". ")[0]
        raise SourceError(
            f"{cause}. Filter or convert that column in Spark: ratings run from 1 to 5, and dates are of type date."
        ) from None
