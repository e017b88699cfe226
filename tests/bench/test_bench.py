"""The benchmark still runs. What it measures is not judged here."""

import subprocess
import sys

import numpy as np
import pytest

import reviewpick
from bench import floors, matching
from bench.tables import Comparison


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmark reads memory from /proc")
def test_a_tiny_run_prints_its_rows_with_targets(pytestconfig):
    tiny = ["--reviews=200", "--requests=20", "--encoder=none", "--aspects=hotel", "--only", "select", "kernel"]
    done = subprocess.run([sys.executable, "-m", "bench", *tiny], cwd=pytestconfig.rootpath, capture_output=True)
    rows = [line.split(" | ") for line in done.stdout.decode().splitlines() if line.startswith("| ")]
    assert [row[6] for row in rows[2:]] == ["at most 3×", "5× faster", "2× faster", ""], done.stderr.decode()
    assert done.returncode == (b"**no**" in done.stdout)


@pytest.mark.parametrize(
    ("target", "holds"),
    [
        ({"at_most": 0.5}, True),
        ({"at_most": 0.4}, False),
        ({"faster": 2}, True),
        ({"faster": 3}, False),
        ({"at_most": 1, "peak": 3, "peak_under": 2}, False),
        ({}, None),
    ],
)
def test_a_target_holds_only_within_its_bounds(target, holds):
    assert Comparison("ours", 1, "theirs", 2, **target).holds is holds


def test_the_floors_do_the_work_that_they_stand_for(build_plainly, tmp_path):
    texts = ["The pool. The view is fine!", "The pool.", "The staff."]
    rows = [{"text": text, "helpful_votes": votes} for text, votes in zip(texts, [1, 5, 2], strict=True)]
    reviews = reviewpick.read([row | {"item_id": "inn"} for row in rows])
    reviews.write_parquet(tmp_path / "reviews.parquet")
    assert floors.split_into_words(tmp_path / "reviews.parquet") == 10
    assert floors.BarePtrs(build_plainly(rows), reviews).select("inn") == [1, 0, 2]


def test_the_loop_gives_the_matchers_probabilities(shop, reviews):
    sentences = matching.sentences_of(shop, reviews["text"][:15])
    with shop._database.reading() as session:
        looped = matching.looped(shop._view(session).learned().matcher, sentences, sentences)
    assert np.array(looped) == pytest.approx(shop.match(sentences, sentences), abs=1e-3)
