"""Every feature through the command line, as whole processes."""

import json
import shutil
import sys

from bench import calls, traffic
from bench.measuring import REVIEWPICK, ROUNDS, Setup, command
from bench.tables import Comparison, Result, Timing
from bench.traffic import Ask


def startup(setup: Setup) -> list[Result]:
    ours, bare = [], []
    for (ask,) in traffic.usual_asks(setup, 1) * ROUNDS:
        ours.append(command(*REVIEWPICK, *_select(setup, ask, {})))
        bare.append(command(sys.executable, "-c", "import numpy, typer"))
    what, beside = "`reviewpick select`, the whole process", '`python -c "import numpy, typer"`'
    return [Comparison(what, min(ours)[0], beside, min(bare)[0], at_most=2, peak=min(ours)[1])]


def every_feature(setup: Setup) -> list[Result]:
    folder, ask = setup.folder, traffic.usual_asks(setup, 1)[0][0]
    learning = [f"--{name}={value}" for name, value in setup.learning.items()]
    pairs, some, new = folder / "pairs.parquet", folder / "evaluated.parquet", folder / "new.jsonl"
    traffic.page_views(setup.table, setup.requests)[0].write_parquet(pairs)
    calls.evaluated(setup).write_parquet(some)
    new.write_text(json.dumps(ask.review(traffic.some_texts(setup, 1)[0])))
    once = {
        "build": ["build", setup.source, "-o", folder / "commands.db", *learning],
        "read": ["inspect", setup.source],
        calls.EVALUATE: ["evaluate", some, "-o", folder / "evaluation", "--tests", calls.tests(setup), *learning],
        "report": ["report", setup.index_path, "-o", folder / "report.html"],
        calls.ADD: ["add", shutil.copyfile(setup.index_path, folder / "commands-add.db"), new],
    }
    timings = {feature: command(*REVIEWPICK, *arguments) for feature, arguments in once.items()}
    batch, batch_peak = command(*REVIEWPICK, "batch", setup.index_path, pairs, "-o", folder / "picks.parquet")
    timings[calls.BATCH] = batch / setup.requests, batch_peak
    for feature, options in traffic.variants(ask).items():
        timings[feature] = min(command(*REVIEWPICK, *_select(setup, ask, options)) for _ in range(ROUNDS))
    return [
        *(Timing(feature, "command line", *timing) for feature, timing in timings.items()),
        "Command line: the whole process, start-up included. `inspect` stands for `read`, and `evaluate` also draws "
        "its plots. An empty cell is a feature that the interface does not have.",
    ]


def _select(setup: Setup, ask: Ask, options: dict[str, object]) -> list[object]:
    given = {"item": ask.item, "user": ask.user, **options}
    return ["select", setup.index_path, *(f"--{name}={value}" for name, value in given.items() if value is not None)]
