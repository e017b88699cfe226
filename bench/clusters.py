"""PostgreSQL beside a file, and Spark beside one process."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

import polars as pl

import reviewpick
from bench import traffic
from bench.calls import seconds_in_batch
from bench.measuring import K, Setup, peak, race, seconds
from bench.selecting import seconds_to_add
from bench.tables import Comparison, Result, size
from bench.traffic import Ask
from reviewpick.store import places

_SCHEMA_BYTES = """SELECT SUM(pg_total_relation_size(oid))::bigint FROM pg_class
    WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace"""


def on_postgres(setup: Setup) -> list[Result]:
    rounds, twin = traffic.asks(traffic.page_views(setup.table, setup.requests // 4)), setup.folder / "twin.db"
    with _scratch_schema(setup) as address:
        with reviewpick.open(setup.index_path) as index:
            times = {"`copy`": [seconds(partial(index.copy, place), rounds=1) for place in (address, twin)]}
        with closing(places.connect(address)) as database, database.reading() as session:
            stored = session.rows(_SCHEMA_BYTES)[0][0]
        with reviewpick.open(address) as server, reviewpick.open(twin) as file:
            both = server, file
            firsts = [list({ask.item: ask for ask in rounds[0]}.values())]
            selects = [partial(Ask.select, index=index) for index in both]
            times["`select`, an item's first request"] = race(selects, firsts)
            times["`select`"] = race(selects, rounds)
            times["`select_many`, a request"] = [seconds_in_batch(setup, index) for index in both]
            times["`add`, one review"] = [seconds_to_add(setup, index) for index in both]
    return [
        *(Comparison(f"PostgreSQL: {what}", ours, "a file", theirs) for what, (ours, theirs) in times.items()),
        f"PostgreSQL's times include the server's and the round trips. The index takes {size(stored)} there.",
    ]


def on_spark(setup: Setup) -> list[Result]:
    import pyspark

    from reviewpick.spark import build, select_many

    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_HOME=pyspark.__path__[0], PYSPARK_PYTHON=sys.executable)
    cluster = pyspark.sql.SparkSession.builder.master("local-cluster[2,1,2048]").config("spark.ui.enabled", "false")
    pairs = traffic.page_views(setup.table, setup.requests)[0]
    with cluster.getOrCreate() as spark, _scratch_schema(setup) as address:
        reviews, path = spark.read.parquet(str(setup.table)), address or setup.folder / "spark.db"
        building = seconds(lambda: build(reviews, path=path, **setup.learning).close(), rounds=1)
        driver_peak, frame, picks = peak(), spark.createDataFrame(pairs.to_arrow()), []
        picking = seconds(lambda: picks.append(pl.DataFrame(select_many(path, frame, K).toArrow())), rounds=1)
    with reviewpick.open(setup.index_path) as index:
        expected, alone = index.select_many(pairs, K), seconds_in_batch(setup, index)
    if not picks[0].sort(expected.columns).equals(expected.sort(expected.columns)):
        raise RuntimeError("Spark's picks differ from one machine's.")
    return [
        Comparison("Spark: `build`", building, "one process", setup.build_seconds, peak=driver_peak),
        Comparison("Spark: `select_many`, a request", picking / setup.requests, "one process", alone),
        f"Spark: two executors on this machine, writing to {'PostgreSQL' if address else 'a file'}, with the start-up "
        f"of their Python included. The memory is the driver's Python. All {expected.height:,} picks for "
        f"{pairs.height:,} requests were the same as from the index that one process built.",
    ]


@contextmanager
def _scratch_schema(setup: Setup) -> Iterator[str]:
    """An address with a schema of its own, or "" if no database was named."""
    if not setup.postgres:
        yield ""
        return
    name = f"reviewpick_bench_{secrets.token_hex(4)}"
    address = f"{setup.postgres}{'&' if '?' in setup.postgres else '?'}schema={name}"
    try:
        yield address
    finally:
        with closing(places.connect(address)) as database, database.writing() as session:
            session.run(f"DROP SCHEMA {name} CASCADE")
