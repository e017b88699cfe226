"""What is particular to PostgreSQL: schemas, connections, passwords and erasure."""

import logging
import os
import socket
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import reviewpick
from reviewpick.store import places
from tests.store.server import free_port, sql

pytest.importorskip("psycopg", reason="the postgres extra is not installed")

ITEM = "harbour-view"
NEW = {"item_id": ITEM, "review_id": "new", "text": "The pool was warm."}
SECRET = NEW | {"user_id": "zebedee", "text": "The quetzal by the pool was kind."}


@pytest.fixture
def index(shop, database):
    shop.copy(database)
    with reviewpick.open(database) as index:
        yield index


def failure_of(address):
    with pytest.raises(reviewpick.StoreError) as failure:
        reviewpick.open(address)
    assert "\n" not in str(failure.value)
    return str(failure.value)


def test_an_index_lives_beside_a_shops_tables_as_the_refusal_says(database, shop):
    sql(database, "CREATE TABLE reviews AS SELECT 'ours' AS body")
    with pytest.raises(reviewpick.StoreError, match=r"\?schema=reviewpick$"):
        shop.copy(database)
    addresses = [f"{database}?schema=reviewpick", f"{database}?sslmode=disable&schema=Second-Shop"]
    for address in addresses:
        assert "is empty" in failure_of(address)
        shop.copy(address)
    with reviewpick.open(addresses[0]) as first, reviewpick.open(addresses[1]) as second:
        first.add([NEW])
        first.forget("light-sleeper")
        assert first.info()["reviews"] == second.info()["reviews"] - 2
    assert sql(database, "SELECT * FROM reviews") == [("ours",)]


def test_ties_are_in_the_same_order_whatever_the_databases_collation(postgres, shop):
    if not sql(postgres.shared, "SELECT 1 FROM pg_settings WHERE name = 'server_version_num' AND setting >= '15'"):
        pytest.skip("PostgreSQL 15 or later is not installed")
    address = postgres.new_database("LOCALE_PROVIDER icu ICU_LOCALE 'en-US'")
    shop.copy(address)
    with reviewpick.open(address) as index:
        index.add([NEW | {"item_id": name, "review_id": name} for name in ("a-tie", "B-tie")])
        assert [item.item_id for item in index.items("-tie")] == ["B-tie", "a-tie"]


def test_the_request_after_a_restart_succeeds(index, postgres):
    with ThreadPoolExecutor(4) as threads:  # leaves several connections idle
        before, *_ = threads.map(lambda _: index.select(ITEM).to_dict(), range(20))
    postgres.control("restart")
    assert index.select(ITEM).to_dict() == before

    postgres.control("stop")
    try:
        for _ in range(20):  # more failures than the pool has room for
            with pytest.raises(reviewpick.StoreError, match="server is running"):
                index.add([NEW])
    finally:
        postgres.control("start")
    assert index.add([NEW]).added == 1


def test_a_write_cut_off_by_a_restart_fails_whole(index, database, postgres):
    with closing(places.connect(database)) as other, pytest.raises(reviewpick.StoreError), other.writing() as session:
        session.run("DELETE FROM reviews")
        postgres.control("restart")
    assert index.select(ITEM).picks


def test_many_threads_share_a_few_connections(index, database):
    with ThreadPoolExecutor(40) as threads:
        assert all(threads.map(lambda _: index.select(ITEM).picks, range(200)))
    ours = (
        "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'reviewpick' AND datname = current_database()"
    )
    assert 1 <= sql(database, ours)[0][0] <= 8


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_worker_leaves_its_parents_connection_alone(index, database):
    def backend():
        with store.reading() as session:
            return session.rows("SELECT pg_backend_pid()")

    with closing(places.connect(database)) as store:
        parents = backend()
        if (child := os.fork()) == 0:
            shared = True
            try:
                shared = backend() == parents
                store.close()
            finally:
                os._exit(shared)
        assert os.waitpid(child, 0)[1] == 0
        assert backend() == parents


