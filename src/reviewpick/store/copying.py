"""Move tables from one index to another."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from reviewpick.store import schema
from reviewpick.store.database import Session

Move: TypeAlias = Callable[[Session, Session, str], None]  # source, target, table


def stream_rows(source: Session, target: Session, table: str) -> None:
    columns = list(schema.TABLES[table])
    target.insert(table, columns, source.stream(f"SELECT {','.join(columns)} FROM {table}"))


def copy_index(
    source: Session, target: Session, target_name: str, tables: Sequence[str], move: Move = stream_rows
) -> None:
    """Replace the target's state and these tables with the source's, creating the index if there is none."""
    fresh = not schema.holds_index(target, target_name)
    if fresh:
        schema.create_tables(target)
    for table in ("reviewpick", *tables):
        target.run(f"DELETE FROM {table}")
        move(source, target, table)
    if fresh:
        schema.create_lookups(target)
