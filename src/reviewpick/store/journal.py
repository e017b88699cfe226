"""What an index remembers of its updates: the latest write of each id, and the ids that were forgotten.

A build replays the writes that were made while it ran, and `forget` finds here a reader's reviews that are gone.
"""

import hashlib
from collections.abc import Iterable, Sequence

from reviewpick.store.database import Session, rows_with, run_with
from reviewpick.store.schema import TABLES
from reviewpick.store.texts import Table


def digest(table: Table, review_id: str) -> str:
    return hashlib.sha256(f"{table}:{review_id}".encode()).hexdigest()[:32]


def record(session: Session, table: Table, written: Iterable[tuple[str, int]], revision: int) -> None:
    """`written` has the id and the reader's key of each row that was added, edited or removed."""
    rows = {digest(table, review_id): (review_id, reader, revision) for review_id, reader in written}
    run_with(session, "DELETE FROM writes WHERE digest IN", list(rows))
    session.insert("writes", list(TABLES["writes"]), [(key, *row) for key, row in rows.items()])


def written_after(session: Session, revision: int) -> dict[str, str | None]:
    """Each digest with its id, which is None if it was forgotten."""
    return dict(session.rows("SELECT digest, review_id FROM writes WHERE revision > ?", (revision,)))


def digests_by(session: Session, readers: Sequence[int]) -> list[str]:
    return [found for (found,) in rows_with(session, "SELECT digest FROM writes WHERE reader IN", readers)]


def forget(session: Session, digests: Sequence[str], revision: int) -> None:
    """Keep nothing of these writes but the digest, and refuse it from now on."""
    erase = f"UPDATE writes SET review_id = NULL, reader = NULL, revision = {revision} WHERE digest IN"
    run_with(session, erase, digests)
    session.insert("forgotten", ("digest",), [(new,) for new in digests])


def forgotten(session: Session, digests: Sequence[str] | None = None) -> set[str]:
    """All the digests of forgotten rows, or those among `digests`."""
    select = "SELECT digest FROM forgotten"
    rows = session.rows(select) if digests is None else rows_with(session, f"{select} WHERE digest IN", digests)
    return {found for (found,) in rows}
