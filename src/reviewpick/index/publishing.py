"""Put a finished draft in place, or copy an index, so that the place holds either all of the old or all of the new."""

from contextlib import closing

from reviewpick.errors import StoreError
from reviewpick.index.view import Cache, View
from reviewpick.store import places, records, schema, texts
from reviewpick.store.copying import Move, copy_index, stream_rows
from reviewpick.store.database import Database, Session
from reviewpick.store.places import Draft, Place


def forgotten_at(place: Place) -> set[str]:
    """What an index at `place` has forgotten, which a new build must not bring back.

    This is also where a place that holds something else is refused, before any work is done.
    """
    if places.is_new_file(place):
        return set()
    with closing(places.connect(place)) as database, database.reading() as session:
        return texts.forgotten(session) if schema.holds_index(session, database.name) else set()


def publish(draft: Draft, place: Place, left_out: set[str]) -> None:
    """`left_out` is what `forgotten_at` gave when the draft was begun."""
    if places.is_new_file(place):
        draft.move_to(place)
        return
    with closing(places.connect(place)) as target, target.writing() as live:
        replace_with(draft, live, target.name, left_out)


def replace_with(draft: Database, live: Session, name: str, left_out: set[str], move: Move = stream_rows) -> None:
    """Copy a draft over the live index, less whatever that has forgotten since the draft was begun."""
    if schema.holds_index(live, name) and (since := texts.forgotten(live) - left_out):
        with draft.writing() as drafted:  # committed first, as a move within a server sees nothing else
            _drop_forgotten(drafted, since)
    with draft.reading() as drafted:
        copy_index(drafted, live, name, (*schema.SOURCE_TABLES, *schema.LEARNED_TABLES), move)


def copy(source: Database, place: Place) -> None:
    """Copy a whole index to a place that holds none."""
    tables = (*schema.SOURCE_TABLES, *schema.LEARNED_TABLES, *schema.LASTING_TABLES)
    if places.is_new_file(place):
        with places.drafting(place) as draft:
            with source.reading() as original, draft.writing() as drafted:
                copy_index(original, drafted, draft.name, tables)
            draft.move_to(place)
        return
    with closing(places.connect(place)) as target, source.reading() as original, target.writing() as live:
        if schema.holds_index(live, target.name):
            raise StoreError(f"{target.name} already holds an index. Delete that first, or name another place.")
        copy_index(original, live, target.name, tables)


def _drop_forgotten(session: Session, digests: set[str]) -> None:
    from reviewpick.index.updating import Change, apply

    changes = {}
    for table in texts.BOTH:
        ids = [review_id for review_id in texts.all_ids(session, table) if texts.digest(table, review_id) in digests]
        changes[table] = Change(removed=texts.find(session, table, "review_id", ids))
    apply(View(session, Cache(session, records.state(session).model_stamp)), changes)
