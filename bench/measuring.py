"""Clocks, and memory gauges for Linux."""

import multiprocessing
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

K = 5
ROUNDS = 3
REVIEWPICK = [sys.executable, "-m", "reviewpick"]
_STOPWATCH = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss)
sys.exit(status != 0)
"""


class Setup(NamedTuple):
    """What every part starts from. The last fields are filled in as the corpus and its index are made."""

    folder: Path
    aspects: str
    encoder: str
    requests: int
    largest_item: int
    postgres: str | None
    source: Path = Path()
    description: str = ""
    build_seconds: float = 0
    build_peak: int = 0

    @property
    def table(self) -> Path:
        """The corpus in the standard columns, as Parquet."""
        return self.folder / "reviews.parquet"

    @property
    def index_path(self) -> Path:
        return self.folder / "index.db"

    @property
    def learning(self) -> dict[str, Any]:
        return {"aspects": self.aspects, "encoder": self.encoder}


def seconds(work: Callable[[], object], rounds: int = ROUNDS) -> float:
    return each(lambda _: work(), [[None]] * rounds)


def each(work: Callable[[Any], object], rounds: Iterable[Sequence[Any]]) -> float:
    """Seconds for one input, in the quickest round."""
    return race([work], rounds)[0]


def race(works: Sequence[Callable[[Any], object]], rounds: Iterable[Sequence[Any]]) -> list[float]:
    """`each` for several rivals, which take turns so that a busy moment does not fall on one alone."""
    best = [float("inf")] * len(works)
    for inputs in rounds:
        for place, work in enumerate(works):
            start = time.perf_counter()
            for value in inputs:
                work(value)
            best[place] = min(best[place], (time.perf_counter() - start) / len(inputs))
    return best


def isolated(function: str, *arguments: object) -> tuple[Any, int]:
    """Call "module.function" of this package in a new process: its result, and that process's peak memory."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_call, function, *arguments).result()


def _call(function: str, *arguments: object) -> tuple[Any, int]:
    module, name = function.split(".")
    return getattr(import_module(f"bench.{module}"), name)(*arguments), peak()


def peak(process: int | str = "self") -> int:
    """A process's peak resident memory so far, in bytes. getrusage would count its parent's too."""
    return 1024 * int(Path(f"/proc/{process}/status").read_text().split("VmHWM:")[1].split()[0])


def command(*arguments: object) -> tuple[float, int]:
    """A whole process's seconds and peak memory. It is started by a small one, so that the peak is its own."""
    done = subprocess.run([sys.executable, "-Sc", _STOPWATCH, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{arguments} failed: {done.stderr}")
    elapsed, rss = done.stdout.split()
    return float(elapsed), 1024 * int(rss)
