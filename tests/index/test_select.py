import datetime
import json
import subprocess
import sys

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reviewpick
from reviewpick import compiling, example
from reviewpick.index.request import METHOD_OPTIONS, PREDICTORS
from reviewpick.selection.greedy import greedy_sets

items = st.sampled_from(["harbour-view", "old-mill", "city-central", "palm-court", "alpine-hut"])
users = st.sampled_from([None, "nobody", "light-sleeper", "food-lover", "dog-walker", "penny-counter"])
methods = st.sampled_from(list(METHOD_OPTIONS))


def ids(selection):
    return [pick.review_id for pick in selection.picks]


@given(item=items, user=users, method=methods, k=st.integers(1, 30), words=st.none() | st.integers(1, 300))
def test_picks_are_distinct_of_the_item_and_explained(shop, reviews, item, user, method, k, words):
    selection = shop.select(item, user, method=method, k=k, words=words)
    assert len(set(ids(selection))) == len(selection.picks) <= k
    assert set(ids(selection)) <= set(reviews.filter(item_id=item)["review_id"])
    for pick in selection.picks:
        assert pick.reason
        assert pick.highlights
        edges = [edge for highlight in pick.highlights for edge in (highlight.start, highlight.end)]
        assert [0, *edges, len(pick.text)] == sorted([0, *edges, len(pick.text)])
    assert json.loads(json.dumps(selection.to_dict())) == selection.to_dict()


@given(item=items, user=users, predictor=st.sampled_from(PREDICTORS))
def test_interests_sum_to_one(shop, item, user, predictor):
    interests = shop.interests(item, user, predictor=predictor)
    assert list(interests) == list(shop.aspects)
    assert min(interests.values()) >= 0
    assert sum(interests.values()) == pytest.approx(1)


@given(pairs=st.lists(st.tuples(items, users), max_size=6), method=methods, k=st.integers(1, 7))
def test_batch_equals_single(shop, pairs, method, k):
    frame = pl.DataFrame(pairs, {"item_id": pl.String, "user_id": pl.String}, orient="row")
    single = [
        (item, user, rank, review)
        for item, user in pairs
        for rank, review in enumerate(ids(shop.select(item, user, k=k, method=method)), 1)
    ]
    assert shop.select_many(frame, k, method=method).rows() == single


def test_a_compiled_batch_equals_single(shop, reviews):
    pairs = reviews.select("item_id").unique().join(reviews.select("user_id").unique(), how="cross")
    picks = shop.select_many(pl.concat([pairs] * 5))
    assert compiling.quickest(greedy_sets) is not greedy_sets
    served = [shop.select(item, user) for item, user in pairs.iter_rows()]
    compiling._many_requests.clear()
    assert served == [shop.select(item, user) for item, user in pairs.iter_rows()]
    single = [review for selection in served for review in ids(selection)]
    assert picks["review_id"].to_list() == single * 5


def test_general_picks_are_not_shared_between_callers(shop):
    shop.select("old-mill").picks.clear()
    assert len(shop.select("old-mill").picks) == 5
    assert shop.select("old-mill", "stranger").notes != shop.select("old-mill").notes == []


def test_an_index_in_memory_answers_as_a_reopened_file_does(shop):
    fresh = reviewpick.build(example.REVIEWS, example.TIPS, aspects="hotel")
    for method in METHOD_OPTIONS:
        assert fresh.select("old-mill", "dog-walker", method=method) == shop.select(
            "old-mill", "dog-walker", method=method
        )


def test_readers_with_different_histories_get_different_picks(shop):
    sleeper, eater = (shop.select("harbour-view", user) for user in ("light-sleeper", "food-lover"))
    assert len(set(ids(sleeper)) & set(ids(eater))) <= 2
    assert "noise" in [topic.aspect for topic in sleeper.overview[:2]]
    assert eater.overview[0].aspect == "food"
    assert any("noise" in pick.covers and "you have written about" in pick.reason for pick in sleeper.picks)


def test_an_unknown_reader_gets_the_general_picks_and_is_told(shop):
    stranger, general = shop.select("old-mill", "nobody"), shop.select("old-mill")
    assert ids(stranger) == ids(general)
    assert stranger.basis == "item"
    assert "general picks" in stranger.notes[0]
    assert not general.notes
    assert not any("you" in pick.reason for pick in stranger.picks)


def test_a_small_item_gives_what_it_has(shop):
    assert len(shop.select("alpine-hut", k=10**9).picks) == 3


def test_no_author_id_is_in_a_selection(build_plainly):
    index = build_plainly([{"text": "Kind staff.", "user_id": "secret-7", "author": "Sam"}])
    shown = json.dumps(index.select().to_dict())
    assert "Sam" in shown
    assert "secret-7" not in shown


def test_an_integer_id_means_its_string(build_plainly):
    index = build_plainly([{"item_id": 7, "user_id": 12, "text": "Kind staff."}, {"item_id": 7, "text": "Warm pool."}])
    assert ids(index.select(7, 12)) == ids(index.select("7", "12")) == ["r1"]


