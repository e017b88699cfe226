"""The standard columns, which every source is read into."""

import numpy as np
import polars as pl

from reviewpick.arrays import Array

SCHEMA = pl.Schema(
    {
        "item_id": pl.String(),
        "item_name": pl.String(),
        "review_id": pl.String(),
        "user_id": pl.String(),
        "author": pl.String(),
        "title": pl.String(),
        "text": pl.String(),
        "rating": pl.Float32(),
        "helpful_votes": pl.Int32(),
        "date": pl.Date(),
        "verified": pl.Boolean(),
        "incentivised": pl.Boolean(),
        "photos": pl.Int32(),
    }
)

SINGLE_ITEM = "item"  # the item_id of a source that has no item column


def complete(frame: pl.DataFrame) -> pl.DataFrame:
    """Every standard column in order, the absent ones as nulls."""
    return pl.DataFrame(
        [
            frame[name] if name in frame else pl.Series(name, dtype=dtype).extend_constant(None, frame.height)
            for name, dtype in SCHEMA.items()
        ]
    )


def integers(column: pl.Series, missing: int = 0) -> Array:
    """Counts, flags, or days since 1970, as int32. Polars' own `fill_null` is slow on a few rows."""
    values = column.cast(pl.Int32).to_numpy()
    return np.where(np.isnan(values), missing, values).astype(np.int32)
