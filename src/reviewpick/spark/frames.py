"""Run functions of polars frames over Spark's partitions."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeAlias

import polars as pl
import pyarrow as pa
from pyspark import StorageLevel
from pyspark.errors import PythonException
from pyspark.sql import DataFrame

from reviewpick import errors

Frames: TypeAlias = Iterator[pl.DataFrame]
Schema: TypeAlias = Mapping[str, pl.DataType]

_TYPES: dict[pl.DataType, tuple[str, pa.DataType]] = {
    pl.String(): ("string", pa.string()),
    pl.Binary(): ("binary", pa.binary()),
    pl.Boolean(): ("boolean", pa.bool_()),
    pl.Date(): ("date", pa.date32()),
    pl.Float32(): ("float", pa.float32()),
    pl.Int32(): ("int", pa.int32()),
    pl.Int64(): ("bigint", pa.int64()),
}


def mapped(source: DataFrame, step: Callable[[Frames], Frames], schema: Schema) -> DataFrame:
    """`step` takes one partition as a stream of frames, and yields frames that have the columns of `schema`."""
    arrow = pa.schema([(name, _TYPES[kind][1]) for name, kind in schema.items()])

    def over_arrow(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for frame in step(pl.DataFrame(batch) for batch in batches if batch.num_rows):
            yield from frame.select(arrow.names).to_arrow().cast(arrow).to_batches()

    return source.mapInArrow(over_arrow, ", ".join(f"`{name}` {_TYPES[kind][0]}" for name, kind in schema.items()))


def pinned(frame: DataFrame) -> DataFrame:
    """Compute a frame once and for all, so that a retried task sees the very rows that its first attempt saw."""
    if frame.sparkSession.sparkContext.getCheckpointDir():
        return frame.checkpoint()
    return frame.localCheckpoint(storageLevel=StorageLevel.DISK_ONLY)


def check_columns(frame: object, what: str, *needed: str) -> None:
    if not isinstance(frame, DataFrame):
        raise errors.SourceError(f"The {what} are a {type(frame).__name__}. Give a Spark DataFrame.")
    for name in needed:
        if name not in frame.columns:
            raise errors.SourceError(
                f"The {what} have no column {name}, only {', '.join(frame.columns[:20])}. "
                f'Name one with .withColumnRenamed(YOURS, "{name}").'
            )


@contextmanager
def own_errors() -> Iterator[None]:
    """Raise an executor's error as itself, where it is one of ours. Spark passes on only its traceback's text."""
    try:
        yield
    except PythonException as error:
        if found := re.search(r"^reviewpick\.errors\.(\w+): (.*)", str(error), re.MULTILINE):
            raise getattr(errors, found[1])(found[2]) from None
        raise
