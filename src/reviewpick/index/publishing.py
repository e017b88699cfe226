"""Put a finished draft in place, or copy an index, so that the place holds either all of the old or all of the new."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain
from typing import NamedTuple

from reviewpick.errors import StoreError
from reviewpick.index.cache import Cache
from reviewpick.index.view import View
from reviewpick.store import drafts, journal, places, records, schema, texts
from reviewpick.store.copying import Move, copy_index, stream_rows
from reviewpick.store.database import Database, Session
from reviewpick.store.places import Place
from reviewpick.store.sqlite import Sqlite


class Start(NamedTuple):
    """How the index at a place stood when a build began."""

    revision: int
    forgotten: set[str]  # digests, which the build must not bring back


def start_at(place: Place) -> Start:
    """This is also where a place that holds something else is refused, before any work is done."""
    if not places.new_file_at(place):
        with closing(places.connect(place)) as database, database.reading() as session:
            if schema.holds_index(session, database.name):
                return Start(records.state(session).revision, journal.forgotten(session))
    return Start(0, set())


def publish(draft: Database, place: Place, since: int, move: Move = stream_rows) -> None:
    """Replace the index at `place`, keeping what was written to it after the revision `since`."""
    if isinstance(draft, drafts.Draft) and (path := places.new_file_at(place)):
        draft.move_to(path)
        return
    with _receiving(place) as (live, name):
        if schema.holds_index(live, name):
            catch_up(draft, live, since, same_numbering=False)
        with draft.reading() as drafted:
            copy_index(drafted, live, name, (*schema.SOURCE_TABLES, *schema.LEARNED_TABLES), move)


def catch_up(draft: Database, live: Session, since: int, *, same_numbering: bool) -> None:
    """Repeat in the draft what was written to `live` after the revision `since`, and carry its revision on.

    `same_numbering` is for a draft whose rows came from `live`, with their seqs.
    """
    from reviewpick.index.planning import Change
    from reviewpick.index.updating import apply

    written, changes = journal.written_after(live, since), {}
    with draft.writing() as drafted:
        for table in texts.BOTH:
            tried: Iterable[str] = filter(None, written.values())
            if None in written.values():  # a forgotten id is known only by its digest
                tried = chain(tried, texts.all_ids(drafted, table))
            ids = sorted({review_id for review_id in tried if journal.digest(table, review_id) in written})
            then = {row.review_id: row for row in texts.find(drafted, table, "review_id", ids)}
            change = changes[table] = Change()
            for row in sorted(texts.find(live, table, "review_id", ids)):
                if before := then.pop(row.review_id, None):
                    change.edited.append((before, row if same_numbering else row._replace(seq=before.seq)))
                else:
                    change.new.append(row if same_numbering else row._replace(seq=0))
            change.removed = list(then.values())
        own, theirs = records.state(drafted), records.state(live)
        records.put_state(
            drafted, own._replace(revision=theirs.revision + 1, last_seq=max(own.last_seq, theirs.last_seq))
        )
        apply(View(drafted, Cache(drafted, own.model_stamp)), changes)


def copy(source: Database, place: Place) -> None:
    """Copy a whole index to a place that holds none."""
    tables = (*schema.SOURCE_TABLES, *schema.LEARNED_TABLES, *schema.LASTING_TABLES)
    if path := places.new_file_at(place):
        with drafts.drafting(place) as draft:
            with source.reading() as original, draft.writing() as drafted:
                copy_index(original, drafted, draft.name, tables)
            draft.move_to(path)
        return
    with _receiving(place) as (live, name), source.reading() as original:
        if schema.holds_index(live, name):
            raise StoreError(f"{name} already holds an index. Delete that first, or name another place.")
        copy_index(original, live, name, tables)


@contextmanager
def _receiving(place: Place) -> Iterator[tuple[Session, str]]:
    """A transaction that writes to a file or server that exists, and that place's name."""
    with closing(places.connect(place)) as target:
        with target.reading() as session:
            empty = not schema.holds_index(session, target.name)
        if empty and isinstance(target, Sqlite):
            target.share()
        with target.writing() as live:
            yield live, target.name
