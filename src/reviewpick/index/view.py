"""One transaction's view of an index, through a cache that version numbers keep true."""

from __future__ import annotations

import difflib
import threading
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from reviewpick.arrays import Array, Arrays, json_value, unpack
from reviewpick.errors import RequestError, UnknownItemError
from reviewpick.index.outline import Outline
from reviewpick.readers.history import Histories, row_type
from reviewpick.readers.importance import to_shares
from reviewpick.selection.item import Passages, Reviews, Topics
from reviewpick.store import records
from reviewpick.store.database import Session
from reviewpick.store.records import ItemRow

if TYPE_CHECKING:
    from reviewpick.analysis.vocabulary import Vocabulary
    from reviewpick.index.packing import Learned
    from reviewpick.index.phrases import PhraseReader

_CACHE_BYTES = 512 << 20
_OFFER_BYTES = 30_000


class Item:
    """One revision of an item's record. What is worked out from it can be kept in `memo`."""

    def __init__(self, revision: int, arrays: Arrays) -> None:
        self.revision = revision
        self.row = ItemRow(*json_value(arrays.pop("row")))
        self.typical = arrays.pop("typical")
        self.general = to_shares(self.typical)
        self.anonymous = arrays.pop("anonymous")
        self._review_ids = arrays.pop("review_ids")
        self.reviews = Reviews(**arrays)
        self.topics = Topics.of(self.reviews.importance, self.reviews.praises, self.reviews.faults)
        self.memo: dict[Any, Any] = {}
        self.bytes = 2 * sum(array.nbytes for array in arrays.values()) + 150 * self.row.reviews + _OFFER_BYTES

    @cached_property
    def review_ids(self) -> list[str]:
        ids: list[str] = json_value(self._review_ids)
        return ids

    @cached_property
    def row_of(self) -> dict[str, int]:
        return {review_id: row for row, review_id in enumerate(self.review_ids)}


class Cache:
    """What has been decoded under one model. The items that were loaded first are the first to go."""

    def __init__(self, session: Session, stamp: int) -> None:
        self.stamp = stamp
        self.outline = Outline.from_blob(records.model_part(session, "outline"))
        self.aspects = tuple(self.outline.keywords)
        self.items: dict[str, Item] = {}
        self.memo: dict[Any, Any] = {}
        self._bytes = 0
        self._lock = threading.Lock()

    def keep(self, item: Item) -> None:
        with self._lock:
            if old := self.items.pop(item.row.item_id, None):
                self._bytes -= old.bytes
            self.items[item.row.item_id] = item
            self._grow(item.bytes)

    def charge(self, item: Item, size: int) -> None:
        """Count something more that is kept in an item's memo."""
        with self._lock:
            if self.items.get(item.row.item_id) is item:
                item.bytes += size
                self._grow(size)

    def _grow(self, size: int) -> None:
        self._bytes += size
        while self._bytes > _CACHE_BYTES and len(self.items) > 1:
            self._bytes -= self.items.pop(next(iter(self.items))).bytes


class View:
    __slots__ = ("aspects", "cache", "memo", "outline", "session")

    def __init__(self, session: Session, cache: Cache) -> None:
        self.session, self.cache = session, cache
        self.outline, self.aspects = cache.outline, cache.aspects
        self.memo: dict[Any, Any] = {}  # for what holds only within this transaction

    def item(self, item_id: str, revision: int | None) -> Item:
        """`revision` is the item's, as read in this transaction, or None if there is no such item."""
        if revision is None:
            raise self._unknown_item(item_id)
        item = self.cache.items.get(item_id)
        if item is None or item.revision != revision:
            item = Item(revision, unpack(records.item_part(self.session, item_id, "reviews")))
            self.cache.keep(item)
        return item

    def known_items(self, item_ids: Sequence[str]) -> list[Item]:
        revisions = records.item_revisions(self.session, item_ids)
        return [self.item(item_id, revisions[item_id]) for item_id in item_ids if item_id in revisions]

    def passages(self, item: Item) -> Passages:
        return Passages(**self._item_arrays(item, "passages"))

    def tip_arrays(self, item: Item) -> Arrays:
        return self._item_arrays(item, "tips")

    def histories(self, readers: Array) -> Histories:
        keys = readers.tolist()
        found = records.histories(self.session, sorted(set(keys)))
        return Histories.from_blobs([found.get(key, b"") for key in keys], len(self.aspects))

    def anonymous_histories(self, item: Item) -> Histories:
        """A history of one row for each of the item's anonymous reviews."""
        rows = item.anonymous.view(row_type(len(self.aspects)))
        return Histories(rows, np.arange(len(rows) + 1))

    def vocabulary(self) -> Vocabulary:
        """The model's words, without the cost of importing what analyses text."""
        if "vocabulary" not in self.cache.memo:
            from reviewpick.analysis.vocabulary import Vocabulary

            self.cache.memo["vocabulary"] = Vocabulary.from_arrays(self.model_arrays("analysis"))
        vocabulary: Vocabulary = self.cache.memo["vocabulary"]
        return vocabulary

    def phrase_reader(self) -> PhraseReader:
        if "phrase reader" not in self.cache.memo:
            from reviewpick.index.phrases import PhraseReader

            self.cache.memo["phrase reader"] = PhraseReader(self.vocabulary(), self.aspects)
        reader: PhraseReader = self.cache.memo["phrase reader"]
        return reader

    def learned(self) -> Learned:
        if "learned" not in self.cache.memo:
            from reviewpick.index.packing import Learned

            blobs = {part: records.model_part(self.session, part) for part in ("analysis", "matcher", "items")}
            self.cache.memo["learned"] = Learned.from_blobs(blobs)
        learned: Learned = self.cache.memo["learned"]
        return learned

    def model_arrays(self, part: str) -> Arrays:
        return unpack(records.model_part(self.session, part))

    def _item_arrays(self, item: Item, part: str) -> Arrays:
        if part not in item.memo:
            blob = records.item_part(self.session, item.row.item_id, part)
            item.memo[part] = unpack(blob)
            self.cache.charge(item, len(blob))
        arrays: Arrays = item.memo[part]
        return arrays

    def _unknown_item(self, item_id: str) -> UnknownItemError:
        near = records.find_items(self.session, item_id[:200].split()[:10], 3)
        if not near:
            rows = records.find_items(self.session, [], 5000)
            names = {name.casefold(): row for row in rows for name in (row.item_id, row.name) if name}
            near = [names[name] for name in difflib.get_close_matches(item_id[:200].casefold(), names, 3)]
        guesses = ", ".join(repr(row.item_id) + (f" ({row.name})" if row.name else "") for row in dict.fromkeys(near))
        fix = f"Did you mean {guesses}?" if guesses else "List the items with `reviewpick items` or index.items()."
        return UnknownItemError(f"There is no item {item_id!r}. {fix}")


def only_item(session: Session) -> str:
    rows = records.find_items(session, [], 4)
    if len(rows) != 1:
        examples = ", ".join(repr(row.item_id) for row in rows[:3])
        raise RequestError(
            f"Name the item (--item, or item= in Python), such as {examples}." if rows else "The index has no reviews."
        )
    return rows[0].item_id
