"""A draft index in a schema beside the live one, which many machines fill at once."""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager

from reviewpick.store import schema
from reviewpick.store.database import Session
from reviewpick.store.postgres import Postgres


@contextmanager
def drafting_beside(address: str) -> Iterator[Postgres]:
    """An empty draft in the same database as `address`, gone afterwards."""
    with closing(Postgres(address, schema=f"reviewpick_draft_{secrets.token_hex(6)}")) as draft:
        with draft.writing() as session:
            schema.create_tables(session)
            session.run("CREATE TABLE written (part TEXT PRIMARY KEY)")
        try:
            yield draft
        finally:
            with draft.writing() as session:
                session.run(f"DROP SCHEMA {draft.schema} CASCADE")


def claim(session: Session, part: str) -> bool:
    """Whether this transaction is the one to write `part`. It waits for a rival, and wins if that rolls back."""
    return bool(session.rows("INSERT INTO written VALUES (?) ON CONFLICT DO NOTHING RETURNING 1", (part,)))


def move_within_server(source: Session, target: Session, table: str) -> None:
    """Copy what `source` has committed in its table, without the rows leaving the server."""
    draft, columns = source.rows("SELECT current_schema()::text")[0][0], ",".join(schema.TABLES[table])
    target.run(f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {draft}.{table}")
    target.run(f"ANALYZE {table}")
