"""What a process has decoded under one model, within a bound on memory."""

import threading
from collections import OrderedDict
from functools import lru_cache, partial
from typing import Any

from reviewpick.index.items import Decoded
from reviewpick.index.outline import Outline
from reviewpick.readers.personal import taste_matrix
from reviewpick.store import records
from reviewpick.store.database import Session

_CACHE_BYTES = 512 << 20


class Cache:
    """The items that were loaded first are the first to go."""

    def __init__(self, session: Session, stamp: int) -> None:
        self.stamp = stamp
        self.outline = Outline.from_blob(records.model_part(session, "outline"))
        self.aspects = tuple(self.outline.keywords)
        self.items: OrderedDict[tuple[type[Decoded], str], Any] = OrderedDict()  # by kind and item id
        self.memo: dict[Any, Any] = {}
        self.taste_matrix = lru_cache(256)(partial(taste_matrix, readers=self.outline.tastes))
        self._bytes = 0
        self._lock = threading.Lock()

    def keep(self, item: Decoded) -> None:
        with self._lock:
            if old := self.items.pop(_key(item), None):
                self._bytes -= old.bytes
            self.items[_key(item)] = item
            self._grow(item.bytes)

    def charge(self, item: Decoded, size: int) -> None:
        """Count something more that is kept in an item's memo."""
        with self._lock:
            if self.items.get(_key(item)) is item:
                item.bytes += size
                self._grow(size)

    def _grow(self, size: int) -> None:
        self._bytes += size
        while self._bytes > _CACHE_BYTES and len(self.items) > 1:
            self._bytes -= self.items.popitem(last=False)[1].bytes


def _key(item: Decoded) -> tuple[type[Decoded], str]:
    return type(item), item.row.item_id
