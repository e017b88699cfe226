import json
import os
import subprocess
import sys

import polars as pl
import pytest

from reviewpick import example

PLAIN = ["--aspects", "hotel", "--encoder", "none"]


def test_build_then_select(run, tmp_path):
    built = run("build", example.REVIEWS, "-o", tmp_path / "shop.db", *PLAIN)
    assert built.code == 0
    assert "5 items" in built.out
    assert "stand in" in built.out
    selected = run("select", tmp_path / "shop.db", "--item", "old-mill", "--user", "food-lover", "--json")
    assert (selected.code, selected.err) == (0, "")
    assert len(json.loads(selected.out)["picks"]) == 5


def test_json_is_the_librarys_answer(run, shop, shop_path):
    options = ["--cares", "noise", "--cares", "toddler", "--stars", "4,5", "--words", 80, "-k", 3, "--verified"]
    answer = shop.select("harbour-view", cares="noise, toddler", stars=[4, 5], words=80, k=3, verified=True)
    assert json.loads(run("select", shop_path, "--item", "harbour-view", *options, "--json").out) == answer.to_dict()


def test_select_straight_on_a_file_with_named_columns(run, tmp_path):
    pl.DataFrame({"A": ["Kind staff. \x1b[2J[bold]Hi"], "B": ["An answer from the owner."]}).write_csv(
        tmp_path / "a.csv"
    )
    result = run("select", tmp_path / "a.csv", "--column", "text=A", *PLAIN)
    assert result.code == 0
    assert "«Kind staff.»" in result.out
    assert "\x1b" not in result.out


def test_items(run, shop_path):
    assert [row["item_id"] for row in json.loads(run("items", shop_path, "mill", "--json").out)] == ["old-mill"]
    assert "harbour-view" in run("items", shop_path).out
    assert run("items", shop_path, "zzz").code == 1


def test_batch_writes_no_formula(run, shop, shop_path, tmp_path):
    (tmp_path / "pairs.csv").write_text("item_id,user_id\nold-mill,food-lover\nold-mill,=1+1\n")
    assert run("batch", shop_path, tmp_path / "pairs.csv", "-o", tmp_path / "picks.csv", "-k", 2).code == 0
    picks = pl.read_csv(tmp_path / "picks.csv")
    assert picks["review_id"][:2].to_list() == [
        pick.review_id for pick in shop.select("old-mill", "food-lover", k=2).picks
    ]
    assert picks["user_id"][-1] == "'=1+1"
    assert run("batch", shop_path, tmp_path / "pairs.csv", "-k", 2).out == (tmp_path / "picks.csv").read_text()


def test_keeping_an_index_live(run, live_path, tmp_path):
    (tmp_path / "new.csv").write_text(
        "item_id,review_id,user_id,text\nold-mill,a,ann,Lovely bed.\nold-mill,b,bo,Cold pool.\n"
    )
    assert run("add", live_path, tmp_path / "new.csv").out.startswith("2 added")
    assert "1 removed" in run("remove", live_path, "a").out
    assert "1 removed" in run("forget", live_path, "bo").out
    assert "1 refused" in run("sync", live_path, tmp_path / "new.csv", "--dry-run").out
    assert "--force" in run("sync", live_path, tmp_path / "new.csv").err
    assert json.loads(run("info", live_path, "--json").out)["changed_since_learned"] == 4
    assert run("rebuild", live_path, "--encoder", "none").code == 0
    assert "0 reviews (0.0%)" in run("info", live_path).out
    assert run("copy", live_path, tmp_path / "backup.db").code == 0
    assert run("info", tmp_path / "backup.db").out == run("info", live_path).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["select", "absent.csv"], "absent.csv"),
        (["select", "absent.db"], "absent.db does not exist"),
        (["select", "empty.csv"], "empty"),
        (["select", "INDEX", "--item", "old-mil"], "Did you mean 'old-mill'"),
        (["select", "INDEX", "--item", "old-mill", "-k", "0"], "k is 0"),
        (["select", "INDEX", "--item", "old-mill", "--method", "best"], "no method 'best'"),
        (["select", "INDEX", "--item", "old-mill", "--aspect", "smell"], "no aspect 'smell'"),
        (["select", "INDEX", "--item", "old-mill", "--aspects", "hotel"], "do not apply to a built index"),
        (["select", example.REVIEWS, "--since", "May"], "Give a date"),
        (["aspects", "INDEX"], "not an index"),
        (["build", example.REVIEWS, "-o", "x.db", "--column", "text=Body"], "Body"),
        (["build", example.REVIEWS, "-o", "x.db", "--aspects", "hotle"], "hotle"),
    ],
)
def test_bad_input_gets_one_line(run, shop_path, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.csv").touch()
    result = run(*[shop_path if argument == "INDEX" else argument for argument in arguments])
    assert result.code != 0
    assert result.out == ""
    assert result.err.count("\n") == 1
    assert message in result.err
    assert [file.name for file in tmp_path.iterdir()] == ["empty.csv"]


def test_demo_shows_two_readers_different_picks(run, tmp_path):
    _, sleeper, eater = run("demo", "--save", tmp_path).out.split("=== For")
    assert sleeper.split("1. ")[1][:40] != eater.split("1. ")[1][:40]
    assert {file.name for file in tmp_path.iterdir()} == {"reviews.csv", "tips.csv", "shop.db"}
    assert "exists already" in run("demo", "--save", tmp_path).err


def test_help_lists_every_command(run):
    result = run("--help")
    assert result.code == 0
    assert all(name in result.out for name in ("select", "build", "serve", "evaluate", "collect"))


def test_a_usage_error_does_not_echo_a_password(run, shop_path):
    code, _, err = run("info", shop_path, "postgresql://shop:opensesame@127.0.0.1/shop")
    assert (code, "extra argument" in err, "opensesame" in err) == (2, True, False)


def test_ids_may_be_listed_with_commas(run, shop, shop_path):
    shown, history = [pick.review_id for pick in shop.select("old-mill").picks], ["harbour-view", "palm-court"]
    options = ["--shown", ",".join(shown), "--history", ", ".join(history), "--json"]
    answer = shop.select("old-mill", shown=shown, history=history)
    assert json.loads(run("select", shop_path, "--item", "old-mill", *options).out) == answer.to_dict()


def test_items_of_a_reviews_file_need_no_encoder(run, shop_path, monkeypatch):
    monkeypatch.delattr("reviewpick.analysis.learn.load_encoder")
    assert run("items", example.REVIEWS, "--json").out == run("items", shop_path, "--json").out


def test_batch_does_not_write_over_its_index(run, live_path):
    index = live_path.rename(live_path.with_suffix(".csv"))
    assert "holds the index" in run("batch", index, example.REVIEWS, "-o", index).err
    assert run("items", index).code == 0


def test_cards_reach_a_pipe_whose_encoding_lacks_their_characters(shop_path):
    command = [sys.executable, "-m", "reviewpick", "select", shop_path, "--item", "old-mill"]
    result = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True)
    assert "★" in result.stdout.decode()
