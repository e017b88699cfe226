"""Move tables from one index to another."""

from collections.abc import Sequence

from reviewpick.store import schema
from reviewpick.store.database import Session


def copy_index(source: Session, target: Session, target_name: str, tables: Sequence[str]) -> None:
    """Replace the target's state and these tables with the source's, creating the index if there is none."""
    fresh = not schema.holds_index(target, target_name)
    if fresh:
        schema.create_tables(target)
    for table in ("reviewpick", *tables):
        columns = list(schema.TABLES[table])
        target.run(f"DELETE FROM {table}")
        target.insert(table, columns, source.stream(f"SELECT {','.join(columns)} FROM {table}"))
    if fresh:
        schema.create_lookups(target)
