"""Real processes, really killed."""

import random
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

import reviewpick
from reviewpick import example

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and resource limits")

# Forks a writer for each line of input, so that fifty of them need only one start-up. A writer prints the id of
# each review once `add` has returned.
WRITERS = """
import os, signal, sys, time, itertools, pathlib, reviewpick
import reviewpick.index.updating, reviewpick.sources.reading
import numba
numba.njit(lambda: 0)()  # starts numba once for all; polars must not be used before a fork
for line in sys.stdin:
    life, delay = line.split()
    ready, started = os.pipe()
    if not (writer := os.fork()):
        index = reviewpick.open(sys.argv[1])
        for number in itertools.count():
            key = f"{life}-{number}"
            index.add([{"item_id": f"item-{life}", "review_id": key, "user_id": "writer", "text": f"Room {key}."}])
            os.write(1, f"{key}\\n".encode())
            os.write(started, b".")
    os.close(started)
    os.read(ready, 1)
    time.sleep(float(delay))
    os.kill(writer, signal.SIGKILL)
    os.waitpid(writer, 0)
    os.write(1, b"killed\\n")
"""


def build_in_a_process(path, setup="", progress="None"):
    program = (
        f"import os, resource, signal, reviewpick; from reviewpick import example\n{setup}\n"
        f"reviewpick.build(example.REVIEWS, path={str(path)!r}, encoder='none', progress=lambda stage, *_: {progress})"
    )
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)


def test_fifty_kills_lose_no_acknowledged_write(live_path):
    dice, stop, failures = random.Random(0), threading.Event(), []

    def keep_reading():
        with reviewpick.open(live_path) as index:
            while not stop.wait(0.005):
                try:
                    assert len(index.select("old-mill", "writer").picks) == 5
                except Exception as error:
                    failures.append(error)

    reader = threading.Thread(target=keep_reading)
    reader.start()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    try:
        with subprocess.Popen([sys.executable, "-c", WRITERS, live_path], **pipes) as writers:
            for life in range(50):
                print(life, dice.uniform(0, 0.03), file=writers.stdin, flush=True)
                acknowledged = set(map(str.strip, iter(writers.stdout.readline, "killed\n")))
                with reviewpick.open(live_path) as index, closing(sqlite3.connect(live_path)) as raw:
                    assert raw.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                    stored = {pick.review_id for pick in index.select(f"item-{life}", k=999, method="qtrs").picks}
                    assert acknowledged
                    assert acknowledged <= stored
                    assert sum(item.reviews for item in index.items()) == index.info()["reviews"]
    finally:
        stop.set()
        reader.join()
    assert not failures


def test_a_killed_build_leaves_the_earlier_index_whole_and_forget_clears_its_draft(live_path, shop):
    killed = build_in_a_process(live_path, progress="stage == 'Saving' and os.kill(os.getpid(), signal.SIGKILL)")
    assert killed.returncode == -9
    with reviewpick.open(live_path) as index:
        assert index.select("old-mill") == shop.select("old-mill")
        assert list(live_path.parent.glob("*.draft"))
        index.forget("light-sleeper")
    assert [file.name for file in live_path.parent.iterdir()] == ["live.db"]  # the draft held that reader's text


def test_a_full_disk_leaves_the_earlier_index_whole(live_path, shop):
    limit = "stage == 'Saving' and resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))"
    failed = build_in_a_process(live_path, progress=limit)
    assert "StoreError" in failed.stderr.splitlines()[-1]
    with reviewpick.open(live_path) as index:
        assert index.select("old-mill") == shop.select("old-mill")
    assert [file.name for file in live_path.parent.iterdir()] == ["live.db"]


def test_a_deleted_indexs_log_is_not_replayed_onto_a_new_one(live_path, reviews):
    with reviewpick.open(live_path) as index:
        index.remove(reviews["review_id"][:50])
        log = live_path.with_name("live.db-wal").read_bytes()
    live_path.unlink()
    live_path.with_name("live.db-wal").write_bytes(log)
    with reviewpick.build(example.REVIEWS, path=live_path, encoder="none") as index:
        assert index.info()["reviews"] == reviews.height
