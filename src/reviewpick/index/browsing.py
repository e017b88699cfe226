"""Plain looks into an index, with no picking: whether it has an item, all of an item's reviews, and its readers."""

from pathlib import Path
from typing import Any

import numpy as np

from reviewpick.index.cards import shown_fields
from reviewpick.index.index import Index
from reviewpick.index.request import Id, id_of
from reviewpick.readers.history import reader_key
from reviewpick.sources.identity import HASHED, reader_id
from reviewpick.store import browsing, records, texts


def file_of(index: Index) -> Path | None:
    """None for an index in memory or on a server."""
    return index._database.path


def has_item(index: Index, item: Id) -> bool:
    with index._database.reading() as session:
        return bool(records.item_revisions(session, [id_of(item)]))


def newest_reviews(index: Index, item: Id, offset: int, limit: int) -> list[dict[str, Any]]:
    """A page of an item's reviews, the newest first and the undated last, with no author's id."""
    with index._database.reading() as session:
        reviews = index._begin(session, item, reader_key(None))[1].reviews
        page = np.lexsort((reviews.seq, reviews.day))[::-1][offset : offset + limit]
        rows = texts.shown_reviews(session, reviews.seq[page].tolist())
    return list(map(shown_fields, rows))


def find_readers(index: Index, search: str, limit: int) -> list[browsing.ReaderRow]:
    """Readers whose id begins with `search`, or whose e-mail address it is. An address's hash is never shown."""
    stored = reader_id(typed := id_of(search).strip())
    with index._database.reading() as session:
        rows = browsing.find_readers(session, stored, limit, HASHED)
    return [row._replace(user_id=typed) if row.user_id == stored else row for row in rows]
