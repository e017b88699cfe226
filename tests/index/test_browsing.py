import reviewpick
from reviewpick.index.browsing import find_readers, has_item, newest_reviews


def test_pages_hold_every_review_once_with_the_newest_first(shop, reviews):
    listed = [review for offset in range(0, 140, 20) for review in newest_reviews(shop, "harbour-view", offset, 20)]
    own = reviews.filter(item_id="harbour-view")
    assert sorted(review["review_id"] for review in listed) == sorted(own["review_id"])
    assert [review["date"] for review in listed] == own["date"].sort(descending=True).to_list()


def test_an_item_is_known_by_its_whole_id(shop):
    assert has_item(shop, "old-mill") and not has_item(shop, "old")


def test_readers_are_found_by_the_start_of_an_id_or_by_address(live_path):
    with reviewpick.open(live_path) as index:
        users = ["zz", "zz1", "zz2", "zz2", "kit@mail.example"]
        index.add([{"item_id": "inn", "user_id": user, "text": f"Stay {n} was good."} for n, user in enumerate(users)])
        assert [(row.user_id, row.reviews) for row in find_readers(index, "zz", 9)] == [
            ("zz", 1),
            ("zz2", 2),
            ("zz1", 1),
        ]
        assert [row.reviews for row in find_readers(index, "Kit@mail.example", 9)] == [1]
        assert find_readers(index, "%", 9) == [] and len(find_readers(index, "", 4)) == 4


def test_the_hash_of_an_address_is_never_listed(build_plainly):
    index = build_plainly([{"user_id": name, "text": "Warm pool."} for name in ("ann@example.com", "reader-7")])
    assert [row.user_id for row in find_readers(index, "", 10)] == ["reader-7"]
    assert [row.user_id for row in find_readers(index, "Ann@example.com", 10)] == ["Ann@example.com"]
