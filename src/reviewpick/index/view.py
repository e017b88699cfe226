"""One transaction's view of an index, through a cache that version numbers keep true."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from reviewpick.arrays import Array, Arrays, unpack
from reviewpick.errors import RequestError, UnknownItemError
from reviewpick.index.cache import Cache
from reviewpick.index.items import Decoded, Item, Shelf, shelf_arrays
from reviewpick.readers.history import Histories, row_type
from reviewpick.selection.item import Passages
from reviewpick.store import records
from reviewpick.store.database import Session

if TYPE_CHECKING:
    from reviewpick.analysis.vocabulary import Vocabulary
    from reviewpick.index.packing import Learned
    from reviewpick.index.phrases import PhraseReader

_Kind = TypeVar("_Kind", Item, Shelf)


class View:
    __slots__ = ("aspects", "cache", "memo", "outline", "session")

    def __init__(self, session: Session, cache: Cache) -> None:
        self.session, self.cache = session, cache
        self.outline, self.aspects = cache.outline, cache.aspects
        self.memo: dict[Any, Any] = {}  # for what holds only within this transaction

    def item(self, item_id: str, revision: int | None) -> Item:
        """`revision` is the item's, as read in this transaction, or None if there is no such item."""
        return self._decoded(Item, item_id, revision, self._review_arrays)

    def shelf(self, item_id: str, revision: int | None) -> Shelf:
        return self._decoded(Shelf, item_id, revision, self._shelf_arrays)

    def revisions(self, item_ids: Sequence[str]) -> list[tuple[str, int]]:
        """Those of the items that exist, each with its revision."""
        revisions = records.item_revisions(self.session, item_ids)
        return [(item_id, revisions[item_id]) for item_id in item_ids if item_id in revisions]

    def known_items(self, item_ids: Sequence[str]) -> list[Item]:
        return [self.item(*known) for known in self.revisions(item_ids)]

    def passages(self, item: Decoded) -> Passages:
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

    def _decoded(
        self, kind: type[_Kind], item_id: str, revision: int | None, arrays_of: Callable[[str], Arrays]
    ) -> _Kind:
        if revision is None:
            raise self._unknown_item(item_id)
        item: _Kind | None = self.cache.items.get((kind, item_id))
        if item is None or item.revision != revision:
            item = kind(revision, arrays_of(item_id))
            self.cache.keep(item)
        return item

    def _review_arrays(self, item_id: str) -> Arrays:
        return self._part(item_id, "reviews")

    def _shelf_arrays(self, item_id: str) -> Arrays:
        """Where the item's record has none, as those of version 0.1.0 do not, they are made from its other parts."""
        if stored := self._part(item_id, "shelf"):
            return stored
        return shelf_arrays(Item(0, self._review_arrays(item_id)), Passages(**self._part(item_id, "passages")))

    def _part(self, item_id: str, part: str) -> Arrays:
        blob = records.item_part(self.session, item_id, part)
        return unpack(blob) if blob else {}

    def _item_arrays(self, item: Decoded, part: str) -> Arrays:
        if part not in item.memo:
            item.memo[part] = loaded = self._part(item.row.item_id, part)
            self.cache.charge(item, sum(array.nbytes for array in loaded.values()))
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
