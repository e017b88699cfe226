import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from reviewpick.evaluation.withholding import KEPT_REVIEWS, withhold, without_tips_on_tests
from reviewpick.sources.columns import complete


def corpus(rows):
    schema = dict.fromkeys(["item_id", "user_id", "text"], pl.String)
    frame = pl.DataFrame(rows, schema, orient="row")
    return complete(frame.with_columns(review_id=pl.int_range(pl.len()).cast(pl.String)))


def crowd(item, size=20):
    return [(item, None, f"{item} {number}") for number in range(size)]


rows = st.tuples(st.sampled_from("abc"), st.sampled_from([None, *"mnopqrstuvwxyz"]), st.sampled_from("123456"))


@given(st.lists(rows, min_size=15, max_size=50), st.integers(0, 9))
def test_nothing_kept_gives_a_test_review_away(rows, seed):
    reviews = corpus(rows)
    kept, tests, has_readers = withhold(reviews, 4, seed)
    assert tests.height <= 4
    assert kept.equals(reviews.filter(~pl.col("review_id").is_in(tests["review_id"].to_list())))
    for item, user, text in reviews.join(tests, on="review_id", how="semi")["item_id", "user_id", "text"].iter_rows():
        assert (kept["item_id"] == item).sum() >= KEPT_REVIEWS
        own = kept.filter(pl.col("user_id") == user) if user else kept.clear()
        assert item not in own["item_id"]
        assert text not in own["text"]
        assert own.height or not has_readers


def test_the_seed_alone_settles_the_draw():
    reviews = corpus([(item, f"reader {n}", f"{item} {n}") for item in "abc" for n in range(40)])
    first, again, other = (withhold(reviews, 100, seed).tests for seed in (1, 1, 2))
    assert first.equals(again)
    assert not first.equals(other)
    assert first["user_id"].is_unique().all()
    assert first["item_id"].value_counts()["count"].to_list() == [4, 4, 4]


def test_without_repeat_readers_the_authors_count_as_unknown():
    split = withhold(corpus([("a", f"reader {n}", str(n)) for n in range(20)]), 100, 0)
    assert not split.has_readers
    assert split.tests["user_id"].to_list() == [None, None]


def test_the_test_authors_tip_on_that_item_goes_too():
    reviews = corpus([*crowd("a"), ("a", "ann", "One."), ("b", "ann", "Two.")])
    tips = corpus([("a", "ann", "gone"), ("b", "ann", "other item"), ("a", "bob", "other"), ("a", None, "nobody")])
    left = without_tips_on_tests(tips, reviews, withhold(reviews, 10, 0))
    assert left["text"].to_list() == ["other item", "other", "nobody"]
