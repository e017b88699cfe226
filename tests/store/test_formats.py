"""An index of each released format, built from the invented example, still opens whole. Never regenerate one."""

import json
import lzma
from pathlib import Path

import pytest

import reviewpick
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
