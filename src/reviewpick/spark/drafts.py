"""Where a Spark build's parcels go: into PostgreSQL from every executor, or into a file from the driver."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import NamedTuple

import polars as pl
from pyspark import TaskContext
from pyspark.sql import DataFrame

from reviewpick.index.publishing import publish
from reviewpick.spark.frames import Frames, mapped
from reviewpick.spark.parcels import put_parcel
from reviewpick.store import drafts, places, schema
from reviewpick.store.copying import Move, stream_rows
from reviewpick.store.database import Database


class Draft(NamedTuple):
    database: Database
    write: Callable[[DataFrame], None]  # a frame of parcels


@contextmanager
def drafting(place: places.Place, since: int) -> Iterator[Draft]:
    """An index with empty tables. If the block ends well it is published at `place`, with the writes after `since`."""
    move: Move = stream_rows
    with ExitStack() as stack:
        if places.is_server(place):
            from reviewpick.store.postgres_draft import drafting_beside, move_within_server

            beside, move = stack.enter_context(drafting_beside(os.fspath(place))), move_within_server
            draft = Draft(beside, partial(write_from_executors, os.fspath(place), beside.schema))
        else:
            file = stack.enter_context(drafts.drafting(place))
            with file.writing() as session:
                schema.create_tables(session)
            draft = Draft(file, partial(_write_from_driver, file))
        yield draft
        with draft.database.writing() as session:
            schema.create_lookups(session)
        publish(draft.database, place, since, move)


def write_from_executors(address: str, draft_schema: str | None, parcels: DataFrame) -> None:
    """A transaction a partition, which also records the partition as written. So a retry writes nothing twice."""
    from reviewpick.store.postgres import Postgres
    from reviewpick.store.postgres_draft import claim

    def step(frames: Frames) -> Frames:
        task = TaskContext.get()
        assert task is not None
        with closing(Postgres(address, schema=draft_schema)) as draft, draft.loading() as session:
            if claim(session, str(task.partitionId())):
                for frame in frames:
                    for kind, data in frame.select("kind", "data").iter_rows():
                        put_parcel(session, kind, data)
        yield pl.DataFrame({"done": [True]})

    mapped(parcels, step, {"done": pl.Boolean()}).count()


def _write_from_driver(draft: Database, parcels: DataFrame) -> None:
    """The driver holds one partition at a time, and is handed only those whose task has succeeded."""
    with draft.writing() as session:
        for kind, data in parcels.select("kind", "data").toLocalIterator():
            put_parcel(session, kind, bytes(data))
