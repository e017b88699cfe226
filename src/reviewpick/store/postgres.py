"""An index in one schema of a PostgreSQL database."""

from __future__ import annotations

import os
import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import lru_cache
from itertools import count, islice
from pathlib import Path

import psycopg

from reviewpick.errors import StoreError
from reviewpick.store.database import Row
from reviewpick.store.postgres_address import Address
from reviewpick.store.postgres_scrub import scrub
from reviewpick.store.schema import TABLES

_CONNECTIONS = 8  # a process
_WAIT_SECONDS = 600  # a writer may have to wait while a rebuilt index is copied in
_ROWS_AT_ONCE = 1_000
_COPY_TYPES = {"SEQ": "bigint", "BYTES": "bytea", "DOUBLE": "float8"}  # the others keep their names

_READ = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
# Each statement of a writer sees all that was committed before its turn came, so none can fail to serialise.
_WRITE = f"""BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '{_WAIT_SECONDS}s';
    SELECT set_config(name, CASE name WHEN 'synchronous_commit' THEN 'on' ELSE 'lz4' END, true) FROM pg_settings
    WHERE name = 'synchronous_commit' AND setting = 'off'
    OR name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)"""
_TABLES = """SELECT relname::text FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE nspname = current_schema() AND relkind IN ('r', 'p', 'v', 'm', 'f')
    AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = pg_class.oid AND deptype = 'e')"""  # not an extension's
_ADVICE = {  # by SQLSTATE
    "22P05": "Use a database whose encoding is UTF8.",
    "25006": "Write to the primary server, as a role that may write.",
    "3F000": "Add ?schema=reviewpick to the address.",
    "42501": "Grant the role that right, or connect as the index's owner.",
    "53100": "Nothing changed; free some space and try again.",
    "54000": "Nothing changed; PostgreSQL takes ids of up to 2,600 bytes.",
    "55P03": "Try again when the other writer has finished.",
    "57014": "Nothing changed; raise the role's statement_timeout and try again.",
}
_UNREACHABLE = "Check the address and that the server is running, and try again."


class PostgresSession:
    SEQ, BYTES, TEXT = "BIGINT", "BYTEA", 'TEXT COLLATE "C"'
    ELSEWHERE = "To keep the index apart from those tables, add a schema of its own to the address: ?schema=reviewpick"

    def __init__(self, address: Address) -> None:
        self.address = address
        self.loaded: set[str] = set()  # the tables that this transaction has filled
        self._cursors = count()
        with self._explaining():
            self.connection = address.connect()

    def rows(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        with self._explaining():
            return self.connection.execute(_numbered(sql), values, binary=True).fetchall()

    def run(self, sql: str, values: Sequence[object] = ()) -> None:
        with self._explaining():
            self.connection.execute(_numbered(sql), values, prepare=None if values else False)

    def stream(self, sql: str) -> Iterator[Row]:
        cursor = f"rows_{next(self._cursors)}"
        self.run(f"DECLARE {cursor} NO SCROLL CURSOR FOR {sql}")
        while rows := self.rows(f"FETCH {_ROWS_AT_ONCE} FROM {cursor}"):
            yield from rows
        self.run(f"CLOSE {cursor}")

    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        kinds = [TABLES[table][column].split()[0] for column in columns]
        statement, rows = f"COPY {table} ({','.join(columns)}) FROM STDIN (FORMAT BINARY)", iter(rows)
        # Drawn before each COPY begins, as drawing them may itself need the connection.
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            with self._explaining(), self.connection.cursor().copy(statement) as copy:
                copy.set_types([_COPY_TYPES.get(kind, kind.lower()) for kind in kinds])
                for row in some:
                    copy.write_row(row)
            if len(some) == _ROWS_AT_ONCE:
                self.loaded.add(table)

    def tables(self) -> set[str]:
        return {name for (name,) in self.rows(_TABLES)}

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as error:
            cause = self.address.without_secrets(str(error).partition("\n")[0].rstrip(". "))
            advice = _ADVICE.get(error.sqlstate or "", _UNREACHABLE * isinstance(error, psycopg.OperationalError))
            raise StoreError(f"{self.address.name} cannot be used: {cause}. {advice}".rstrip()) from None


class _Pool:
    """One process's connections."""

    def __init__(self) -> None:
        self.idle: list[PostgresSession] = []
        self.room = threading.Semaphore(_CONNECTIONS)
        self.writer = threading.Lock()  # so that waiting writers do not hold the connections that readers need


class Postgres:
    path: Path | None = None

    def __init__(self, address: str, *, schema: str | None = None) -> None:
        """`schema` overrides the address's. Nothing connects until it is needed."""
        self._address = Address(address)
        self.name = self._address.name
        self.schema = schema or self._address.schema
        self._search_path = f'search_path = "{self.schema}"' if self.schema else None
        self._pools: dict[int, _Pool] = {}  # by process: a connection must not cross a fork
        self._closed = False

    def reading(self) -> AbstractContextManager[PostgresSession]:
        return self._transaction(_READ)

    @contextmanager
    def writing(self) -> Iterator[PostgresSession]:
        with self._pool().writer, self._transaction(_WRITE) as session:
            turn = "SELECT pg_advisory_xact_lock(hashtext('reviewpick'), hashtext(COALESCE(?, current_schema())))"
            session.run(turn, (self.schema,))
            if self.schema and not session.rows("SELECT 1 FROM pg_namespace WHERE nspname = ?", (self.schema,)):
                session.run(f'CREATE SCHEMA "{self.schema}"')
            session.loaded.clear()
            yield session
            for table in session.loaded:  # or requests would be planned for empty tables until autovacuum came by
                session.run(f"ANALYZE {table}")

    def loading(self) -> AbstractContextManager[PostgresSession]:
        """A transaction that does not wait its turn, for the many writers of a draft."""
        return self._transaction(_WRITE)

    @contextmanager
    def apart(self) -> Iterator[PostgresSession]:
        """A connection of its own, in no transaction, for what outlasts one or cannot run in one."""
        session = PostgresSession(self._address)
        with closing(session.connection):
            if self._search_path:
                session.run(f"SET {self._search_path}")
            yield session

    def scrub(self) -> None:
        with self.apart() as session:
            scrub(session, self.name)

    def close(self) -> None:
        self._closed = True
        with suppress(IndexError):
            while True:
                self._pool().idle.pop().connection.close()

    def _pool(self) -> _Pool:
        return self._pools.get(os.getpid()) or self._pools.setdefault(os.getpid(), _Pool())

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[PostgresSession]:
        if self._closed:
            raise StoreError(f"{self.name} is closed. Open it again.")
        pool = self._pool()
        with pool.room:
            session = self._begin(pool, f"{begin}; SET LOCAL {self._search_path}" if self._search_path else begin)
            try:
                yield session
                session.run("COMMIT")
            except Exception:
                with suppress(StoreError):
                    session.run("ROLLBACK")
                raise
            finally:
                if self._closed or session.connection.info.transaction_status != psycopg.pq.TransactionStatus.IDLE:
                    session.connection.close()
                else:
                    pool.idle.append(session)

    def _begin(self, pool: _Pool, begin: str) -> PostgresSession:
        """Beginning is also the test of an idle connection, which a restart of the server may have ended."""
        while True:
            try:
                session, new = pool.idle.pop(), False
            except IndexError:
                session, new = PostgresSession(self._address), True
            try:
                session.run(begin)
                return session
            except StoreError:
                session.connection.close()
                if new:
                    raise


@lru_cache(maxsize=256)
def _numbered(sql: str) -> bytes:
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql).encode()
