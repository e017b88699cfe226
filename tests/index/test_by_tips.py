import subprocess
import sys

import polars as pl
import pytest

import reviewpick

TIPS = ["Wonderful breakfast", "Lovely pool", "Terrible noise", "Friendly staff"]
REVIEWS = [
    "The breakfast was wonderful.",
    "The pool was lovely.",
    "The noise was terrible.",
    "The staff were friendly. We came on Monday.",
    "The breakfast was wonderful. We came by car. It was May. My aunt lives nearby. She has a cat.",
]
METHODS = ["perview", "effmaxcover"]


@pytest.fixture(scope="module")
def inn():
    rows = [{"item_id": "inn", "review_id": f"r{number}", "text": text} for number, text in enumerate(REVIEWS)]
    rows += [
        {"item_id": "hut", "review_id": "swim", "user_id": "swimmer", "text": "A pool is all I ask. No pool here."},
        {"item_id": "hut", "review_id": "ears", "user_id": "sleeper", "text": "There was no noise at night."},
        {"item_id": "barn", "review_id": "long", "text": REVIEWS[-1]},
    ]
    tips = [{"item_id": item, "text": tip} for item in ("inn", "barn") for tip in TIPS]
    aspects = {name: [name] for name in ("breakfast", "pool", "noise", "staff")}
    return reviewpick.build(pl.DataFrame(rows), tips, aspects=aspects, tagger="seeds")


def ids(selection):
    return [pick.review_id for pick in selection.picks]


@pytest.mark.parametrize("method", METHODS)
def test_each_pick_shows_its_tips_and_the_sentences_that_bear_them_out(shop, method):
    picks = shop.select("harbour-view", method=method).picks
    assert picks
    for pick in picks:
        assert pick.tips[0].text in pick.reason
        for tip in pick.tips:
            assert (shop.match([pick.text[start:end] for start, end in tip.sentences], [tip.text]) >= 0.5).all()


def test_effmaxcover_takes_the_briefest_review_for_each_tip_and_says_why_it_stops(inn):
    selection = inn.select("inn", method="effmaxcover")
    assert ids(selection) == ["r0", "r1", "r2", "r3"]
    assert "4 of 5 picks" in selection.notes[0]
    assert ids(inn.select("inn", method="effmaxcover", alpha=1)) == ["r0", "r1", "r2"]


@pytest.mark.parametrize(("reader", "first"), [("swimmer", "r1"), ("sleeper", "r2")])
def test_perview_follows_what_a_reader_has_written(inn, reader, first):
    [pick] = inn.select("inn", reader, method="perview", k=1).picks
    assert pick.review_id == first
    assert "you have written about" in pick.reason
    batch = inn.select_many(pl.DataFrame({"item_id": ["inn"], "user_id": [reader]}), k=1, method="perview")
    assert batch["review_id"].to_list() == [first]


@pytest.mark.parametrize(("cares", "picked"), [(["noise"], "r2"), ("friendly", "r3"), ("pools", "r1")])
def test_stated_interests_come_before_the_profile(inn, cares, picked):
    assert ids(inn.select("inn", "swimmer", method="perview", cares=cares)) == [picked]


def test_an_interest_that_no_tip_has_is_reported(inn):
    selection = inn.select("inn", method="perview", cares="aunt")
    assert ids(selection) == ["r4"]
    assert "No review bears out a tip on what you asked about" in selection.notes[0]


@pytest.mark.parametrize("method", METHODS)
def test_only_the_point_that_a_pick_bears_out_is_quoted(build_plainly, method):
    tips = [{"item_id": "inn", "text": "Wonderful breakfast. Rude staff."}]
    [pick] = build_plainly([{"text": "The staff were rude."}], tips=tips).select("inn", method=method).picks
    assert [tip.text for tip in pick.tips] == ["Rude staff."]
    assert "breakfast" not in pick.reason


def test_an_interest_is_not_met_by_another_point_of_its_tip(build_plainly):
    reviews = [{"text": "The breakfast by the pool was wonderful."}, {"text": "The pool was terrible."}]
    tips = [{"item_id": "inn", "text": text} for text in ("Wonderful breakfast. Freezing pool.", "Terrible pool")]
    assert ids(build_plainly(reviews, tips=tips).select("inn", method="perview", cares=["pool"])) == ["r1"]


@pytest.mark.parametrize("method", METHODS)
def test_short_reviews_that_serve_as_tips_give_way_to_longer_ones(build_plainly, method):
    longer = "The breakfast was wonderful, with more on the table than we could have eaten. " * 2
    index = build_plainly([{"text": text} for text in ("Wonderful breakfast!", "A wonderful breakfast.", longer)])
    assert ids(index.select("inn", method=method, k=1)) == ["r2"]
    index.remove(["r2"])
    assert ids(index.select("inn", method=method, k=1)) == ["r0"]


def test_a_profile_rests_on_all_reviews_and_on_tips_and_follows_an_update(build_plainly):
    rows = [{"text": text} for text in REVIEWS]
    written = ["There was no noise at night."] * 30 + ["We came by car."] * 12
    rows += [{"item_id": f"hut{n}", "user_id": "ann", "text": text} for n, text in enumerate(written)]
    index = build_plainly(rows, tips=[{"item_id": "inn", "text": tip} for tip in TIPS])
    assert ids(index.select("inn", "ann", method="perview", k=1)) == ["r2"]
    assert ids(index.select("inn", "bob", method="perview", k=1)) != ["r1"]
    index.add(tips=[{"item_id": "hut0", "user_id": "bob", "text": "Try the pool"}])
    assert ids(index.select("inn", "bob", method="perview", k=1)) == ["r1"]


@pytest.mark.parametrize("method", METHODS)
def test_an_item_with_no_tips_says_so(inn, method):
    selection = inn.select("hut", method=method)
    assert not selection.picks
    assert "no tips" in selection.notes[0]


@pytest.mark.parametrize("method", METHODS)
def test_only_the_default_floor_gives_way(inn, method):
    selection = inn.select("barn", method=method)
    assert ids(selection) == ["long"]
    assert "floor was dropped" in selection.notes[0]
    assert ids(inn.select("barn", method=method, alpha=0.5)) == []


@pytest.mark.parametrize("method", METHODS)
def test_the_next_page_covers_other_tips(inn, method):
    assert ids(inn.select("inn", method=method, shown=["r0", "r1", "r2"])) == ["r3"]
    assert "further tip" in inn.select("inn", method=method, shown=["r0", "r1", "r2", "r3"]).notes[0]


def test_a_request_loads_nothing_heavy(shop_path):
    code = (
        "import sys, reviewpick\n"
        "index = reviewpick.open(sys.argv[1])\n"
        "assert index.select('harbour-view', method='perview', cares='comfy beds').picks\n"
        "assert index.select('harbour-view', 'light-sleeper', method='perview').picks\n"
        "print({'polars', 'scipy', 'numba', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, shop_path], text=True).strip() == "set()"
