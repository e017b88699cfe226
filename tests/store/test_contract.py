"""What holds of an index wherever it lives. Each test runs on SQLite and on PostgreSQL."""

import multiprocessing
import sqlite3
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, closing

import polars as pl
import pytest

import reviewpick
from reviewpick import example
from reviewpick.index import browsing
from reviewpick.index.events import Event, compare_groups, record_events
from reviewpick.index.request import METHOD_OPTIONS
from reviewpick.store import events, places, records, schema

ITEM = "harbour-view"
QUICK = {"aspects": "hotel", "tagger": "seeds", "encoder": "none"}


@pytest.fixture
def index(shop, place):
    shop.copy(place)
    with reviewpick.open(place) as index:
        yield index


def review(review_id, **columns):
    text = "The pool was warm and the staff were kind."
    return {"item_id": ITEM, "review_id": review_id, "user_id": "newcomer", "rating": 4, "text": text} | columns


def ids_of(index, item=ITEM):
    return {pick.review_id for pick in index.select(item, k=1000, method="qtrs").picks}


def answers(index):
    requests = [{"user": "light-sleeper", "method": method} for method in METHOD_OPTIONS]
    requests += [{"cares": "quiet room for a toddler", "words": 80}, {"history": ["old-mill"], "stars": [1, 2]}]
    return [index.select(item.item_id, **request).to_dict() for item in index.items() for request in requests]


def contents(place):
    with closing(places.open_index(place)) as database, database.reading() as session:
        return {table: sorted(session.stream(f"SELECT * FROM {table}"), key=repr) for table in schema.TABLES}


def test_a_build_answers_the_same_in_every_place(place, shop):
    with reviewpick.build(example.REVIEWS, example.TIPS, aspects="hotel", path=place) as built:
        assert answers(built) == answers(shop)
        assert built.profile("food-lover") == shop.profile("food-lover")


def test_a_batch_is_the_same_in_every_place(index, shop):
    readers = ["food-lover", None, *(f"stranger-{number}" for number in range(1500))]
    pairs = pl.DataFrame({"user_id": readers}).with_columns(item_id=pl.lit(ITEM))
    assert index.select_many(pairs).equals(shop.select_many(pairs))


def test_copies_there_and_back_hold_every_row(live_path, place, tmp_path, run):
    with reviewpick.open(live_path) as original:
        original.forget("dog-walker")
    with closing(places.open_index(live_path)) as database, database.writing() as session:
        events.put_events(session, [events.EventRow("visitor", ITEM, "click", 20_000, "qtrs")] * 2)
    assert run("copy", live_path, place).code == 0
    assert run("copy", place, tmp_path / "back.db").code == 0
    assert contents(live_path) == contents(place) == contents(tmp_path / "back.db")
    assert all(contents(place).values())


def test_a_copy_never_replaces_an_index(index, shop, place):
    index.add([review("only-here")])
    with pytest.raises(reviewpick.StoreError, match="already holds an index"):
        shop.copy(place)
    assert "only-here" in ids_of(index)


def test_another_connection_sees_each_add_edit_and_removal(index, place):
    with reviewpick.open(place) as other:
        before = answers(other)
        assert index.add([review("new")]).added == 1
        assert "new" in ids_of(other)
        assert index.add([review("new", item_id="old-mill")]).edited == 1
        assert "new" in ids_of(other, "old-mill") - ids_of(other)
        assert index.remove(["new", "never-there"]).removed == 1
        assert answers(other) == before


def test_awkward_ids_and_texts_stay_as_they_are(index):
    item, text = "50% o'ff? $1 \\N/é", "Tab\there, a back\\slash, 100% and ? with 🙂.\nThe pool was warm."
    index.add([review("'; --", item_id=item, text=text, date="1969-07-20", verified=True)])
    (pick,) = index.select(item).picks
    assert (pick.review_id, pick.text, str(pick.date), pick.verified) == ("'; --", text, "1969-07-20", True)
    assert [found.item_id for found in index.items("%")] == [item]


def test_a_forgotten_reader_leaves_no_row_and_no_export_brings_them_back(index, place):
    assert index.forget("light-sleeper").removed >= 3
    assert "light-sleeper" not in repr(contents(place))
    assert index.add(example.REVIEWS).refused == 3
    reviewpick.build(example.REVIEWS, path=place, **QUICK).close()
    assert "light-sleeper" not in repr(contents(place))


def test_sync_follows_an_export(index, reviews):
    export = pl.concat([reviews[2:], reviews[:1].with_columns(review_id=pl.lit("new"))])
    planned = index.sync(export, dry_run=True)
    assert "new" not in ids_of(index)
    assert index.sync(export) == planned == (1, 0, 2, reviews.height - 2, 0)
    assert ids_of(index) == set(export.filter(item_id=ITEM)["review_id"])


def test_a_rebuild_keeps_a_write_made_meanwhile(index, place):
    def write_meanwhile(stage, done, total):
        if stage == "Saving":
            other.add([review("meanwhile")])

    with reviewpick.open(place) as other:
        index.rebuild(aspects={"pool": ["pool"], "staff": ["staff"]}, encoder="none", progress=write_meanwhile)
        assert list(other.aspects) == ["pool", "staff"]
        assert "meanwhile" in ids_of(other)


