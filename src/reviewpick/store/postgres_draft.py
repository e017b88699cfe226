"""A draft index in a schema beside the live one, which many machines fill at once."""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager

from reviewpick.store import schema
from reviewpick.store.database import Session
from reviewpick.store.postgres import Postgres
from reviewpick.store.postgres_scrub import DRAFT_PREFIX, drop_abandoned_drafts, hold_draft


@contextmanager
def drafting_beside(address: str) -> Iterator[Postgres]:
    """An empty draft in the same database as `address`, gone afterwards."""
    name = DRAFT_PREFIX + secrets.token_hex(6)
    with closing(Postgres(address, schema=name)) as draft, draft.apart() as keeper:
        drop_abandoned_drafts(keeper)
        hold_draft(keeper, name)
        with draft.writing() as session:
            schema.create_tables(session)
            session.run("CREATE TABLE written (part TEXT PRIMARY KEY)")
        try:
            yield draft
        finally:
            with draft.writing() as session:
                session.run(f"DROP SCHEMA {name} CASCADE")


def claim(session: Session, part: str) -> bool:
    """Whether this transaction is the one to write `part`. It waits for a rival, and wins if that rolls back."""
    return bool(session.rows("INSERT INTO written VALUES (?) ON CONFLICT DO NOTHING RETURNING 1", (part,)))


def move_within_server(source: Session, target: Session, table: str) -> None:
    """Copy what `source` has committed in its table, without the rows leaving the server."""
    draft, columns = source.rows("SELECT current_schema()::text")[0][0], ",".join(schema.TABLES[table])
    target.run(f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {draft}.{table}")
    target.run(f"ANALYZE {table}")
