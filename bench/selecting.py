"""Requests and small writes, beside a bare PTRS and beside a usual request."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import polars as pl

import reviewpick
from bench import corpus, floors, traffic
from bench.measuring import K, Setup, each, peak, race
from bench.tables import Comparison, Result, duration
from bench.traffic import Ask

USUAL = "a usual `select`"


def select_and_batch(setup: Setup) -> list[Result]:
    rounds = traffic.page_views(setup.table, setup.requests)
    with reviewpick.open(setup.index_path) as index:
        bare = floors.BarePtrs(index, pl.read_parquet(setup.table))
        floor, one = race([lambda ask: bare.select(ask.item), partial(Ask.select, index=index)], traffic.asks(rounds))
        many = each(partial(index.select_many, k=K), [[pairs] for pairs in rounds]) / setup.requests
    return [
        Comparison("`select`", one, "bare PTRS", floor, at_most=3),
        Comparison("`select_many`, a request", many, "bare PTRS", floor, faster=5),
        f"{floors.BARE_PTRS} Each round is {setup.requests:,} new requests, for items in proportion to their reviews.",
    ]


def costlier_requests(setup: Setup) -> list[Result]:
    with reviewpick.open(setup.index_path) as index:
        works: dict[str, Callable[[Ask], object]] = {
            USUAL: partial(Ask.select, index=index),
            "free text": lambda ask: ask.select(index, cares=ask.phrase),
            "excerpts of 150 words": partial(Ask.select, index=index, words=150),
            "`perview`": partial(Ask.select, index=index, method="perview"),
        }
        usual, *others = race(list(works.values()), traffic.usual_asks(setup, 1 + setup.requests // 50))
    rows = zip(list(works)[1:], others, strict=True)
    return [
        *(Comparison(f"`select`, {what}", time, USUAL, usual, at_most=10) for what, time in rows),
        traffic.USUAL_ITEM,
    ]


def item_sizes(setup: Setup) -> list[Result]:
    reviews, path = pl.read_parquet(setup.table), setup.folder / "sizes.db"
    sizes = [*(size for size in (10, 300, 3_000) if size < setup.largest_item), setup.largest_item]
    usual_items = reviews.filter(pl.col("item_id").is_in(traffic.usual_items(setup).implode()))
    items = pl.concat([usual_items, *(corpus.item_of(reviews, size) for size in sizes)])
    with reviewpick.build(items, path=path, **setup.learning) as index:
        works = [lambda ask, size=size: index.select(size, ask.user, k=K).to_dict() for size in sizes]
        usual, *times = race(
            [partial(Ask.select, index=index), *works], traffic.usual_asks(setup, setup.requests // 10)
        )
    with reviewpick.open(path) as index:
        index.select(sizes[0])
        first = each(lambda size: index.select(size).to_dict(), [sizes[-1:]])
    return [
        *(
            Comparison(f"`select`, an item of {size:,} reviews", time, USUAL, usual, 10 if size == sizes[-1] else None)
            for size, time in zip(sizes, times, strict=True)
        ),
        Comparison("the same, a process's first request for it", first, USUAL, usual),
        traffic.USUAL_ITEM,
    ]


def adding(setup: Setup) -> list[Result]:
    with reviewpick.open(shutil.copyfile(setup.index_path, setup.folder / "adding.db")) as index:
        usual = each(partial(Ask.select, index=index), traffic.usual_asks(setup, setup.requests // 10))
        whole = seconds_to_add(setup, index)
    commit = _commit_seconds(setup.folder / "commits.db")
    return [
        Comparison("`add`, one review to a usual item", whole - commit, USUAL, usual, at_most=20, peak=peak()),
        f"`add` is given less {duration(commit)}, which a one-row SQLite commit takes on this disk.",
        traffic.USUAL_ITEM,
    ]


def seconds_to_add(setup: Setup, index: reviewpick.Index) -> float:
    text = traffic.some_texts(setup, 1)[0]
    return each(lambda ask: index.add([ask.review(text)]), traffic.usual_asks(setup, 1 + setup.requests // 1000))


def _commit_seconds(path: Path) -> float:
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE numbers (number)")
        return each(lambda number: database.execute("INSERT INTO numbers VALUES (?)", [number]), [range(20)] * 3)
