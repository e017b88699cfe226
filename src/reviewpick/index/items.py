"""An item's record, decoded: whole, or just the shelf of candidates that the usual request picks from."""

from __future__ import annotations

from functools import cached_property
from typing import Any, NamedTuple

from reviewpick.arrays import Array, Arrays, json_array, json_value
from reviewpick.index.spans import SpanTable
from reviewpick.selection import personal
from reviewpick.selection.item import Passages, Reviews, Topics
from reviewpick.selection.shortlist import shortlist
from reviewpick.store.records import ItemRow

_BYTES_OF_OBJECTS = 6_000
_BYTES_AN_ID = 150


class Tally(NamedTuple):
    """By topic: how many reviews mention, praise and fault it, and whether that is more than a rare complaint."""

    mentions: list[int]
    praise: list[int]
    fault: list[int]
    real_fault: list[bool]

    @classmethod
    def of(cls, topics: Topics) -> Tally:
        return cls._make([*topics.tally.T.tolist(), topics.real_fault.tolist()])


class Decoded:
    """One revision of an item, as every request knows it. What is worked out from it can be kept in `memo`."""

    seqs: Array  # of the reviews that it holds

    def __init__(self, revision: int, arrays: Arrays, row: ItemRow, tally: Tally) -> None:
        self.revision, self.row, self.tally = revision, row, tally
        self.typical, self._review_ids = arrays["typical"], arrays["review_ids"]
        self.general = self.typical / self.typical.sum()  # the weights with no reader in them
        self.mean_rating = row.stars and round(row.stars, 2)
        self.memo: dict[Any, Any] = {}
        self.bytes = _BYTES_OF_OBJECTS + sum(array.nbytes for array in arrays.values())

    @cached_property
    def review_ids(self) -> list[str]:
        ids: list[str] = json_value(self._review_ids)
        return ids


class Item(Decoded):
    """All of an item's reviews."""

    def __init__(self, revision: int, arrays: Arrays) -> None:
        self.reviews = Reviews._make(arrays[name] for name in Reviews._fields)
        self.topics = Topics.of(self.reviews.importance, self.reviews.praises, self.reviews.faults)
        super().__init__(revision, arrays, ItemRow(*json_value(arrays["row"])), Tally.of(self.topics))
        self.seqs, self.anonymous = self.reviews.seq, arrays["anonymous"]
        self.bytes += _BYTES_AN_ID * len(self.seqs)

    @cached_property
    def row_of(self) -> dict[str, int]:
        return {review_id: row for row, review_id in enumerate(self.review_ids)}


class Shelf(Decoded):
    """The candidates for a request that says nothing but who is reading. Its size does not grow with the item's."""

    def __init__(self, revision: int, arrays: Arrays) -> None:
        row, tally, critical_share = json_value(arrays["about"])
        super().__init__(revision, arrays, ItemRow(*row), Tally(*tally))
        self.offer = personal.Offer._make([*(arrays[name] for name in personal.Offer._fields[:-1]), critical_share])
        self.seqs, self.spans = arrays["seqs"], SpanTable._make(arrays[name] for name in SpanTable._fields)


def shelf_arrays(item: Item, passages: Passages, size: int) -> Arrays:
    """What a `Shelf` of up to `size` candidates is made from."""
    reviews = item.reviews
    rows = shortlist(reviews, item.topics, reviews.promise, None, size)
    offer = personal.make_offer(reviews, item.topics, rows, reviews.stars, personal.PREDICTED)._asdict()
    return {
        "about": json_array([item.row, item.tally, offer.pop("critical_share")]),
        "typical": item.typical,
        "review_ids": json_array([item.review_ids[row] for row in rows.tolist()]),
        "seqs": reviews.seq[rows],
        **offer,
        **SpanTable.of(passages, reviews.rating, rows)._asdict(),
    }
