"""Time every feature beside floors and peers from the same run, and print the figures as Markdown.

Each part runs in its own process, whose memory is read from Linux's /proc. A missed target gives exit status 1.
"""

import argparse
import sys
import tempfile
import traceback
from pathlib import Path

from bench import tables
from bench.measuring import Setup, isolated

PARTS = {
    "build": "building.build_and_analyze",
    "select": "selecting.select_and_batch",
    "kernel": "kernel.against_peers",
    "sizes": "selecting.item_sizes",
    "options": "selecting.costlier_requests",
    "match": "matching.against_a_loop",
    "tenfold": "building.tenfold",
    "startup": "commands.startup",
    "add": "selecting.adding",
    "peers": "peers.against_pipelines",
    "python": "calls.every_feature",
    "commands": "commands.every_feature",
    "http": "service.every_feature",
    "load": "service.under_load",
    "postgres": "clusters.on_postgres",
    "spark": "clusters.on_spark",
}
ON_REQUEST = ("tenfold", "postgres", "spark")


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m bench", description=__doc__)
    option = parser.add_argument
    option("corpus", nargs="?", help="a reviews file; without one, reviews are generated")
    option("--reviews", type=int, metavar="N", help="generate this many (100,000), or use the corpus's first N")
    option("--aspects", default="auto", help="as for `reviewpick build`")
    option("--encoder", default="default", help="as for `reviewpick build`")
    option("--only", nargs="+", choices=PARTS, metavar="PART", help=f"run just these, of: {', '.join(PARTS)}")
    option("--tenfold", action="store_true", help="also build ten times the corpus")
    option("--spark", action="store_true", help="also build on two Spark executors, and compare the picks")
    option("--postgres", metavar="ADDRESS", help="also time this database, in a schema that is dropped afterwards")
    option("--largest-item", type=int, default=30_000, metavar="N", help="its number of reviews (30,000)")
    option("--requests", type=int, default=20_000, metavar="N", help="in each timed round (20,000)")
    arguments = parser.parse_args()
    if "postgres" in (arguments.only or ()) and not arguments.postgres:
        parser.error("the postgres part needs --postgres ADDRESS")
    if min(arguments.largest_item, arguments.requests, 10 if arguments.reviews is None else arguments.reviews) < 10:
        parser.error("--reviews, --largest-item and --requests must each be 10 or more")
    return arguments


def main() -> None:
    given = parse()
    asked = {*(given.only or PARTS.keys() - ON_REQUEST), *(part for part in ON_REQUEST if getattr(given, part))}
    with tempfile.TemporaryDirectory(prefix="reviewpick-bench-") as folder:
        setup = Setup(Path(folder), given.aspects, given.encoder, given.requests, given.largest_item, given.postgres)
        print("Preparing the corpus and its index", file=sys.stderr)
        setup, _ = isolated("corpus.prepare", setup, given.corpus, given.reviews)
        seconds, peak = isolated("building.timed_build", setup, setup.source, setup.index_path)
        setup = setup._replace(build_seconds=seconds, build_peak=peak)
        results, failed = [], False
        for part in (part for part in PARTS if part in asked):
            print(f"Timing: {part}", file=sys.stderr)
            try:
                results += isolated(PARTS[part], setup)[0]
            except Exception:  # the other parts' minutes are not to be lost
                traceback.print_exc()
                results.append(f"**The part `{part}` failed, and its rows are missing.**")
                failed = True
    print(tables.markdown(setup, results))
    sys.exit(failed or any(isinstance(result, tables.Comparison) and result.holds is False for result in results))


if __name__ == "__main__":
    main()