def test_a_build_keeps_the_writes_made_meanwhile(index, place, reviews):
    def write_meanwhile(stage, done, total):
        if stage == "Saving":
            index.add([review("meanwhile")])
            index.remove(gone)

    gone = min(before := ids_of(index))
    reviewpick.build(reviews, path=place, progress=write_meanwhile, **QUICK).close()
    assert ids_of(index) == before - {gone} | {"meanwhile"}


def test_a_build_replaces_an_index_that_is_open(index, place, reviews):
    assert ids_of(index)
    reviewpick.build(reviews.filter(item_id="old-mill"), path=place, **QUICK).close()
    assert [item.item_id for item in index.items()] == ["old-mill"]


def test_a_reader_keeps_its_snapshot_and_blocks_no_writer(index, place):
    with closing(places.open_index(place)) as database, database.reading() as session:
        before = records.counts(session)
        index.add([review("new")])
        assert records.counts(session) == before
    assert index.info()["reviews"] == before["reviews"] + 1


def test_a_write_that_fails_halfway_leaves_nothing(index, place):
    before = contents(place)
    with closing(places.open_index(place)) as database:
        with pytest.raises(ZeroDivisionError), database.writing() as session:
            session.run("DELETE FROM reviews")
            session.insert("readers", ("reader", "history"), ((n, bytes(1 // (2500 - n))) for n in range(3000)))
        with database.reading() as session:
            assert records.counts(session)["reviews"] == len(before["reviews"])
    assert contents(place) == before


def add_from_threads(place, review_ids):
    with reviewpick.open(place) as index, ThreadPoolExecutor(12) as threads:
        return sum(threads.map(lambda review_id: index.add([review(review_id)]).added, review_ids))


def test_two_processes_writing_to_one_item_lose_nothing(index, place):
    before, new = ids_of(index), [[f"{side}{number}" for number in range(12)] for side in "ab"]
    # Forked, to reuse what is loaded, would hang in polars' threads.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        process.submit(add_from_threads, place, ["first"]).result()
        theirs = process.submit(add_from_threads, place, new[0])
        assert add_from_threads(place, new[1]) == theirs.result() == 12
    assert ids_of(index) == before | {"first", *new[0], *new[1]}
    assert index.remove(["first", *new[0], *new[1]]).removed == 25
    assert index.info()["readers"] == len({row[4] for row in contents(place)["reviews"]} - {None})


def test_two_services_see_each_others_writes_and_lose_none(index, place):
    from fastapi.testclient import TestClient

    from reviewpick.web import create_app

    def picked(service):
        reply = service.get("/v1/items/alpine-hut/reviews", params={"k": 50, "method": "qtrs"})
        return {pick["review_id"] for pick in reply.json()["picks"]}

    def post(number):
        body = {"reviews": [review(f"new{number}", item_id="alpine-hut")]}
        return services[number % 2].post("/v1/reviews", json=body).json()["added"]

    key = "a-key-for-both-services"
    with ExitStack() as running, ThreadPoolExecutor(4) as threads:
        apps = [create_app(own, api_key=key) for own in (index, running.enter_context(reviewpick.open(place)))]
        services = [running.enter_context(TestClient(app, headers={"Authorization": f"Bearer {key}"})) for app in apps]
        before, _ = map(picked, services)
        assert sum(threads.map(post, range(8))) == 8
        assert picked(services[0]) == picked(services[1]) == before | {f"new{number}" for number in range(8)}
        assert services[0].delete("/v1/readers/newcomer").json()["removed"] == 8
        assert picked(services[1]) == before


def test_events_and_browsing_are_the_same_in_every_place(index, shop):
    seen = [Event(visitor, ITEM, "impression", arm) for visitor, arm in [("a", "personal"), ("b", "qtrs")] * 2]
    record_events(index, [*seen, Event("a", ITEM, "click", "personal")])
    assert compare_groups(index, ITEM)[:2] == ((1, 1), (1, 0))
    assert browsing.find_readers(index, "light", 5) == browsing.find_readers(shop, "light", 5) != []
    assert browsing.newest_reviews(index, ITEM, 2, 10) == browsing.newest_reviews(shop, ITEM, 2, 10) != []


def test_somebody_elses_database_is_refused_and_left_alone(place, shop):
    if not places.is_server(place):
        sqlite3.connect(place).close()
    with closing(places.connect(place)) as database:
        with database.writing() as session:
            session.run("CREATE TABLE reviews (body TEXT)")
            session.run("INSERT INTO reviews VALUES ('ours')")
        for attempt in (reviewpick.open, shop.copy, lambda path: reviewpick.build(example.REVIEWS, path=path)):
            with pytest.raises(reviewpick.StoreError, match="is not a reviewpick index"):
                attempt(place)
        with database.reading() as session:
            assert (session.tables(), session.rows("SELECT * FROM reviews")) == ({"reviews"}, [("ours",)])


def test_a_missing_or_closed_index_says_so(place, shop):
    with pytest.raises(reviewpick.StoreError, match="reviewpick build"):
        reviewpick.open(place)
    shop.copy(place)
    with reviewpick.open(place) as index:
        pass
    with pytest.raises(reviewpick.StoreError, match="is closed"):
        index.info()
