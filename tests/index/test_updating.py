import shutil
import subprocess
import sys

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reviewpick
from reviewpick import Changes, example
from reviewpick.readers.history import reader_key

QUICK = {"aspects": "hotel", "tagger": "seeds", "encoder": "none"}
NEW = {"item_id": "alpine-hut", "review_id": "new", "user_id": "walker", "text": "The bed was hard.", "rating": 2}


@pytest.fixture
def live(live_path):
    with reviewpick.open(live_path) as index:
        yield index


def ids(index, item="alpine-hut"):
    return {pick.review_id for pick in index.select(item, k=500, method="qtrs").picks}


def answers(index):
    users, methods = (None, "light-sleeper", "food-lover", "walker"), ("personal", "ptrs", "perview")
    items = [row.item_id for row in index.items()]
    picks = [index.select(item, user, method=method) for item in items for user in users for method in methods]
    return index.items(), picks, [index.interests(item, user) for item in items for user in users]


def test_add_edit_and_remove_are_safe_to_repeat(live):
    assert live.add([NEW]) == Changes(1, 0, 0, 0, 0)
    assert live.add([NEW]) == Changes(0, 0, 0, 1, 0)
    assert live.add([NEW | {"text": "The bed was soft."}]) == Changes(0, 1, 0, 0, 0)
    assert live.select("alpine-hut", stars=2).picks[0].text == "The bed was soft."
    assert live.remove(["new", "new", "absent"]).removed == 1
    assert live.remove("new").removed == 0
    assert "new" not in ids(live)
    assert live.info()["changed_since_learned"] == 3


def test_an_item_comes_with_its_first_review_and_goes_with_its_last(live):
    live.add([NEW | {"item_id": "lodge"}])
    assert ids(live, "lodge") == {"new"}
    live.remove("new")
    with pytest.raises(reviewpick.UnknownItemError):
        live.select("lodge")


def test_tips_can_be_added_and_removed(live):
    text = live.select("alpine-hut").picks[0].text
    assert not live.select("alpine-hut", method="effmaxcover", alpha=0).picks
    live.add(tips=[{"item_id": "alpine-hut", "review_id": "tip", "text": text.split(". ")[0]}])
    assert live.select("alpine-hut", method="effmaxcover", alpha=0).picks
    assert live.remove(tips="tip").removed == 1
    assert not live.select("alpine-hut", method="effmaxcover", alpha=0).picks


def test_another_process_is_seen_by_the_next_request(live, live_path):
    assert "new" not in ids(live)
    subprocess.run(
        [sys.executable, "-c", f"import reviewpick; reviewpick.open({str(live_path)!r}).add([{NEW!r}])"], check=True
    )
    assert "new" in ids(live)


def test_additions_that_would_misfile_or_overwrite_are_refused(live):
    live.add([NEW])
    with pytest.raises(reviewpick.SourceError, match="name no item"):
        live.add([{"text": "Lovely."}])
    with pytest.raises(reviewpick.SourceError, match="already belongs to another review"):
        live.add([{"item_id": "old-mill", "review_id": "new", "text": "Lovely."}])
    assert live.add([NEW | {"item_id": "old-mill"}]).edited == 1
    assert "new" in ids(live, "old-mill") - ids(live)


@settings(max_examples=12)
@given(
    steps=st.lists(
        st.tuples(st.sampled_from(["add", "edit", "remove"]), st.sets(st.integers(0, 29), min_size=1)), max_size=6
    )
)
def test_any_sequence_of_updates_answers_as_one_load_does(shop_path, reviews, tmp_path_factory, steps):
    wanted = pl.col("user_id").is_in(["light-sleeper", "food-lover"]) | (pl.col("item_id") == "alpine-hut")
    pool = pl.concat([reviews.filter(wanted), reviews.filter(~wanted.fill_null(False)).gather_every(9)]).to_dicts()
    folder, held = tmp_path_factory.mktemp("sequence"), {}
    with (
        reviewpick.open(shutil.copyfile(shop_path, folder / "a.db")) as stepwise,
        reviewpick.open(shutil.copyfile(shop_path, folder / "b.db")) as at_once,
    ):
        for index in (stepwise, at_once):
            index.remove(reviews["review_id"])
        for action, numbers in steps:
            rows = [pool[number] for number in sorted(numbers)]
            if action == "remove":
                stepwise.remove(row["review_id"] for row in rows)
                held = {key: row for key, row in held.items() if key not in {row["review_id"] for row in rows}}
            else:
                edit = (
                    {"text": "The shower leaked. Breakfast was superb.", "user_id": "walker"}
                    if action == "edit"
                    else {}
                )
                held |= {row["review_id"]: row | edit for row in rows}
                stepwise.add([row | edit for row in rows])
            stepwise.items() and stepwise.select(stepwise.items()[0].item_id)  # so that a stale cache would show
        if held:
            at_once.add(list(held.values()))
        assert answers(stepwise) == answers(at_once)


