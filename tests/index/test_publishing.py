"""A build or rebuild over an index that is being written to."""

import sqlite3
from contextlib import closing

import pytest

import reviewpick
from reviewpick import example

QUICK = {"aspects": "hotel", "tagger": "seeds", "encoder": "none"}
NEW = {"item_id": "lodge", "review_id": "new", "user_id": "walker", "text": "The bed was hard."}


def once_at(stage, act):
    pending = [act]
    return lambda now, *_: now == stage and pending and pending.pop()()


def stored(path, table):
    with closing(sqlite3.connect(path)) as raw:
        return raw.execute(f"SELECT review_id, item_id, user_id, text FROM {table} ORDER BY review_id").fetchall()


@pytest.mark.parametrize("how", ["build", "rebuild"])
def test_every_kind_of_write_made_meanwhile_is_kept(live_path, reviews, how):
    first, second, third = reviews.filter(item_id="old-mill").to_dicts()[:3]
    expected = []

    def write():
        live.add([NEW, first | {"text": "Edited."}], [{"item_id": "unreviewed", "text": "Ask for the attic."}])
        live.remove([second["review_id"], third["review_id"]])
        live.add([third | {"item_id": "lodge"}])
        live.forget("light-sleeper")
        expected.extend([stored(live_path, "reviews"), stored(live_path, "tips"), live.info()["revision"]])

    with reviewpick.open(live_path) as live:
        progress = once_at("Learning the model", write)
        if how == "build":
            reviewpick.build(example.REVIEWS, example.TIPS, path=live_path, progress=progress, **QUICK).close()
        else:
            live.rebuild(encoder="none", progress=progress)
        assert [stored(live_path, "reviews"), stored(live_path, "tips")] == expected[:2]
        assert live.info()["revision"] > expected[2]
        assert {pick.review_id for pick in live.select("lodge", method="qtrs").picks} == {"new", third["review_id"]}
        assert live.add([NEW | {"review_id": "later"}]).added == 1


def test_a_write_outlives_a_rebuild_and_a_build_that_overlap(live_path):
    def write_and_rebuild():
        live.add([NEW])
        live.rebuild(encoder="none")

    with reviewpick.open(live_path) as live:
        reviewpick.build(
            example.REVIEWS, path=live_path, progress=once_at("Saving", write_and_rebuild), **QUICK
        ).close()
        assert live.select("lodge").picks
        reviewpick.build(example.REVIEWS, path=live_path, **QUICK).close()  # this one began after the write
        assert not live.items("lodge")


def test_a_rebuild_gives_way_to_a_build_that_ended_first(live_path, build_plainly):
    build = once_at("Saving", lambda: build_plainly([{"text": "Kind staff."}], path=live_path).close())
    with reviewpick.open(live_path) as live:
        with pytest.raises(reviewpick.StoreError, match="built again meanwhile"):
            live.rebuild(encoder="none", progress=build)
        assert live.select().picks[0].text == "Kind staff."
