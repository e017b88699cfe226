"""The usual request is answered from an item's shelf, and any other from the whole item. The two must agree."""

import polars as pl
import pytest

import reviewpick
from reviewpick.index import cache
from reviewpick.selection.personal import CANDIDATES

READERS = [None, "nobody", "light-sleeper", "food-lover", "dog-walker"]
EVERY_RATING = [1, 2, 3, 4, 5]


@pytest.fixture(scope="module")
def path(reviews, tmp_path_factory):
    rated = reviews.drop_nulls("rating")
    large = rated.with_columns(item_id=pl.lit("large"), review_id="large-" + pl.col("review_id"))
    assert large.height > CANDIDATES
    path = tmp_path_factory.mktemp("shelves") / "shop.db"
    reviewpick.build(pl.concat([rated, large]), aspects="hotel", encoder="none", path=path).close()
    return path


@pytest.mark.parametrize("item", ["old-mill", "large"])
@pytest.mark.parametrize("k", [1, 5, 20, 21, 500])
def test_a_filter_that_passes_every_review_changes_nothing(path, item, k):
    with reviewpick.open(path) as index:
        for reader in READERS:
            for history in (None, ["palm-court"]):
                usual = index.select(item, reader, k=k, history=history)
                assert usual == index.select(item, reader, k=k, history=history, stars=EVERY_RATING)


@pytest.mark.parametrize("k", [5, 40])
def test_a_batch_on_a_large_item_equals_single_requests(path, k):
    with reviewpick.open(path) as index:
        batch = index.select_many(pl.DataFrame({"item_id": "large", "user_id": READERS}), k)
        single = [pick.review_id for reader in READERS for pick in index.select("large", reader, k=k).picks]
    assert batch["review_id"].to_list() == single


def test_a_full_cache_gives_the_same_picks_and_keeps_its_bound(path, monkeypatch):
    def every_selection(index):
        requests = [(item.item_id, reader) for reader in READERS for item in index.items()]
        return [index.select(*request, words=words) for request in requests for words in (None, 80)]

    with reviewpick.open(path) as roomy, reviewpick.open(path) as cramped:
        expected, needed = every_selection(roomy), roomy._cache._bytes
        monkeypatch.setattr(cache, "_CACHE_BYTES", needed // 2)
        assert every_selection(cramped) == expected
        assert 0 < cramped._cache._bytes <= needed // 2
