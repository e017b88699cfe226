"""Read an index once, and gather all that a report says."""

import datetime
from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array
from reviewpick.errors import RequestError
from reviewpick.index.digest import snapshot
from reviewpick.index.events import Comparison, compare_groups
from reviewpick.index.index import Index
from reviewpick.index.items import Item
from reviewpick.index.request import Id, id_of
from reviewpick.index.view import View
from reviewpick.report.contrasts import aspect_verdicts, star_verdicts
from reviewpick.report.counts import Counts
from reviewpick.report.periods import DAYS, Timeline, date_of, recent_from, timeline
from reviewpick.report.quotes import Voice, Voices
from reviewpick.report.remarks import Remarks, remarks_of
from reviewpick.store import records
from reviewpick.store.records import ItemRow

_REVIEWS_FOR_QUOTES = 30_000


class Contrast(NamedTuple):
    """Two groups of reviews, or a row of such pairs, and where the first does clearly better (1) or worse (-1)."""

    own: Counts
    other: Counts
    aspects: Array
    stars: Array

    @classmethod
    def of(cls, own: Counts, other: Counts) -> "Contrast":
        return cls(own, other, aspect_verdicts(own, other), star_verdicts(own, other))


class Survey(NamedTuple):
    aspects: tuple[str, ...]
    items: list[ItemRow]  # those reported on, the most reviewed first
    is_shop: bool
    counts: Counts
    standing: Contrast  # a row an item: against the shop's other items
    drift: Contrast  # a row an item: its recent reviews against its earlier ones
    change: Contrast  # the same, for all that is reported on
    dates: tuple[datetime.date, datetime.date, datetime.date] | None  # the first, the first recent one, and the last
    timeline: Timeline | None
    voices: dict[int, tuple[Voice, Voice]]  # complaints and praise, by aspect, the most discussed first
    clicks: Comparison | None


def survey_of(index: Index, item: Id | None) -> Survey:
    clicks = compare_groups(index, item)
    with snapshot(index) as view:
        everything, revisions = records.find_items(view.session, [], None), records.item_revisions(view.session)
        if not everything:
            raise RequestError("The index has no reviews to report on. Add some with: reviewpick add")
        items = everything if item is None else [view.item(id_of(item), revisions.get(id_of(item))).row]
        tally = _Tally(view, items)
        for row in everything:
            tally.add(view.item(row.item_id, revisions[row.item_id]))
        counts = tally.by_item.total()
        voices = Voices(view, Remarks.joined(tally.remarks), items)
        order = np.lexsort((-counts.mentions, -(counts.praise + counts.complaints))).tolist()
        said = {aspect: (voices.on(aspect, -1), voices.on(aspect, 1)) for aspect in order if counts.mentions[aspect]}

    days = np.flatnonzero(tally.by_day.reviews)
    turn = recent_from(days, tally.by_day.reviews[days]) if len(days) else 0
    still_reviewed = (tally.last_day >= turn)[:, None]
    return Survey(
        aspects=view.aspects,
        items=items,
        is_shop=len(items) > 1,
        counts=counts,
        standing=Contrast.of(tally.by_item, tally.shop.total() - tally.by_item),
        drift=Contrast.of(Counts(tally.recent.sums * still_reviewed), tally.earlier),
        change=Contrast.of(tally.by_day[turn:].total(), tally.by_day[:turn].total()),
        dates=(date_of(days[0]), date_of(turn), date_of(days[-1])) if len(days) else None,
        timeline=timeline(tally.by_day, tally.rest_by_day),
        voices=said,
        clicks=clicks,
    )


class _Tally:
    """Running sums, so that memory does not grow with the number of reviews."""

    def __init__(self, view: View, items: list[ItemRow]) -> None:
        self._view, self._numbers = view, {row.item_id: number for number, row in enumerate(items)}
        self._share_quoted = _REVIEWS_FOR_QUOTES / sum(row.reviews for row in items)
        self._draws = np.random.default_rng(0)
        width = len(view.aspects)
        self.by_item, self.recent, self.earlier = (Counts.zeros(len(items), width) for _ in range(3))
        self.by_day, self.rest_by_day = Counts.zeros(DAYS, width), Counts.zeros(DAYS, width)
        self.shop, self.last_day = Counts.zeros(1, width), np.full(len(items), -1)
        self.remarks: list[Remarks] = []

    def add(self, item: Item) -> None:
        each, day, number = Counts.of_each(item.reviews), item.reviews.day, self._numbers.get(item.row.item_id)
        dated = (day >= 0) & (day < DAYS)
        self.shop.sums[0] += each.total().sums
        np.add.at((self.rest_by_day if number is None else self.by_day).sums, day[dated], each.sums[dated])
        if number is None:
            return
        self.by_item.sums[number] = each.total().sums
        if dated.any():
            recent = day >= recent_from(*np.unique(day[dated], return_counts=True))
            self.recent.sums[number] = each[dated & recent].total().sums
            self.earlier.sums[number] = each[dated & ~recent].total().sums
            self.last_day[number] = day[dated].max()
        sampled = self._draws.random(len(day)) < self._share_quoted
        if sampled.any():
            self.remarks.append(remarks_of(number, item.reviews, self._view.passages(item), sampled))
