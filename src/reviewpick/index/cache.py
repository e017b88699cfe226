"""What a process has decoded under one model, within a bound on memory."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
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
        self.items: OrderedDict[Hashable, Any] = OrderedDict()
        self.memo: dict[Any, Any] = {}
        self.taste_matrix = lru_cache(256)(partial(taste_matrix, readers=self.outline.tastes))
        self._charged: dict[Decoded, int] = {}
        self._bytes = 0
        self._lock = threading.Lock()

    def keep(self, key: Hashable, item: Decoded) -> None:
        with self._lock:
            if old := self.items.pop(key, None):
                self._bytes -= self._charged.pop(old)
            self.items[key], self._charged[item] = item, 0
            self._grow(item, item.bytes)

    def charge(self, item: Decoded, size: int) -> None:
        """Count something more that is kept in an item's memo."""
        with self._lock:
            if item in self._charged:
                self._grow(item, size)

    def _grow(self, item: Decoded, size: int) -> None:
        self._charged[item] += size
        self._bytes += size
        while self._bytes > _CACHE_BYTES and len(self.items) > 1:
            self._bytes -= self._charged.pop(self.items.popitem(last=False)[1])