def test_adding_and_removing_a_review_restores_every_answer(live, shop):
    live.add([NEW | {"user_id": "light-sleeper", "item_id": "old-mill"}])
    assert answers(live) != answers(shop)
    live.remove("new")
    assert answers(live) == answers(shop)


def test_a_forgotten_reader_is_gone_from_the_bytes_and_stays_gone(reviews, tmp_path):
    own = [
        {
            "item_id": "old-mill",
            "review_id": f"p{n}",
            "user_id": "private-person",
            "title": "Quokkaish",
            "text": f"Zyxwvut sauna {n}.",
        }
        for n in range(4)
    ]
    export = pl.concat([reviews, pl.DataFrame(own)], how="diagonal_relaxed")
    path = tmp_path / "shop.db"
    with reviewpick.build(export, path=path, encoder="none") as index, reviewpick.open(path) as onlooker:
        index.add(tips=[{"item_id": "old-mill", "user_id": "private-person", "text": "Zyxwvut sauna is a tip."}])
        onlooker.select("old-mill")
        assert index.forget("private-person").removed == 5
        stored = b"".join(file.read_bytes() for file in tmp_path.iterdir()).lower()
        assert b"harbour" in stored
        assert not [word for word in (b"zyxwvut", b"quokkaish", b"private-person") if word in stored]
        assert index.add(export).refused == 4
        reviewpick.build(export, path=path, encoder="none").close()
        assert onlooker.info()["reviews"] == reviews.height


def test_sync_matches_an_export_and_refuses_a_mass_deletion(live, reviews):
    export = pl.concat([reviews[2:], pl.DataFrame([NEW])], how="diagonal_relaxed")
    export[0, "text"] = "Edited."
    expected = Changes(1, 1, 2, reviews.height - 3, 0)
    assert live.sync(export, dry_run=True) == expected
    assert live.sync(export) == expected
    assert live.sync(export).unchanged == export.height
    with pytest.raises(reviewpick.RequestError, match="--force"):
        live.sync(export[:100])
    assert live.info()["reviews"] == export.height
    live.sync(export[:100], force=True)
    assert (live.info()["reviews"], live.info()["tips"]) == (100, reviewpick.read(example.TIPS).height)


@pytest.mark.parametrize("column", ["user_id", "rating", "item_id"])
def test_sync_refuses_an_export_that_lacks_a_column(live, reviews, column):
    with pytest.raises(reviewpick.RequestError, match=f"empty the {column} of"):
        live.sync(reviews.drop(column))
    assert live.sync(reviews).unchanged == reviews.height


def test_forget_also_refuses_what_was_removed_before(live, live_path, reviews):
    own = reviews.filter(user_id="light-sleeper")["review_id"]
    live.add([NEW | {"review_id": "by-light-sleeper", "user_id": "light-sleeper"}])
    live.remove([*own, "by-light-sleeper"])
    live.forget("light-sleeper")
    assert live.add(reviews).refused == len(own) > 0
    stored = b"".join(file.read_bytes() for file in live_path.parent.iterdir())
    assert b"light-sleeper" not in stored
    assert reader_key("light-sleeper").to_bytes(8, signed=True) not in stored


def test_a_few_ratings_are_not_taken_for_stars_in_an_index_built_from_another_scale(tmp_path):
    rows = [{"item_id": "inn", "text": f"Pool {number}.", "rating": number} for number in range(1, 11)]
    (later := tmp_path / "later.csv").write_text("item_id,text,rating\ninn,A cold pool.,4\n")
    with reviewpick.build(reviewpick.Reading(rows, rating_scale=10), **QUICK) as index:
        index.rebuild()
        with pytest.raises(reviewpick.SourceError, match=r"out of 10.*--rating-scale"):
            index.add(later)
        index.add(reviewpick.Reading(later, rating_scale=10))
        assert "A cold pool." in [pick.text for pick in index.select(stars=2, method="qtrs").picks]


def test_rebuild_answers_as_a_build_does(live, shop):
    live.rebuild()
    assert answers(live) == answers(shop)


def test_rebuild_loses_no_write_made_meanwhile(live, live_path):
    gone = min(ids(live))

    def write_meanwhile(stage, done, total):
        if stage == "Learning the model":
            with reviewpick.open(live_path) as other:
                other.add([NEW])
                other.remove(gone)
                assert other.select("old-mill").picks

    live.rebuild(aspects={"sleep": ["bed", "noise"], "meals": ["breakfast"]}, progress=write_meanwhile)
    assert list(live.aspects) == ["sleep", "meals"]
    assert "new" in ids(live)
    assert gone not in ids(live)
    assert live.select("old-mill", "walker").basis == "reader"
    assert live.info()["changed_since_learned"] == 2


def test_a_rebuild_does_not_need_the_file_of_aspects(build_plainly, tmp_path):
    file = tmp_path / "aspects.toml"
    file.write_text('noise = "thin walls, loud"')
    index = build_plainly([{"text": "Thin walls."}], aspects=file)
    file.unlink()
    index.rebuild()
    assert index.aspects == {"noise": ["thin walls", "loud"]}
