"""Typed tables: polars and pandas frames, and Parquet files."""

from collections.abc import Iterator
from functools import partial
from typing import IO, Any

import numpy as np
import polars as pl

from reviewpick.errors import SourceError
from reviewpick.sources.cells import strings
from reviewpick.sources.formats.header import distinct_names
from reviewpick.sources.formats.records import cell_text, frames_of, rows_of
from reviewpick.sources.formats.tables import Spool, Table
from reviewpick.sources.limits import BATCH_BYTES


def frame_table(frame: pl.DataFrame, name: str) -> Table:
    parts = [partial(lambda rows, _: rows, flat) for rows in slices(frame) for flat in _flat(rows)]
    columns = dict.fromkeys(column for part in parts for column in part([]).columns)
    return Table(name, list(columns), list(parts), typed=True)


def slices(frame: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """The frame in runs of about a batch each."""
    count = int(frame.estimated_size() // BATCH_BYTES) + 1
    return iter([frame]) if count == 1 and frame.height else frame.iter_slices(frame.height // count + 1)


def _is_flat(schema: pl.Schema) -> bool:
    return not any(dtype.is_nested() or dtype in (pl.Object, pl.Binary, pl.Duration) for dtype in schema.values())


def _flat(frame: pl.DataFrame) -> Iterator[pl.DataFrame]:
    if not _is_flat(frame.schema):
        return frames_of(rows_of(frame.iter_rows(named=True)))
    names = distinct_names(frame.columns)
    return iter([frame if names == frame.columns else frame.rename(dict(zip(frame.columns, names, strict=True)))])


def from_pandas(frame: Any) -> pl.DataFrame:
    """Column by column, which needs no pyarrow and copes with columns of mixed types."""
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    names = distinct_names([str(name) for name in frame.columns])
    return pl.DataFrame([_from_series(name, frame.iloc[:, place]) for place, name in enumerate(names)])


def _from_series(name: str, series: Any) -> pl.Series:
    if isinstance(series.dtype, np.dtype) and series.dtype.kind in "biuf":
        return pl.Series(name, series.to_numpy(), nan_to_null=True)
    cells = series.astype(object).where(series.notna(), None).tolist()
    if str(series.dtype) in ("str", "string"):
        return strings(name, cells)
    if any(isinstance(cell, dict | list | tuple | np.ndarray) for cell in cells):
        return pl.Series(name, [cell.tolist() if isinstance(cell, np.ndarray) else cell for cell in cells], pl.Object)
    return strings(name, [None if cell is None else cell_text(cell) for cell in cells])


def parquet_table(file: IO[bytes], name: str, size: int, spool: Spool) -> Table:
    """A large flat file is read in place, a run of rows and only the wanted columns at a time."""
    scan = pl.scan_parquet(file, glob=False, hive_partitioning=False)
    rows = scan.select(pl.len()).collect().item()
    head = scan.head(1_000).collect()
    row_bytes = max(head.estimated_size() / max(head.height, 1), 2 * size / max(rows, 1))
    if rows * row_bytes < spool.room:
        frames = slices(scan.collect())
    else:
        step = int(BATCH_BYTES / row_bytes) + 1
        runs = [scan.slice(start, step) for start in range(0, rows, step)]
        if _is_flat(head.schema) and distinct_names(head.columns) == head.columns:
            return Table(name, head.columns, [partial(_columns_of, run) for run in runs], typed=True)
        frames = (run.collect() for run in runs)
    return spool.table(name, (flat for frame in frames for flat in _flat(frame)), typed=True)


def _columns_of(run: pl.LazyFrame, columns: list[str]) -> pl.DataFrame:
    try:
        return run.select(pl.selectors.by_name(columns, require_all=False)).collect()
    except pl.exceptions.PolarsError as error:
        raise SourceError("The Parquet file is damaged. Export or download it again.") from error
