import pytest
from starlette.exceptions import HTTPException

from reviewpick import example
from reviewpick.index.events import Group, compare_groups
from reviewpick.web import limits, throttle

SHOP = {"Origin": "https://shop.example"}
EVENT = {"visitor": "v1", "item_id": "old-mill", "kind": "impression", "arm": "personal"}


def counts(reply):
    return {name: count for name, count in reply.raise_for_status().json().items() if count}


def test_add_edit_remove_and_forget(staff):
    review = {"item_id": 7, "review_id": "a/1", "user_id": "kit@mail.example", "text": "Clean & quiet.", "rating": 1}
    other = {"item_id": "7", "text": "A hard bed.", "date": "2026-03-04T10:00:00Z", "verified": True}
    tip = {"item_id": 7, "review_id": "t/1", "text": "Ask for the back room."}
    body = {"reviews": [review, other], "tips": [tip]}
    assert counts(staff.post("/v1/reviews", json=body)) == {"added": 3}
    assert counts(staff.post("/v1/reviews", json=body)) == {"unchanged": 3}
    assert counts(staff.post("/v1/reviews", json={"reviews": [other]})) == {"unchanged": 1}
    stored = staff.get("/v1/items/7/all-reviews").json()
    assert [(r["rating"], r["date"], r["verified"]) for r in stored] == [(None, "2026-03-04", True), (1, None, None)]

    assert counts(staff.post("/v1/reviews", json={"reviews": [review | {"rating": 4.5}]})) == {"edited": 1}
    assert counts(staff.delete("/v1/tips/t%2F1")) == {"removed": 1}
    assert counts(staff.delete("/v1/readers/Kit@mail.example")) == {"removed": 1}
    assert counts(staff.post("/v1/reviews", json={"reviews": [review]})) == {"refused": 1}
    assert counts(staff.delete(f"/v1/reviews/{stored[0]['review_id']}")) == {"removed": 1}
    assert counts(staff.delete(f"/v1/reviews/{stored[0]['review_id']}")) == {}
    assert staff.get("/v1/items/7/reviews").status_code == 404


def test_a_row_that_is_left_out_is_reported(staff):
    rows = [{"item_id": "inn", "text": text} for text in ("A good stay.", "<p> </p>")]
    done = counts(staff.post("/v1/reviews", json={"reviews": rows}))
    assert done["added"] == 1 and sum(done["left_out"].values()) == 1


def test_a_bad_write_changes_nothing(staff, live):
    before, good, path = live.info(), {"item_id": "inn", "text": "A good stay."}, str(example.REVIEWS)
    faults = [{"rating": 9}, {"body": "x"}, {"item_id": None}, {"date": "soon"}, {"review_id": "r001"}]
    bodies = [{}, {"reviews": path}, {"reviews": [path]}, {"tips": path}, {"reviews": [good] * (limits.BATCH + 1)}]
    bodies.append({"reviews": [good | {"review_id": 7}, good | {"review_id": "7", "text": "Edited."}]})
    assert staff.delete("/v1/readers/").status_code == staff.delete("/v1/readers/%20").status_code == 422
    assert staff.post("/v1/reviews", data={"reviews": "x"}).status_code == 415
    for body in bodies + [{"reviews": [good, good | {"text": "Bad."} | fault]} for fault in faults]:
        assert staff.post("/v1/reviews", json=body).json().get("status") == 422, body
    assert live.info() == before


def test_a_body_past_the_limit_is_refused_whether_or_not_it_says_its_size(staff):
    large = b" " * (limits.BODY_BYTES + 1)
    for content in (large, iter([large])):
        reply = staff.post("/v1/reviews", content=content, headers={"Content-Type": "application/json"})
        assert reply.json()["status"] == reply.status_code == 413


def test_events_are_off_by_default(serve, live):
    assert serve(origins=SHOP["Origin"]).post("/v1/events", json={"events": [EVENT]}, headers=SHOP).status_code == 403
    assert compare_groups(live) is None


def test_events_come_from_listed_origins_at_a_limited_rate(serve, live, key):
    client = serve(api_key=key, origins=SHOP["Origin"], events=True)
    for headers in ({}, {"Origin": "https://other.example"}):
        assert client.post("/v1/events", json={"events": [EVENT]}, headers=headers).status_code == 403
    assert compare_groups(live) is None
    body = {"events": [EVENT | {"item_id": "nowhere"}] + [EVENT] * (limits.EVENTS - 1)}
    for _ in range(limits.EVENTS_A_MINUTE_FROM_ONE // limits.EVENTS):
        assert client.post("/v1/events", json=body, headers=SHOP).json() == {"recorded": limits.EVENTS - 1}
    refused = client.post("/v1/events", json={"events": [EVENT | {"kind": "click"}]}, headers=SHOP)
    assert refused.status_code == 429 and 0 < int(refused.headers["retry-after"]) <= 60
    assert compare_groups(live).personal == Group(visitors=1, clicked=0)


def test_the_rate_limit_is_by_sender_and_by_the_minute():
    limit, most = throttle.Throttle(), limits.EVENTS_A_MINUTE_FROM_ONE
    for address in ("192.0.2.1", "::ffff:192.0.2.2", "2001:db8::1"):
        limit.admit(address, most)
    for address in ("192.0.2.1", "192.0.2.2", "2001:db8::2"):
        with pytest.raises(HTTPException):
            limit.admit(address, 1)
    with pytest.raises(HTTPException):
        for sender in range(limits.EVENTS_A_MINUTE_FROM_ALL // most):
            limit.admit(f"sender-{sender}", most)
    limit._start -= 60
    limit.admit("192.0.2.1", most)
