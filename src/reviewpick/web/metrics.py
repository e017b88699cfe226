"""Prometheus metrics. Their labels hold no item, reader or other value from a request."""

import os
import time
from collections.abc import Iterator
from functools import cache, lru_cache

from prometheus_client import CollectorRegistry, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from reviewpick.index.index import Index

_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30)
_GAUGES = {
    "reviews": "Reviews in the index.",
    "tips": "Tips in the index.",
    "items": "Items in the index.",
    "readers": "Readers in the index.",
    "changed_since_learned": "Reviews added, edited or removed since the model was learned.",
}
_RECOUNT_SECONDS = 60  # counting a large index is slow


class Metrics(Collector):
    def __init__(self, index: Index) -> None:
        self._info = lru_cache(1)(lambda period: index.info())
        self._seconds = Histogram(
            "reviewpick_request_seconds", "Time to answer.", ("route", "status"), registry=None, buckets=_BUCKETS
        )
        self.timer = cache(self._seconds.labels)

    def collect(self) -> Iterator[GaugeMetricFamily]:
        info = self._info(time.monotonic() // _RECOUNT_SECONDS)
        for name, meaning in _GAUGES.items():
            yield GaugeMetricFamily(f"reviewpick_{name}", meaning, info[name])

    def page(self) -> bytes:
        registry = CollectorRegistry()
        registry.register(self)
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:  # the sum over all workers
            MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        else:
            registry.register(self._seconds)
        return generate_latest(registry)
