import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import reviewpick
from reviewpick import StoreError

ROWS = [{"text": "Kind staff."}]


def alter(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(sql)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("item_id,text\n" * 99), "live.db is not a reviewpick index"),
        (lambda path: alter(path, "DROP TABLE reviewpick"), "live.db is not a reviewpick index"),
        (lambda path: alter(path, "DELETE FROM reviewpick"), "live.db is not a reviewpick index"),
        (lambda path: alter(path, "UPDATE reviewpick SET format = 99"), "live.db has format 99"),
    ],
)
def test_what_is_no_index_of_ours_is_refused_and_never_overwritten(live_path, build_plainly, spoil, message):
    spoil(live_path)
    before = live_path.read_bytes()
    with pytest.raises(StoreError, match=message):
        reviewpick.open(live_path)
    with pytest.raises(StoreError, match=message):
        build_plainly(ROWS, path=live_path)
    assert live_path.read_bytes() == before


def test_missing_places_are_named_and_nothing_is_created(tmp_path, build_plainly):
    with pytest.raises(StoreError, match="does not exist"):
        reviewpick.open(tmp_path / "absent.db")
    with pytest.raises(StoreError, match="cannot be written"):
        build_plainly(ROWS, path=tmp_path / "absent" / "shop.db")
    with pytest.raises(StoreError, match="cannot be opened"):
        build_plainly(ROWS, path=tmp_path)
    with pytest.raises(StoreError, match="cannot be opened"):
        reviewpick.open("~nobody-by-this-name/shop.db")
    assert not list(tmp_path.iterdir())


def test_an_index_that_a_newer_release_upgraded_takes_no_more_writes(live_path):
    with reviewpick.open(live_path) as index:
        alter(live_path, "UPDATE reviewpick SET format = 99")
        with pytest.raises(StoreError, match="format 99"):
            index.forget("light-sleeper")


def test_an_empty_file_is_filled_and_keeps_its_permissions(tmp_path, shop):
    (path := tmp_path / "private.db").touch(0o600)
    shop.copy(path)
    assert path.stat().st_mode & 0o777 == 0o600
    with closing(sqlite3.connect(path)) as raw:
        assert raw.execute("PRAGMA journal_mode").fetchall() == [("wal",)]


def test_what_is_no_regular_file_is_not_replaced(tmp_path, shop):
    os.mkfifo(path := tmp_path / "pipe")
    with pytest.raises(StoreError, match="folder or a device"):
        shop.copy(path)
    assert path.is_fifo()


def test_an_item_too_large_to_store_is_named_as_the_cause(live_path):
    with reviewpick.open(live_path) as index:
        index.remove("r001")  # loads the model, which is larger than any item here
        with index._database.reading() as session:
            session.connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 5_000)
        with pytest.raises(StoreError, match="over 1 GB"):
            index.remove("r002")


def test_a_truncated_index_is_called_damaged(live_path):
    live_path.write_bytes(live_path.read_bytes()[:50_000])
    with pytest.raises(StoreError, match="damaged"):
        reviewpick.open(live_path).select("old-mill")


def test_an_open_index_sees_a_new_build(live_path, build_plainly):
    with reviewpick.open(live_path) as index:
        index.select("old-mill")
        build_plainly(ROWS, path=live_path).close()
        assert index.select().picks[0].covers == ("staff",)


def test_odd_characters_in_a_path(tmp_path, build_plainly):
    with build_plainly(ROWS, path=tmp_path / "a b?c#d%é.db") as index:
        assert index.select().picks


@pytest.mark.parametrize("name", [None, "shop.db"])
def test_threads_share_an_index(tmp_path, build_plainly, name):
    def write_and_read(number):
        index.add([{"item_id": "inn", "review_id": f"n{number}", "text": f"Pool number {number}."}])
        return f"n{number}" in {pick.review_id for pick in index.select(k=99, method="qtrs").picks}

    with build_plainly(ROWS, path=name and tmp_path / name) as index, ThreadPoolExecutor(4) as pool:
        assert all(pool.map(write_and_read, range(20)))
        assert index.items()[0].reviews == 21


def test_a_closed_index_says_so(live_path):
    with reviewpick.open(live_path) as index:
        pass
    with pytest.raises(StoreError, match="closed"):
        index.select("old-mill")
