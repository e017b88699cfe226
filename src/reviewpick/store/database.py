"""What the store asks of a database. SQLite and PostgreSQL each provide it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Protocol, TypeAlias

Row: TypeAlias = tuple[Any, ...]
_KEYS_A_STATEMENT = 900  # within every SQLite build's limit on parameters


class Session(Protocol):
    """One transaction. Statements mark their parameters with `?`."""

    SEQ: str  # the column types that differ between databases
    BYTES: str
    TEXT: str
    ELSEWHERE: str  # how to keep an index apart from somebody else's tables

    def rows(self, sql: str, values: Sequence[object] = ()) -> list[Row]: ...

    def run(self, sql: str, values: Sequence[object] = ()) -> None: ...

    def stream(self, sql: str) -> Iterator[Row]:
        """Rows of a result that may not fit in memory."""

    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None: ...

    def tables(self) -> set[str]: ...


class Database(Protocol):
    name: str  # fit to show: it holds no password
    path: Path | None  # if it is a file

    def reading(self) -> AbstractContextManager[Session]:
        """A snapshot that no write disturbs."""

    def writing(self) -> AbstractContextManager[Session]:
        """A transaction, durable once it ends. Writers take turns."""

    def scrub(self) -> None:
        """Overwrite whatever deleted rows left in the database's files."""

    def close(self) -> None: ...


def rows_with(session: Session, select: str, keys: Sequence[object]) -> list[Row]:
    """Run a statement that ends in `IN` for any number of keys."""
    return [row for sql, chunk in _in_chunks(select, keys) for row in session.rows(sql, chunk)]


def run_with(session: Session, statement: str, keys: Sequence[object]) -> None:
    for sql, chunk in _in_chunks(statement, keys):
        session.run(sql, chunk)


def _in_chunks(statement: str, keys: Sequence[object]) -> Iterator[tuple[str, Sequence[object]]]:
    for start in range(0, len(keys), _KEYS_A_STATEMENT):
        chunk = keys[start : start + _KEYS_A_STATEMENT]
        yield f"{statement} ({'?,' * (len(chunk) - 1)}?)", chunk
