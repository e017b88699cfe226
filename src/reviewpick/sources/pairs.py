"""Read the (item, reader) pairs that a batch asks for."""

from typing import Any

import polars as pl

from reviewpick.sources.columns import complete
from reviewpick.sources.reading import load


def read_pairs(source: Any) -> pl.DataFrame:
    return complete(load(source)).select(pl.col("item_id", "user_id").cast(pl.String))
