import asyncio
import inspect
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import httpx
import pytest

import reviewpick
from reviewpick.web import create_app, replies
from reviewpick.web.inputs import PicksQuery

PICKS = "/v1/items/harbour-view/reviews"


def test_the_query_takes_everything_that_select_does():
    assert set(PicksQuery.model_fields) == set(inspect.signature(reviewpick.Index.select).parameters) - {"self", "item"}


def test_the_reply_is_the_librarys(serve, live):
    client = serve()
    for options in [
        {},
        {"user": "light-sleeper"},  # by now on the quick path
        {"user": "food-lover", "k": 2, "words": 60},
        {"cares": "noise=2, a cot for the baby"},
        {"history": ["old-mill", "palm-court"], "shown": ["r001", "r002"]},
        {"stars": [1, 2], "since": "2024-01-01", "until": "2026-01-01", "verified": True, "photos": False},
        {"aspect": "noise", "language": "en"},
        {"method": "ptrs", "user": "light-sleeper", "delta": 0.5},
        {"method": "perview", "user": "light-sleeper", "alpha": 0.2, "beta": 0.5},
        *({"method": method} for method in ("ctrs", "qtrs", "effmaxcover")),
    ]:
        reply = client.get(PICKS, params=options)
        assert reply.json() == live.select("harbour-view", **options).to_dict(), options
        replies.Selection.model_validate_json(reply.content, extra="forbid", strict=True)
    assert client.get(f"{PICKS}?stars=1,2&cares=noise&cares=bed&user=").json() == (
        live.select("harbour-view", stars=[1, 2], cares=["noise", "bed"]).to_dict()
    )


def test_a_query_that_was_seen_before_carries_no_earlier_reader(serve, live):
    client = serve()
    for query, user in [
        ("user=light-sleeper&k=2", "light-sleeper"),
        ("k=2&user=food-lover", "food-lover"),
        ("k=2", None),
        ("user=food%2Dlover&k=2", "food-lover"),
        ("user=food-lover&k=2&us%65r=dog-walker", "dog-walker"),
        ("user=food-lover&k=2", "food-lover"),
    ]:
        assert client.get(f"{PICKS}?{query}").json() == live.select("harbour-view", user, k=2).to_dict(), query


def test_requests_that_arrive_together_each_get_their_own_reply(live, key, monkeypatch):
    readers = ["light-sleeper", "food-lover", "nobody", ""]
    asks = [(item, user, k) for item in ("harbour-view", "old-mill") for user in readers for k in (2, 5)]
    transport = httpx.ASGITransport(create_app(live, api_key=key))

    async def burst():
        headers = {"Authorization": f"Bearer {key}"}
        async with httpx.AsyncClient(transport=transport, base_url="http://shop", headers=headers) as client:
            paths = (f"/v1/items/{item}/reviews?user={user}&k={k}" for item, user, k in asks)
            return await asyncio.gather(*map(client.get, paths))

    async def session():
        await burst()  # after which both items are known to be quick
        expected = [live.select(item, user, k=k).to_dict() for item, user, k in asks]
        with monkeypatch.context() as patch:
            patch.setattr(live, "select", None)  # so that none of them can fall back on it
            assert [reply.json() for reply in await burst()] == expected
        live.remove([pick.review_id for pick in live.select("old-mill", k=500, method="qtrs").picks])
        assert [reply.status_code for reply in await burst()] == [404 if ask[0] == "old-mill" else 200 for ask in asks]

    with ThreadPoolExecutor(1) as thread:  # the browser's fixture may hold this thread's event loop
        thread.submit(asyncio.run, session()).result()


def test_any_id_can_be_named(serve, live):
    items = ["a/b c", "gid://shop/Product/1", "50% + ü?#", "x/reviews", "a%2Fb", "/a/"]
    live.add([{"item_id": item, "text": f"The bed was fine on night {n}."} for n, item in enumerate(items)])
    client = serve()
    for item in items:
        for safe in ("", "/"):
            assert client.get(f"/v1/items/{quote(item, safe=safe)}/reviews").json()["item_id"] == item
        assert client.get(f"/v1/items/{quote(item, safe='')}/overview").status_code == 200


def test_a_bad_request_is_json_that_names_the_cause(serve):
    client = serve()
    for path, status, cause in [
        (f"{PICKS}?k=51", 422, "k: Input should be less than or equal to 50"),
        (f"{PICKS}?k=few", 422, "k: "),
        (f"{PICKS}?care=noise", 422, "no field 'care'. Did you mean 'cares'?"),
        (f"{PICKS}?stars={'1,' * 5}1", 422, "stars: List should have at most 5"),
        ("/v1/items/old-mill/interests?usr=food-lover", 422, "Did you mean 'user'?"),
        (f"{PICKS}?method=best", 422, "'personal'"),
        (f"{PICKS}?alpha=0.5", 422, "no option of the method personal"),
        (f"{PICKS}?aspect=nois", 422, "Did you mean 'noise'"),
        (f"{PICKS}?cares={'a' * 501}", 422, "at most 500"),
        ("/v1/items/harbour-vie/reviews", 404, "no reviews of this item"),
        ("/v2", 404, "/docs"),
        ("/v1/batch", 405, "/docs"),
    ]:
        reply = client.get(path)
        assert (reply.status_code, reply.json()["status"]) == (status, status), path
        assert cause in reply.json()["detail"] and "harbour-view" not in reply.text


def test_the_next_request_sees_another_processs_write(serve, live_path):
    client = serve()
    for _ in range(2):
        ids = [pick["review_id"] for pick in client.get("/v1/items/alpine-hut/reviews").json()["picks"]]
    with reviewpick.open(live_path) as other:
        other.remove([review["review_id"] for review in client.get("/v1/items/alpine-hut/all-reviews").json()])
    assert ids and [client.get("/v1/items/alpine-hut/reviews").status_code for _ in range(2)] == [404, 404]


def test_waiting_writes_hold_up_no_read(staff, live):
    with ThreadPoolExecutor(50) as pool:  # more than the server has threads
        with live._database.writing():
            writes = [pool.submit(staff.delete, f"/v1/reviews/gone-{number}") for number in range(50)]
            for query in ("", "", "?cares=noise") * 10:
                assert staff.get(PICKS + query).status_code == 200
            assert not any(write.done() for write in writes)
        assert {write.result().status_code for write in writes} == {200}


@pytest.mark.parametrize("in_a_file", [False, True])
def test_a_slow_request_holds_up_no_other(host, live, monkeypatch, in_a_file):
    """Anywhere but in a file, a plain request may wait too: for a writer, or for the network."""
    if not in_a_file:
        monkeypatch.setattr(live._database, "path", None)
    client, select, entered, release = host(create_app(live)), live.select, threading.Event(), threading.Event()
    client.get(PICKS)
    monkeypatch.setattr(live, "select", lambda *a, **k: (entered.set(), release.wait(60), select(*a, **k))[-1])
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(client.get, PICKS + ("?method=perview" if in_a_file else ""))
        assert entered.wait(60) and client.get("/health", timeout=30).status_code == 200
        release.set()
        assert slow.result().status_code == 200
