"""Record the widget's impressions and clicks, and count the visitors of its two groups."""

import hashlib
import time
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias, get_args

from reviewpick.index.index import Index
from reviewpick.index.request import Id, id_of, unknown
from reviewpick.store import records
from reviewpick.store.events import EventRow, put_events, visitors_by_arms

Kind: TypeAlias = Literal["impression", "click"]
Arm: TypeAlias = Literal["personal", "qtrs"]


class Event(NamedTuple):
    visitor: str
    item_id: str
    kind: Kind
    arm: Arm


class Group(NamedTuple):
    """The visitors of one arm, and how many of them clicked at least once."""

    visitors: int
    clicked: int


class Comparison(NamedTuple):
    personal: Group
    held_out: Group
    in_both: int  # visitors left out, as they were shown both arms


def record_events(index: Index, events: Iterable[Event]) -> int:
    """Store the events that are of items in the index, and count those. A repeat on the same day adds nothing."""
    day, rows = int(time.time() // 86_400), []
    for visitor, item_id, kind, arm in events:
        for name, value, known in (("kind", kind, get_args(Kind)), ("arm", arm, get_args(Arm))):
            if value not in known:
                raise unknown(name, value, known)
        # Hashed, so that the index holds nothing that the sender chose to put in the id.
        rows.append(EventRow(hashlib.sha256(id_of(visitor).encode()).hexdigest()[:24], id_of(item_id), kind, day, arm))
    with index._database.writing() as session:
        items = records.item_revisions(session, sorted({row.item_id for row in rows}))
        rows = [row for row in rows if row.item_id in items]
        put_events(session, rows)
    return len(rows)


def compare_groups(index: Index, item: Id | None = None) -> Comparison | None:
    """The groups of one item or of all. None if there are no events.

    The unit is the visitor, as it is visitors who are put in groups, and one visitor's clicks are not independent.
    """
    with index._database.reading() as session:
        rows = visitors_by_arms(session, None if item is None else id_of(item))
    if not rows:
        return None
    groups = {first: Group(visitors, clicked) for first, last, visitors, clicked in rows if first == last}
    personal, held_out = (groups.get(arm, Group(0, 0)) for arm in get_args(Arm))
    in_both = sum(visitors for first, last, visitors, _ in rows if first != last)
    return Comparison(personal, held_out, in_both)
