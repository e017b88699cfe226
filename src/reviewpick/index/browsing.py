"""Plain looks into an index, with no picking: whether it has an item, all of an item's reviews, and its readers."""

import datetime
from pathlib import Path
from typing import Any

import numpy as np

from reviewpick.index.filters import EPOCH
from reviewpick.index.index import Index
from reviewpick.index.request import Id, id_of
from reviewpick.readers.history import reader_key
from reviewpick.sources.identity import reader_id
from reviewpick.store import browsing, records, texts

_SHOWN = (
    "review_id",
    "title",
    "text",
    "rating",
    "author",
    "date",
    "helpful_votes",
    "verified",
    "incentivised",
    "photos",
)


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
    return [_plain(dict(zip(_SHOWN, row, strict=False))) for row in rows]


def find_readers(index: Index, search: str, limit: int) -> list[browsing.ReaderRow]:
    """Readers whose id begins with `search`, or whose e-mail address it is."""
    with index._database.reading() as session:
        return browsing.find_readers(session, reader_id(id_of(search)), limit)


def _plain(review: dict[str, Any]) -> dict[str, Any]:
    flags = {name: bool(review[name]) for name in ("verified", "incentivised") if review[name] is not None}
    day = None if review["date"] is None else datetime.date.fromordinal(review["date"] + EPOCH)
    return review | flags | {"date": day, "rating": review["rating"] and round(review["rating"], 2)}
