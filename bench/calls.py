"""Every feature through Python, each in a process of its own so that the peak memory is its own."""

import shutil
from collections.abc import Callable
from functools import partial

import polars as pl

import reviewpick
from bench import traffic
from bench.building import timed_analyze
from bench.matching import sentences_of
from bench.measuring import K, Setup, each, isolated, seconds
from bench.selecting import seconds_to_add
from bench.tables import Result, Timing
from bench.traffic import Ask

BATCH, ADD, EVALUATE = "batch, a request", "add one review", "evaluate"
_EVALUATED = 10_000


def every_feature(setup: Setup) -> list[Result]:
    features = [*_FEATURES, *traffic.variants(Ask("", None))]
    return [
        Timing("build", "Python", setup.build_seconds, setup.build_peak),
        *(Timing(feature, "Python", *isolated("calls.time_one", setup, feature)) for feature in features),
        "Python: time in a running process, and that process's peak memory, which includes polars for the inputs. "
        f"Requests are for usual items, and a batch has {setup.requests:,}. `read`, `build`, `analyze` and `report` "
        f"take the whole corpus, and `evaluate` its first {_EVALUATED:,} reviews with {tests(setup)} withheld.",
        traffic.USUAL_ITEM,
    ]


def time_one(setup: Setup, feature: str) -> float:
    path = shutil.copyfile(setup.index_path, setup.folder / "calls.db") if feature == ADD else setup.index_path
    with reviewpick.open(path) as index:
        if feature in _FEATURES:
            return _FEATURES[feature](setup, index)
        rounds = traffic.usual_asks(setup, 1 + setup.requests // 100)
        return each(lambda ask: ask.select(index, **traffic.variants(ask)[feature]), rounds)


def tests(setup: Setup) -> int:
    return max(setup.requests // 100, 5)


def evaluated(setup: Setup) -> pl.DataFrame:
    return pl.read_parquet(setup.table, n_rows=_EVALUATED)


def seconds_in_batch(setup: Setup, index: reviewpick.Index) -> float:
    rounds = [[pairs] for pairs in traffic.page_views(setup.table, setup.requests)]
    return each(partial(index.select_many, k=K), rounds) / setup.requests


def _match(setup: Setup, index: reviewpick.Index) -> float:
    sentences = sentences_of(index, traffic.some_texts(setup, 1_000))
    some, tips = (sentences.sample(count, with_replacement=True, seed=count) for count in (1_000, 100))
    return seconds(lambda: index.match(some, tips))


def _evaluate(setup: Setup, index: reviewpick.Index) -> float:
    from reviewpick.evaluation import evaluate

    return seconds(lambda: evaluate(evaluated(setup), tests=tests(setup), **setup.learning), rounds=1)


def _report(setup: Setup, index: reviewpick.Index) -> float:
    from reviewpick.report import write_report

    return seconds(lambda: write_report(index, setup.folder / "report.html"), rounds=1)


_FEATURES: dict[str, Callable[[Setup, reviewpick.Index], float]] = {
    "read": lambda setup, _: seconds(lambda: reviewpick.read(setup.source).height),
    "analyze": lambda setup, _: timed_analyze(setup),
    "match 1,000 sentences with 100 tips": _match,
    EVALUATE: _evaluate,
    "report": _report,
    ADD: seconds_to_add,
    BATCH: seconds_in_batch,
}
