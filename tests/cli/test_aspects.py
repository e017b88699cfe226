import json
from pathlib import Path

import pytest

import reviewpick
from reviewpick.example import REVIEWS


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_it_shows_each_aspect_and_writes_a_file_that_a_build_takes(run):
    code, out, err = run("aspects", REVIEWS)
    assert code == 0
    assert out.startswith("The hotel pack")
    block = next(block for block in out.split("\n\n") if block.startswith("noise:")).splitlines()
    assert "% of sentences, tone " in block[0]
    assert "quiet" in block[1]
    assert [line[:4] for line in block[2:]] == ["  + ", "  - "]
    assert "Wrote aspects.toml" in err

    path = Path("aspects.toml")
    path.write_text(path.read_text("utf-8") + 'pets = ["dog", "cat"]\n', "utf-8")
    with reviewpick.build(REVIEWS, aspects="aspects.toml") as index:
        assert index.analyze(["Dogs are welcome.", "Noisy."])["aspects"].to_list() == [["pets"], ["noise"]]


def test_json_gives_shares_tones_and_real_examples(run, reviews):
    found = json.loads(run("aspects", REVIEWS, "--aspects", "discover", "--json").out)
    shares = [aspect["share"] for aspect in found["aspects"]]
    assert found["reviews"] == len(reviews)
    assert 8 <= len(shares) <= 20
    assert shares == sorted(shares, reverse=True)
    assert reviews["text"].str.contains(found["aspects"][0]["praise"], literal=True).any()


def test_an_edited_file_is_replaced_only_by_force(run):
    path, command = Path("aspects.toml"), ("aspects", REVIEWS, "--encoder", "none")
    path.write_text("mine")
    assert "left as it is" in run(*command).err
    assert run(*command, "-o", path).code == 2
    assert path.read_text() == "mine"
    assert run(*command, "--force").code == 0
    assert "noise = [" in path.read_text("utf-8")