def test_a_server_that_never_answers_is_given_up():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert "timeout" in failure_of(f"postgresql://127.0.0.1:{silent.getsockname()[1]}/shop?connect_timeout=2")


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://shop:hunter2@{server}/shop",
        "postgresql://{server}/shop?user=shop&password=hunter2",
        "postgresql://{server}/shop?pass%77ord=hunter2&sslpassword=hunter2",
        "postgresql://{server}/shop?password=a&hunter2",
        "postgresql://{server}/shop?pasword=hunter2",
        "postgresql://{server}?password=hunter2@{server}",
        "postgresql://shop:hunter2%zz@{server}/shop",
        "postgresql://shop:hunter2%ff@{server}/shop",
        "postgresql://shop:a hunter2@{server}/shop",
        "postgresql://shop:a@hunter2@{server}/shop",
        "postgresql://127.0.0.1:1/hunter2@{server}/shop",
        "postgresql://127.0.0.1:hunter2/shop",
        "postgresql://shop:hunter2@[::1/shop",
        "postgresql://shop:hunter2@{server}/shop?sslmode=hunter2",
        "postgresql://shop:hunter2@{server}/shop?schema=a%22b",
        "postgresql+psycopg://shop:hunter2@{server}/shop",
        "postgresql:/shop:hunter2@{server}/shop",
        "host={server} user=shop password=hunter2",
    ],
)
def test_no_failure_shows_the_password(address, caplog, run):
    caplog.set_level(logging.DEBUG)
    address = address.format(server=f"127.0.0.1:{free_port()}")
    with pytest.raises(reviewpick.StoreError) as failure:
        reviewpick.open(address)
    done = run("info", address)
    assert done.code == 1
    assert "hunter2" not in "".join([*traceback.format_exception(failure.value), caplog.text, done.out, done.err])


def test_a_wrong_password_or_database_is_named_as_the_cause(database, postgres):
    wrong = failure_of(database.replace(postgres.password, "hunter2"))
    assert "password authentication failed" in wrong and "hunter2" not in wrong
    missing = failure_of(f"{database}x")
    assert "does not exist" in missing and postgres.password not in missing


def test_an_open_index_shows_no_password(index, database, postgres):
    with closing(places.connect(database)) as store:
        assert postgres.password not in repr([index, store, vars(store), index.info()])


def test_a_role_that_only_reads_can_serve_and_is_told_why_it_cannot_write(index, database, postgres):
    postgres.as_superuser(f"CREATE ROLE viewer LOGIN PASSWORD '{postgres.password}'")
    sql(database, "GRANT SELECT ON ALL TABLES IN SCHEMA public TO viewer")
    with reviewpick.open(database.replace("//shop:", "//viewer:")) as viewer:
        with pytest.raises(reviewpick.StoreError, match=r"permission denied.*Grant"):
            viewer.add([NEW])
        assert viewer.select(ITEM).picks


def files_holding(postgres, database, word):
    postgres.as_superuser("CHECKPOINT")
    folder = (postgres.data / sql(database, "SELECT pg_relation_filepath('reviews')")[0][0]).parent
    return [file for file in folder.iterdir() if word in file.read_bytes()]


def test_forget_clears_a_readers_text_from_the_table_files(index, database, postgres, caplog):
    index.add([SECRET])
    assert files_holding(postgres, database, b"quetzal")
    index.forget("zebedee")
    assert not files_holding(postgres, database, b"quetzal")
    assert not files_holding(postgres, database, b"zebedee")
    assert not caplog.text


def test_forget_drops_a_killed_builds_draft_and_no_other(index, database):
    from reviewpick.store.postgres_draft import drafting_beside

    sql(database, "CREATE SCHEMA reviewpick_draft_0123456789ab CREATE TABLE reviews (body text)")
    with drafting_beside(database) as running:
        sql(database, "CREATE SCHEMA reviewpick_draft_ba9876543210; CREATE SCHEMA reviewpick_draft_ours")
        index.forget("light-sleeper")
        left = sql(database, "SELECT nspname FROM pg_namespace WHERE nspname LIKE 'reviewpick%'")
        assert set(left) == {(running.schema,), ("reviewpick_draft_ours",)}


def test_forget_says_what_remains_while_an_older_reader_can_still_see_it(index, database, postgres, caplog):
    index.add([SECRET])
    with closing(places.connect(database)) as other, other.reading() as session:
        session.rows("SELECT 1 FROM models")
        assert index.forget("zebedee").removed == 1
    assert "VACUUM FULL reviews" in caplog.text and postgres.password not in caplog.text
    index.forget("zebedee")
    assert not files_holding(postgres, database, b"quetzal")
