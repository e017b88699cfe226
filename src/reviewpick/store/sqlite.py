"""An index in one SQLite file, or in memory."""

from __future__ import annotations

import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from reviewpick.errors import StoreError
from reviewpick.store.database import Row

_WAIT_SECONDS = 600  # a writer may have to wait while a rebuilt index is copied in
_ADVICE = {
    "SQLITE_NOTADB": "is not a reviewpick index, and was left as it is. Name another file.",
    "SQLITE_CORRUPT": "is damaged. Restore it from a backup, or delete it and build again.",
    "SQLITE_FULL": "could not be written, as the disk is full. Nothing changed; free some space and try again.",
    "SQLITE_BUSY": "is locked by another program. Try again when that has finished.",
    "SQLITE_CANTOPEN": "cannot be opened. Check that it is a file, and that it and its folder are writable.",
    "SQLITE_READONLY": "is read-only. SQLite needs the file and its folder to be writable.",
    "SQLITE_TOOBIG": "cannot hold an item whose record is over 1 GB. Nothing changed; give that item fewer reviews.",
    "SQLITE_IOERR": "could not be read or written. Nothing changed; check the disk and its free space.",
}


class SqliteSession:
    SEQ, BYTES, TEXT = "INTEGER", "BLOB", "TEXT"
    ELSEWHERE = "Name another file."

    def __init__(self, connection: sqlite3.Connection, pool: list[SqliteSession]) -> None:
        self.connection, self.pool = connection, pool

    def rows(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        return self.connection.execute(sql, values).fetchall()

    def run(self, sql: str, values: Sequence[object] = ()) -> None:
        self.connection.execute(sql, values)

    def stream(self, sql: str) -> Iterator[Row]:
        return self.connection.execute(sql)

    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        marks = ",".join("?" * len(columns))
        self.connection.executemany(f"INSERT INTO {table} ({','.join(columns)}) VALUES ({marks})", rows)

    def tables(self) -> set[str]:
        return {name for (name,) in self.rows("SELECT name FROM sqlite_master WHERE type = 'table'")}


class Sqlite:
    """A pool of connections to a file, or one connection, taken in turns, to memory."""

    def __init__(self, path: Path | None, *, name: str | None = None, draft: bool = False) -> None:
        """A draft is a file that nobody else sees yet, so it needs no journal until `share`."""
        self.name = name or str(path or "The index in memory")
        self.path = path and path.absolute()
        self._address = f"{path.absolute().as_uri()}?mode={'rwc' if draft else 'rw'}" if path else ":memory:"
        self._draft = draft
        self._turns = None if path else threading.Lock()
        self._idle: dict[int, list[SqliteSession]] = {}  # by process: a file's connection must not cross a fork
        self._closed = False

    def reading(self) -> _Transaction:
        return _Transaction(self, "BEGIN")

    def writing(self) -> _Transaction:
        return _Transaction(self, "BEGIN IMMEDIATE")

    def share(self) -> None:
        """Make a new file fit to be shared: readers and a writer then never block each other."""
        with self._outside_transaction() as session:
            session.run("PRAGMA journal_mode = WAL")

    def scrub(self) -> None:
        # secure_delete would not do: it misses the copies that rows leave behind when pages split.
        remain = f"The rows are deleted, but their bytes remain in {self.name}"
        with self._outside_transaction() as session:
            try:
                session.run("VACUUM")
                busy = session.rows("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]
            except sqlite3.OperationalError as error:
                raise StoreError(f"{remain}: {error}. Run this again, with free space of twice its size.") from error
        if busy:
            raise StoreError(f"{remain}, as another program is reading it. Run this again.")

    def close(self) -> None:
        self._closed = True
        for session in self._idle.pop(0 if self._turns else os.getpid(), []):
            session.connection.close()

    def take(self) -> SqliteSession:
        if self._closed:
            raise StoreError(f"{self.name} is closed. Open it again.")
        if self._turns:
            self._turns.acquire()
        pool = self._idle.setdefault(0 if self._turns else os.getpid(), [])
        try:
            return pool.pop()
        except IndexError:
            return SqliteSession(self._connect(), pool)

    def give_back(self, session: SqliteSession) -> None:
        if self._closed:
            session.connection.close()
        else:
            session.pool.append(session)
        if self._turns:
            self._turns.release()

    def explain(self, error: BaseException | None) -> None:
        """Raise the user's version of an error that is about the file and not about our SQL."""
        kind = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        if kind in _ADVICE:
            raise StoreError(f"{self.name} {_ADVICE[kind]}") from error

    def _connect(self) -> sqlite3.Connection:
        durability = "journal_mode = MEMORY; PRAGMA synchronous = OFF" if self._draft else "synchronous = FULL"
        try:
            connection = sqlite3.connect(
                self._address, _WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
            )
            connection.executescript(
                f"PRAGMA page_size = 8192; PRAGMA {durability}; PRAGMA cache_size = -65536;"
                "PRAGMA secure_delete = OFF; PRAGMA journal_size_limit = 67108864"
            )
        except sqlite3.Error as error:
            self.explain(error)
            raise
        return connection

    @contextmanager
    def _outside_transaction(self) -> Iterator[SqliteSession]:
        with _Transaction(self, "SELECT 1") as session:
            yield session


class _Transaction:
    """A class, not a generator, as every request pays for it."""

    __slots__ = ("begin", "database", "session")

    def __init__(self, database: Sqlite, begin: str) -> None:
        self.database, self.begin = database, begin

    def __enter__(self) -> SqliteSession:
        self.session = self.database.take()
        try:
            self.session.connection.execute(self.begin)
        except BaseException as error:
            self.__exit__(None, error, None)
            raise
        return self.session

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        connection = self.session.connection
        try:
            if error is None and connection.in_transaction:
                connection.execute("COMMIT")  # `commit` would prepare it anew each time
        except sqlite3.Error as failure:
            self.database.explain(failure)
            raise
        finally:
            if connection.in_transaction:
                connection.rollback()
            self.database.give_back(self.session)
        if error is not None:
            self.database.explain(error)
