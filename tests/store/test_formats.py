"""An index of each released format, built from the invented example, still opens whole. Never regenerate one."""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import reviewpick
from reviewpick.arrays import unpack
from reviewpick.store.schema import FORMAT


@pytest.fixture(params=range(1, FORMAT + 1))
def folder(request):
    return Path(__file__).with_name(f"format-{request.param}")


@pytest.fixture
def recorded(folder):
    return json.loads((folder / "recorded.json").read_text("utf-8"))


@pytest.fixture
def index(folder, tmp_path):
    (tmp_path / "old.db").write_bytes(lzma.decompress((folder / "shop.db.xz").read_bytes()))
    with reviewpick.open(tmp_path / "old.db") as index:
        yield index


def test_it_gives_its_recorded_picks(index, recorded):
    assert recorded["counts"].items() <= index.info().items()
    for case in recorded["cases"]:
        assert [pick.review_id for pick in index.select(**case["request"]).picks] == case["picks"], case["request"]


def test_format_1_answers_the_same_with_its_optional_shelves(tmp_path):
    folder, path = Path(__file__).with_name("format-1"), tmp_path / "shelved.db"
    path.write_bytes(lzma.decompress((folder / "shop.db.xz").read_bytes()))
    shelves = unpack((folder / "shelves.safetensors").read_bytes())

    def selections():
        with reviewpick.open(path) as index:
            return [index.select(item, user) for item in shelves for user in (None, "light-sleeper", "food-lover")]

    without = selections()
    with closing(sqlite3.connect(path)) as database, database:
        rows = [(item, shelf.tobytes()) for item, shelf in shelves.items()]
        database.executemany("INSERT INTO item_arrays VALUES (?, 'shelf', ?)", rows)
    assert selections() == without


def test_its_model_still_reads_text(index, recorded):
    assert index.analyze(recorded["text"])["aspects"].to_list() == recorded["aspects"]
    assert index.match(["The breakfast was delicious."], ["Great breakfast", "Awful bed"]).round().tolist() == [[1, 0]]


def test_it_takes_updates_and_a_rebuild(index, recorded):
    before = index.select("old-mill", "food-lover")
    index.add([{"item_id": "old-mill", "review_id": "new", "text": "They lend out kayaks."}])
    assert index.select("old-mill", cares="kayak", k=1).picks[0].review_id == "new"
    index.remove("new")
    assert index.select("old-mill", "food-lover") == before
    index.rebuild()
    assert recorded["counts"].items() <= index.info().items()
