"""Picks for a DataFrame of (item, reader) pairs."""

import os
import tempfile
from pathlib import Path

import polars as pl
from pyspark import SparkContext, SparkFiles
from pyspark.sql import DataFrame

import reviewpick
from reviewpick.index.request import Request
from reviewpick.spark.frames import Frames, check_columns, mapped
from reviewpick.store import places

_PICKS = {"item_id": pl.String(), "user_id": pl.String(), "rank": pl.Int32(), "review_id": pl.String()}


def select_many(
    path: places.Place,
    pairs: DataFrame,
    k: int = 5,
    *,
    method: str = "personal",
    delta: float | None = None,
    alpha: float | None = None,
    beta: float | None = None,
) -> DataFrame:
    """As `Index.select_many`, for the index at `path`: a DataFrame of item_id, user_id, rank and review_id.

    Executors read PostgreSQL when the result is computed. Of a file, each is sent a copy as it is now.
    """
    Request(k=k, method=method, delta=delta, alpha=alpha, beta=beta).checked()
    check_columns(pairs, "pairs", "item_id", "user_id")
    with reviewpick.open(path) as index:
        place = os.fspath(path) if places.is_server(path) else _ship(index, pairs.sparkSession.sparkContext)

    def step(frames: Frames) -> Frames:
        with reviewpick.open(place if places.is_server(place) else SparkFiles.get(place)) as index:
            for frame in frames:
                yield index.select_many(frame, k, method=method, delta=delta, alpha=alpha, beta=beta)

    # By range, so that most items are loaded by one task, while a popular item's readers are shared among several.
    spread = pairs.select("item_id", "user_id").repartitionByRange("item_id", "user_id")
    return mapped(spread.sortWithinPartitions("item_id"), step, _PICKS)


def _ship(index: reviewpick.Index, context: SparkContext) -> str:
    folder = Path(tempfile.mkdtemp(prefix="reviewpick-", dir=SparkFiles.getRootDirectory()))  # Spark clears this away
    copy = folder / f"{folder.name}.db"
    index.copy(copy)
    context.addFile(str(copy))
    return copy.name
