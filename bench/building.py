"""Building and analysing, beside splitting the same text into words."""

from functools import partial
from pathlib import Path

import polars as pl

import reviewpick
from bench import corpus, floors, traffic
from bench.measuring import Setup, each, isolated, peak, seconds
from bench.tables import Comparison, Result, size
from bench.traffic import Ask


def timed_build(setup: Setup, source: Path, path: Path) -> float:
    reviewpick.build(pl.read_parquet(setup.table, n_rows=300), **setup.learning).close()  # loads the libraries
    return seconds(lambda: reviewpick.build(source, path=path, **setup.learning).close(), rounds=1)


def build_and_analyze(setup: Setup) -> list[Result]:
    floor, beside = seconds(lambda: floors.split_into_words(setup.table)), "splitting into words"
    analysing, analysing_peak = isolated("building.timed_analyze", setup)
    return [
        Comparison("`build`", setup.build_seconds, beside, floor, at_most=12, peak=setup.build_peak),
        Comparison("`analyze`, every review", analysing, beside, floor, at_most=3, peak=analysing_peak),
        floors.SPLITTING,
        f"`build` reads, cleans, learns, analyses, matches tips and writes {size(setup.index_path.stat().st_size)}.",
    ]


def timed_analyze(setup: Setup) -> float:
    texts = pl.read_parquet(setup.table, columns=["text"])["text"]
    with reviewpick.open(setup.index_path) as index:
        return seconds(lambda: index.analyze(texts), rounds=2)


def timed_select(path: Path, rounds: list[pl.DataFrame]) -> float:
    with reviewpick.open(path) as index:
        return each(partial(Ask.select, index=index), traffic.asks(rounds))


def tenfold(setup: Setup) -> list[Result]:
    table, path = isolated("corpus.write_tenfold", setup)[0], setup.folder / "tenfold.db"
    building, building_peak = isolated("building.timed_build", setup, table, path)
    items = pl.read_parquet(setup.table, columns=["item_id"])["item_id"]
    as_many_items = corpus.in_copy(items, items.rank("dense") % 10)

    usual = timed_select(setup.index_path, traffic.page_views(setup.table, setup.requests))
    same, wide = (timed_select(path, traffic.page_views(table, setup.requests, own)) for own in (as_many_items, None))
    first = isolated("building.timed_select", path, traffic.first_views(table, as_many_items))[0]
    what, beside = f"{10 * len(items):,} reviews", "a tenth of them"
    return [
        Comparison(f"`build`, {what}", building, beside, setup.build_seconds, 11, None, building_peak, 2 * 10**9),
        Comparison(f"`select`, {what}, as many items in demand", same, beside, usual, at_most=1.2),
        Comparison(f"`select`, {what}, an item's first request", first, "a cached item", same),
        Comparison(f"`select`, {what}, every item in demand", wide, beside, usual, at_most=1.2, peak=peak()),
        "The larger corpus is ten copies with items and readers of their own. With every item in demand, more "
        "requests are for an item that is not in the process's cache.",
    ]
