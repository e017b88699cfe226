"""The rows of an SQL query. A database that is opened here is opened read-only."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from reviewpick.errors import SourceError, require_extra
from reviewpick.sources.formats.header import distinct_names
from reviewpick.sources.formats.records import frames_of, rows_of
from reviewpick.sources.formats.tables import Spool, Table

ADDRESS = r"(?:sqlite|postgres|postgresql)(?:\+\w+)?://"


def is_connection(source: object) -> bool:
    return any(hasattr(type(source), method) for method in ("cursor", "raw_connection", "exec_driver_sql"))


def query_table(database: Any, query: str | None, spool: Spool) -> Table:
    """`database` is an address, the Path of an SQLite file, or a DB-API or SQLAlchemy connection."""
    if not query:
        raise SourceError('A database needs a query. Add --query "SELECT * FROM reviews" (query= in Python).')
    return spool.table("the query's result", frames_of(rows_of(_records(database, query))), typed=True)


def _records(database: Any, query: str) -> Iterator[dict[str, Any]]:
    if isinstance(database, str) and database.startswith("postgres"):
        require_extra("postgres", "psycopg")
    try:
        if isinstance(database, str) and database.startswith("postgres"):
            yield from _from_postgres(re.sub(r"^\w+\+\w+", "postgresql", database), query)
        elif isinstance(database, str | Path):
            path = Path(re.sub(f"^{ADDRESS}/?", "", str(database))).resolve()
            with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
                yield from _fetch(connection.cursor(), query)
        elif hasattr(database, "raw_connection"):
            with closing(database.raw_connection()) as connection:
                yield from _fetch(connection.cursor(), query)
        else:
            yield from _fetch((database if hasattr(database, "cursor") else database.connection).cursor(), query)
    except Exception as error:  # each driver has its own exception classes
        cause = str(error).strip().partition("\n")[0]
        for password in re.findall(r"://[^:/]*:(.+)@|password=([^&]+)", database if isinstance(database, str) else ""):
            cause = cause.replace("".join(password), "***")
        raise SourceError(f"The query could not be run: {cause}. Check the database and the query.") from None


def _from_postgres(address: str, query: str) -> Iterator[dict[str, Any]]:
    import psycopg

    with psycopg.connect(address, connect_timeout=10) as connection:
        connection.read_only = True
        yield from _fetch(connection.cursor("reviewpick"), query)  # named, so that the server holds the rows


def _fetch(cursor: Any, query: str) -> Iterator[dict[str, Any]]:
    with closing(cursor):
        cursor.execute(query)
        names = distinct_names([column[0] for column in cursor.description or []])
        while rows := cursor.fetchmany(2_000):
            yield from (row if isinstance(row, dict) else dict(zip(names, row, strict=True)) for row in rows)
