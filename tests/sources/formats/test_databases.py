import sqlite3
from contextlib import closing

import pytest

from reviewpick.errors import SourceError
from reviewpick.sources.reading import read
from tests.store.server import database, postgres, sql  # noqa: F401  (fixtures)

SETUP = """CREATE TABLE reviews
(id bigint, product_id text, body text, stars numeric, created_at date, approved boolean);
INSERT INTO reviews
VALUES (1234567890123456789, '007', 'Fine', 4.5, '2024-03-25', true), (2, '8', 'New', 1, NULL, false)"""
QUERY = "SELECT * FROM reviews WHERE body LIKE '%';"
EXPECTED = "007,1234567890123456789,Fine,4.5,2024-03-25\n"


@pytest.fixture
def path(tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop #1.db")) as connection:
        connection.executescript(SETUP)
    return tmp_path / "shop #1.db"


def test_sqlite_by_path_address_or_connection(path):
    with closing(sqlite3.connect(path)) as connection:
        for source in (path, [str(path)], f"sqlite:///{path}", connection):
            assert read(source, query=QUERY).write_csv(include_header=False) == EXPECTED


def test_a_query_cannot_write_or_create(path):
    with pytest.raises(SourceError, match="readonly"):
        read(path, query="DELETE FROM reviews RETURNING *")
    assert read(path, query=QUERY).height == 1
    with pytest.raises(SourceError, match="unable to open"):
        read(f"sqlite:///{path}.other", query=QUERY)
    assert list(path.parent.iterdir()) == [path]


def test_a_database_and_a_query_need_each_other(path):
    with pytest.raises(SourceError, match="--query"):
        read(path)
    with pytest.raises(SourceError, match="needs a database"):
        read([{"text": "Fine"}], query=QUERY)
    with pytest.raises(SourceError, match="no such table: other"):
        read(path, query="SELECT * FROM other")


def test_postgres(database, postgres):  # noqa: F811
    sql(database, SETUP)
    assert read(database, query=QUERY).write_csv(include_header=False) == EXPECTED
    with pytest.raises(SourceError):
        read(database, query="WITH gone AS (DELETE FROM reviews RETURNING *) SELECT * FROM gone")
    assert sql(database, "SELECT count(*) FROM reviews") == [(2,)]
    with pytest.raises(SourceError, match="password authentication failed") as refusal:
        read(database.replace(postgres.password, "Wrong-Pa55"), query=QUERY)
    assert "Pa55" not in str(refusal.value)
