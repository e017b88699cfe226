"""An item's record, decoded: whole, or just the shelf of candidates that the usual request picks from."""

from __future__ import annotations

from functools import cached_property
from typing import Any, NamedTuple

from reviewpick.arrays import Array, Arrays, json_array, json_value
from reviewpick.index.spans import SpanTable
from reviewpick.readers.importance import to_shares
from reviewpick.selection import personal
from reviewpick.selection.item import Passages, Reviews, Topics
from reviewpick.selection.shortlist import shortlist, shortlist_size
from reviewpick.store.records import ItemRow

_BYTES_OF_OBJECTS = 6_000
_BYTES_AN_ID = 70  # in `review_ids`, and again in `row_of`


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

    def __init__(self, revision: int, arrays: Arrays, row: ItemRow, tally: Tally, seqs: Array) -> None:
        """`seqs` are of the reviews that it holds."""
        self.revision, self.row, self.tally, self.seqs = revision, row, tally, seqs
        self.typical, self._review_ids = arrays["typical"], arrays["review_ids"]
        self.general = to_shares(self.typical)  # the weights with no reader in them
        self.mean_rating = row.stars and round(row.stars, 2)
        self.cards: dict[int, Any] = {}  # by place among `seqs`
        self.memo: dict[Any, Any] = {}
        self.bytes = _BYTES_OF_OBJECTS + _BYTES_AN_ID * len(seqs) + sum(array.nbytes for array in arrays.values())

    @cached_property
    def review_ids(self) -> list[str]:
        ids: list[str] = json_value(self._review_ids)
        return ids


class Item(Decoded):
    """All of an item's reviews."""

    def __init__(self, revision: int, arrays: Arrays) -> None:
        self.reviews = Reviews._make(arrays[name] for name in Reviews._fields)
        self.topics = Topics.of(self.reviews.importance, self.reviews.praises, self.reviews.faults)
        super().__init__(revision, arrays, ItemRow(*json_value(arrays["row"])), Tally.of(self.topics), arrays["seq"])
        self.anonymous = arrays["anonymous"]
        self.bytes += _BYTES_AN_ID * len(self.seqs)

    @cached_property
    def row_of(self) -> dict[str, int]:
        return {review_id: row for row, review_id in enumerate(self.review_ids)}


class Shelf(Decoded):
    """The candidates for a request that says nothing but who is reading. Their number is bounded."""

    def __init__(self, revision: int, arrays: Arrays) -> None:
        row, tally, critical_share = json_value(arrays["about"])
        super().__init__(revision, arrays, ItemRow(*row), Tally(*tally), arrays["seqs"])
        fields = arrays | {"critical_share": critical_share}
        self.offer = personal.Offer._make(map(fields.get, personal.Offer._fields))
        self.spans = SpanTable._make(map(fields.get, SpanTable._fields))

    def serves(self, k: int) -> bool:
        """Whether it has all the candidates that k picks are to be chosen from."""
        return len(self.seqs) >= min(shortlist_size(k), self.row.reviews)


def shelf_arrays(item: Item, passages: Passages, k: int = 1) -> Arrays:
    """What a `Shelf` that serves k picks is made from."""
    reviews = item.reviews
    rows = shortlist(reviews, item.topics, reviews.promise, None, k)
    offer = personal.make_offer(reviews, item.topics, rows, reviews.stars, personal.PREDICTED)._asdict()
    return {
        "about": json_array([item.row, item.tally, offer.pop("critical_share")]),
        "typical": item.typical,
        "review_ids": json_array([item.review_ids[row] for row in rows.tolist()]),
        "seqs": reviews.seq[rows],
        **offer,
        **SpanTable.of(passages, reviews.rating, rows)._asdict(),
    }
