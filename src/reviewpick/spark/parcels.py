"""Turn rows into parcels, each of which holds some of the index, and put a parcel in a database.

A parcel is a row of `kind` and `data`. Making them is apart from writing them, so that the costly part runs in
parallel whether executors write to PostgreSQL or the driver writes to a file.
"""

from collections.abc import Iterator

import numpy as np
import polars as pl
from pyspark import Broadcast
from pyspark.sql import DataFrame, functions

from reviewpick.index.packing import Learned, Packed, pack_items
from reviewpick.readers.history import ANONYMOUS, by_reader, row_type
from reviewpick.sources.columns import SCHEMA
from reviewpick.spark.frames import Frames, mapped
from reviewpick.store import records, texts
from reviewpick.store.database import Session
from reviewpick.store.records import ItemRecord, ItemRow

HISTORY_ROW = "history row"  # the one kind that is not stored as it is: these are first gathered by `reader`
_PARCELS = {"kind": pl.String(), "reader": pl.Int64(), "data": pl.Binary()}
_ROWS_A_PARCEL = 8_000


def spread_by_item(rows: DataFrame, count: int, rows_a_task: int) -> DataFrame:
    """Whole items in tasks of even size. Each large item has a task to itself, and the largest start first."""
    sizes = rows.groupBy("item_id").count().filter(functions.col("count") > rows_a_task / 2).collect()
    large = [(item_id, task) for task, (item_id, _) in enumerate(sorted(sizes, key=lambda size: -size[1]))]
    shared = 1 + (count - sum(size for _, size in sizes)) // rows_a_task
    own_tasks = functions.broadcast(rows.sparkSession.createDataFrame(large, "item_id string, task int"))
    task = functions.coalesce("task", len(large) + functions.pmod(functions.hash("item_id"), shared))
    spread = rows.join(own_tasks, "item_id", "left").repartitionById(len(large) + shared, task)
    return spread.sortWithinPartitions("item_id", "seq").select("seq", *SCHEMA, "table")


def item_parcels(spread: DataFrame, model: "Broadcast[dict[str, bytes]]") -> DataFrame:
    def step(frames: Frames) -> Frames:
        learned = Learned.from_blobs(model.value)
        for frame in _whole_items(frames):
            reviews, tips = (frame.filter(table=table).drop("table") for table in texts.BOTH)
            yield from _parcels("reviews", reviews)
            yield from _parcels("tips", tips)
            if reviews.height:
                yield from _records(pack_items(learned, reviews, tips.select(texts.ROW["tips"]._fields)))

    return mapped(spread, step, _PARCELS)


def reader_parcels(history_rows: DataFrame, tasks: int, width: int) -> DataFrame:
    def step(frames: Frames) -> Frames:
        if parts := list(frames):
            frame = pl.concat(parts)
            rows = np.frombuffer(b"".join(frame["data"].to_list()), row_type(width))
            histories = list(by_reader(frame["reader"].to_numpy(), rows))
            yield from _parcels("readers", pl.DataFrame(histories, ["reader", "history"], orient="row"))

    return mapped(history_rows.repartitionById(tasks, functions.hash("reader")), step, _PARCELS)


def put_parcel(session: Session, kind: str, data: bytes) -> None:
    frame = pl.read_ipc(data)
    if kind == "items":
        items = [ItemRecord(ItemRow(**row), parts) for row, parts in frame.iter_rows()]
        records.put_items(session, items, revision=0)
    elif kind == "baselines":
        records.put_baselines(session, frame.iter_rows())
    elif kind == "readers":
        records.put_histories(session, frame.iter_rows())
    else:
        table: texts.Table = "reviews" if kind == "reviews" else "tips"
        texts.insert(session, table, texts.to_rows(table, frame, frame["seq"].to_list()))


def _whole_items(frames: Frames) -> Frames:
    """Cut a stream that is sorted by item anew, so that no item spans two frames."""
    held: list[pl.DataFrame] = []
    for frame in frames:
        last = frame["item_id"] == frame["item_id"][-1]
        if not last.all():
            yield pl.concat([*held, frame.filter(~last)], rechunk=True)
            held = []
        held.append(frame.filter(last))
    if held:
        yield pl.concat(held, rechunk=True)


def _records(packed: Packed) -> Frames:
    items = [{"row": item.row._asdict(), "parts": item.parts} for item in packed.items]
    yield from _parcels("items", pl.DataFrame(items, infer_schema_length=None))
    yield from _parcels("baselines", pl.DataFrame(packed.baselines, ["item_id", "baseline"], orient="row"))
    known = packed.readers != ANONYMOUS
    rows = pl.Series(packed.rows[known].view(f"V{packed.rows.itemsize}").tolist(), dtype=pl.Binary)
    yield pl.DataFrame({"reader": packed.readers[known], "data": rows}).with_columns(kind=pl.lit(HISTORY_ROW))


def _parcels(kind: str, frame: pl.DataFrame) -> Iterator[pl.DataFrame]:
    for some in frame.iter_slices(_ROWS_A_PARCEL):
        yield pl.DataFrame([(kind, None, some.write_ipc(None, compression="lz4").getvalue())], _PARCELS, orient="row")
