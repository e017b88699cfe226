"""Clean one frame that is already in the standard columns."""

import hashlib

import polars as pl

from reviewpick.sources.columns import SCHEMA, SINGLE_ITEM, complete
from reviewpick.sources.identity import reader_id
from reviewpick.sources.markup import plain_text


def clean(frame: pl.DataFrame) -> pl.DataFrame:
    """Clean a frame in the standard column names, with no guessing and no memory of other frames."""
    frame = frame.select(pl.col(name).cast(dtype) for name, dtype in SCHEMA.items() if name in frame)
    if "item_id" not in frame:
        frame = frame.with_columns(item_id=pl.lit(SINGLE_ITEM))
    frame = frame.with_columns(plain_text(frame[name]) for name in ("title", "text") if name in frame)
    frame = frame.filter(pl.col("text") != "", pl.col("item_id") != "")
    if "user_id" in frame:
        nobody = {None, "", "A TripAdvisor Member", "Amazon Customer", "Anonymous"}
        frame = frame.with_columns(
            user_id=pl.Series([None if u in nobody else reader_id(u) for u in frame["user_id"]], dtype=pl.String)
        )
    if "review_id" not in frame:
        rows = complete(frame).select("item_id", "user_id", "author", "title", "text", "rating", "date").iter_rows()
        ids = [hashlib.sha256(repr(row).encode()).hexdigest()[:20] for row in rows]
        frame = frame.with_columns(review_id=pl.Series(ids, dtype=pl.String))
    return frame.select(name for name in SCHEMA if name in frame)
