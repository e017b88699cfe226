"""Where a Spark build's parcels go: into PostgreSQL from every executor, or into a file from the driver."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import NamedTuple

import polars as pl
from pyspark import TaskContext
from pyspark.sql import DataFrame

from reviewpick.index.publishing import publish, replace_with
from reviewpick.spark.frames import Frames, mapped
from reviewpick.spark.parcels import put_parcel
from reviewpick.store import places, schema
from reviewpick.store.database import Database


class Draft(NamedTuple):
    database: Database
    write: Callable[[DataFrame], None]  # a frame of parcels


@contextmanager
def drafting(place: places.Place, left_out: set[str]) -> Iterator[Draft]:
    """An index with empty tables, which takes the place of the one at `place` if the block ends well."""
    if places.is_server(place):
        from reviewpick.store.postgres_draft import drafting_beside, move_within_server

        with drafting_beside(os.fspath(place)) as beside:
            yield Draft(beside, partial(write_from_executors, os.fspath(place), beside.schema))
            with closing(places.connect(place)) as target, target.writing() as live:
                replace_with(beside, live, target.name, left_out, move_within_server)
    else:
        with places.drafting(place) as file:
            with file.writing() as session:
                schema.create_tables(session)
            yield Draft(file, partial(_write_from_driver, file))
            with file.writing() as session:
                schema.create_lookups(session)
            publish(file, place, left_out)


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