def test_the_overview_counts_reviews_on_each_side(build_plainly):
    texts = [
        "The staff were wonderful.",
        "Excellent staff. I love the staff.",
        "The staff were terrible.",
        "We used the pool.",
    ]
    staff = build_plainly([{"text": text} for text in texts]).overview()[0]
    assert (staff.aspect, staff.mentions, staff.praise, staff.fault) == ("staff", 3, 2, 1)


def test_a_mixed_sentence_is_highlighted_by_clause(build_plainly):
    pick = build_plainly([{"text": "The pool was wonderful but the breakfast was terrible."}]).select().picks[0]
    assert [(h.aspects, h.polarity > 0) for h in pick.highlights] == [(("pool",), True), (("breakfast",), False)]


@pytest.mark.parametrize("method", METHOD_OPTIONS)
def test_show_more_never_repeats(shop, method):
    first = ids(shop.select("harbour-view", k=2, method=method))
    more = ids(shop.select("harbour-view", k=2, method=method, shown=first))
    assert more
    assert not set(first) & set(more)


def test_show_more_says_when_there_are_no_more(shop):
    rest = shop.select("alpine-hut", shown=ids(shop.select("alpine-hut")))
    assert (rest.picks, rest.notes) == ([], ["There are no more reviews."])


@pytest.mark.parametrize("method", ["personal", "ptrs", "qtrs"])
@pytest.mark.parametrize(
    ("filters", "holds"),
    [
        ({"stars": [1, 2]}, lambda pick: pick.rating <= 2),
        ({"stars": 3}, lambda pick: pick.rating == 3),
        ({"since": "2026-01-01"}, lambda pick: pick.date.year >= 2026),
        ({"until": datetime.date(2023, 12, 31)}, lambda pick: pick.date.year <= 2023),
        ({"verified": False}, lambda pick: not pick.verified),
        ({"photos": True}, lambda pick: pick.photos),
    ],
)
def test_filters(shop, method, filters, holds):
    picks = shop.select("harbour-view", method=method, **filters).picks
    assert picks
    assert all(map(holds, picks))


def test_filters_by_aspect_and_language(build_plainly):
    english = [{"text": f"The {what} was the best that we have had in a long time."} for what in ("pool", "view")]
    index = build_plainly(
        [*english, {"text": "La habitación era muy pequeña y el desayuno no estaba incluido en el precio."}]
    )
    assert ids(index.select(aspect="View")) == ["r1"]
    assert ids(index.select(language="es")) == ["r2"]
    assert index.select(language="de").notes == ["No review passes the filters."]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 0}, "k is 0"),
        ({"k": 2.5}, "whole number"),
        ({"words": 0}, "words is 0"),
        ({"method": "ptr"}, "Did you mean 'ptrs'"),
        ({"cares": ["noize"]}, "Did you mean 'noise'"),
        ({"cares": {"noise": -1}}, "0 or more"),
        ({"cares": "x" * 501}, "at most 500"),
        ({"cares": "noise", "method": "qtrs"}, "does not use cares"),
        ({"history": ["old-mill"], "method": "ptrs"}, "does not use history"),
        ({"delta": 0.1}, "no option of the method personal"),
        ({"alpha": 2, "method": "perview"}, "from 0 to 1"),
        ({"stars": [6]}, "from 1 to 5"),
        ({"since": "yesterday"}, "Give a date"),
        ({"language": "english"}, "two-letter"),
    ],
)
def test_bad_requests_name_their_cause(shop, options, message):
    with pytest.raises(reviewpick.RequestError, match=message):
        shop.select("old-mill", **options)


def test_an_unknown_item_suggests_near_ones(shop):
    with pytest.raises(reviewpick.UnknownItemError, match="Did you mean 'harbour-view'"):
        shop.select("harbor-view")
    with pytest.raises(reviewpick.UnknownItemError, match="no item 'zzz'"):
        shop.select_many(pl.DataFrame({"item_id": ["old-mill", "zzz"], "user_id": ["a", "b"]}))
    with pytest.raises(reviewpick.RequestError, match="Name the item"):
        shop.select()


def test_item_search_takes_wildcards_literally(shop):
    assert [row.item_id for row in shop.items("OLD mill")] == ["old-mill"]
    assert shop.items("%") == shop.items("old_mill") == []


def test_a_plain_select_loads_nothing_heavy(shop_path):
    program = (
        "import sys, reviewpick; assert 'numpy' not in sys.modules;"
        f"reviewpick.open({str(shop_path)!r}).select('old-mill', 'food-lover', cares='a quiet dog', words=99);"
        "print({'polars', 'numba', 'scipy', 'sklearn', 'onnxruntime'} & set(sys.modules))"
    )
    assert (
        subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout == "set()\n"
    )


def test_a_batch_takes_a_list_of_pairs(shop):
    picks = shop.select_many([("old-mill", "food-lover"), ("old-mill", None)], k=1)
    assert picks["review_id"].to_list() == [ids(shop.select("old-mill", user, k=1))[0] for user in ("food-lover", None)]


def test_a_page_with_only_copies_left_says_so(build_plainly):
    index = build_plainly([{"text": "The pool was warm and the staff were very kind to all of us."}] * 2)
    assert index.select(shown=ids(index.select())).notes == ["There are no more reviews."]
