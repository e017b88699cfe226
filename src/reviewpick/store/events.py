"""Read and write what the widget reports. A row is one visitor's impression or click on one item on one day."""

from collections.abc import Iterable
from typing import NamedTuple

from reviewpick.store.database import Session


class EventRow(NamedTuple):
    visitor: str
    item_id: str
    kind: str
    day: int  # since 1970
    arm: str


def put_events(session: Session, rows: Iterable[EventRow]) -> None:
    for row in rows:
        session.run(f"INSERT INTO events ({','.join(row._fields)}) VALUES (?,?,?,?,?) ON CONFLICT DO NOTHING", row)


def visitors_by_arms(session: Session, item_id: str | None) -> list[tuple[str, str, int, int]]:
    """(first arm, last arm, visitors, visitors who clicked), where the two arms differ for those who were in both."""
    where, values = ("", []) if item_id is None else ("WHERE item_id = ?", [item_id])
    return session.rows(
        "SELECT first_arm, last_arm, COUNT(*), CAST(SUM(clicked) AS BIGINT) FROM ("
        " SELECT MIN(arm) AS first_arm, MAX(arm) AS last_arm, MAX(CASE kind WHEN 'click' THEN 1 ELSE 0 END) AS clicked"
        f" FROM events {where} GROUP BY visitor"
        ") AS visitors GROUP BY first_arm, last_arm",
        values,
    )
