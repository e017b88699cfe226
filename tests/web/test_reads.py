import polars as pl

from reviewpick.web import limits, replies


def test_items_overview_interests_and_profile_are_the_librarys(staff, live):
    assert [row["item_id"] for row in staff.get("/v1/items?search=MILL").json()] == ["old-mill"]
    assert len(staff.get("/v1/items?limit=2").json()) == 2
    assert staff.get("/v1/items/old-mill/overview").json() == [topic._asdict() for topic in live.overview("old-mill")]
    assert staff.get("/v1/items/old-mill/interests?user=food-lover&predictor=paid+ucf").json() == (
        live.interests("old-mill", "food-lover", predictor="paid+ucf")
    )
    assert staff.get("/v1/readers/food-lover/profile").json() == live.profile("food-lover").to_dict()
    assert staff.get("/v1/readers/nobody/profile").status_code == 404
    assert staff.get("/v1/readers?search=light-sl").json() == [
        {"user_id": "light-sleeper", "author": "light-sleeper", "reviews": 3}
    ]


def test_a_listed_review_is_shown_as_a_pick_is(staff):
    listed = {review["review_id"]: review for review in staff.get("/v1/items/alpine-hut/all-reviews").json()}
    pick = staff.get("/v1/items/alpine-hut/reviews").json()["picks"][0]
    assert listed[pick["review_id"]] == {name: pick[name] for name in replies.Review.model_fields}


def test_a_batch_is_select_many(staff, live):
    pairs = [{"item_id": "old-mill", "user_id": "food-lover"}, {"item_id": "harbour-view", "user_id": None}]
    assert (
        staff.post("/v1/batch", json={"pairs": pairs, "k": 2}).json()
        == live.select_many(pl.DataFrame(pairs), 2).to_dicts()
    )
    assert len(staff.post("/v1/batch", json={"pairs": [{"item_id": "old-mill"}], "method": "qtrs"}).json()) == 5
    unknown = staff.post("/v1/batch", json={"pairs": [*pairs, {"item_id": 77, "user_id": 5}]})
    assert unknown.status_code == 404 and "'77'" in unknown.json()["detail"]
    assert staff.post("/v1/batch", json={"pairs": pairs[:1] * (limits.BATCH + 1)}).status_code == 422
