"""A review made ready to show, before any reader's reason is put on it."""

import datetime
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from reviewpick.index import excerpts, spans
from reviewpick.index.filters import EPOCH
from reviewpick.index.interests import Interests
from reviewpick.index.items import Decoded, Item, Shelf
from reviewpick.index.results import Highlight, Pick, Tip
from reviewpick.index.spans import Span, SpanTable
from reviewpick.index.view import View
from reviewpick.selection.item import Passages
from reviewpick.store import texts
from reviewpick.store.texts import Shown

_BYTES_A_CARD, _BYTES_A_HIGHLIGHT, _BYTES_A_TOPIC = 800, 220, 160


@dataclass(slots=True)
class Card:
    row: int
    pick: Pick  # with no reason yet, and a highlight only if it names no topic
    highlights: list[Highlight]  # one a span
    said: list[spans.Said]
    shifts: dict[int, int] | None  # in an excerpt: how far each sentence that is kept has moved


def shelf_cards(view: View, shelf: Shelf, places: list[int]) -> list[Card]:
    cards = shelf.cards
    if missing := [place for place in places if place not in cards]:
        for place, stored in zip(missing, _stored(view, shelf, missing), strict=True):
            card = _card(view, shelf, int(shelf.offer.rows[place]), stored, shelf.spans.spans(place), view.aspects)
            cards[place] = _charged(view, shelf, card)
    return [cards[place] for place in places]


def cards_of(view: View, item: Item, rows: list[int], interests: Interests, kept: list[list[int]] | None) -> list[Card]:
    """`kept` has the sentences of each row's excerpt. Whole reviews are the same for all readers, and are kept."""
    plain = kept is None and interests.relevance is None
    cards = item.cards if plain else {}
    if missing := [row for row in rows if row not in cards]:
        passages = view.passages(item)
        table = SpanTable.of(passages, item.reviews.rating, np.array(missing))
        for place, (row, stored) in enumerate(zip(missing, _stored(view, item, missing), strict=True)):
            found = table.spans(place)
            if interests.relevance is not None:
                found = spans.with_phrases(found, passages, row, stored.rating, interests.relevance, len(view.aspects))
            card = _card(view, item, row, stored, found, interests.names, kept[place] if kept else None)
            cards[row] = _charged(view, item, card) if plain else card
    return [cards[row] for row in rows]


def with_tips(card: Card, passages: Passages, tips: Sequence[Tip], aspects: tuple[str, ...]) -> Pick:
    """The pick with the tips that its shown text bears out. Their sentences are its highlights."""
    first, last = passages.offsets[card.row : card.row + 2].tolist()
    sentence_at = {start: first + offset for offset, start in enumerate(passages.start[first:last].tolist())}
    marked: dict[int, Highlight] = {}
    for start in {start for tip in tips for start, _ in tip.sentences}:
        span = spans.whole_sentence(passages, sentence_at[start], card.pick.rating)
        for shown in _moved([span._replace(topics=int(passages.aspects[span.sentence]))], card.shifts):
            (marked[start],) = spans.highlights_of([shown], aspects)
    borne = (Tip(text, tuple(marked[start][:2] for start, _ in places if start in marked)) for text, places in tips)
    highlights = spans.in_order(marked.values()) or card.pick.highlights
    return card.pick._replace(tips=tuple(tip for tip in borne if tip.sentences), highlights=highlights)


def shown_fields(stored: Shown) -> dict[str, Any]:
    """What anybody may see of a stored review."""
    fields = _pick(stored, stored.text, ())._asdict()
    return {name: fields[name] for name in Shown._fields}


def _stored(view: View, item: Decoded, places: list[int]) -> list[Shown]:
    return texts.shown_reviews(view.session, item.seqs[places].tolist())


def _card(
    view: View,
    item: Decoded,
    row: int,
    stored: Shown,
    found: list[Span],
    names: tuple[str, ...],
    kept: list[int] | None = None,
) -> Card:
    text, shifts = (
        (stored.text, None) if kept is None else excerpts.excerpt(stored.text, view.passages(item), row, kept)
    )
    found = _moved(found, shifts)
    highlights = () if found else _strongest_sentence(view.passages(item), row, stored.rating, shifts)
    return Card(row, _pick(stored, text, highlights), spans.highlights_of(found, names), spans.by_topic(found), shifts)


def _pick(stored: Shown, text: str, highlights: tuple[Highlight, ...]) -> Pick:
    review_id, title, whole, rating, author, day, votes, verified, incentivised, photos = stored
    date = None if day is None else datetime.date.fromordinal(EPOCH + day)
    flags = None if verified is None else bool(verified), None if incentivised is None else bool(incentivised)
    about = rating and round(rating, 2), author, date, votes, *flags, photos
    return Pick._make((review_id, title, text, text != whole, *about, "", (), highlights, ()))


def _charged(view: View, item: Decoded, card: Card) -> Card:
    parts = _BYTES_A_HIGHLIGHT * len(card.highlights) + _BYTES_A_TOPIC * len(card.said)
    view.cache.charge(item, _BYTES_A_CARD + sys.getsizeof(card.pick.text) + parts)
    return card


def _moved(found: list[Span], shifts: dict[int, int] | None) -> list[Span]:
    """The spans that an excerpt keeps, at their places in it."""
    if shifts is None:
        return found
    return [
        span._replace(start=span.start + shifts[span.sentence], end=span.end + shifts[span.sentence])
        for span in found
        if span.sentence in shifts
    ]


def _strongest_sentence(
    passages: Passages, row: int, rating: float | None, shifts: dict[int, int] | None
) -> tuple[Highlight, ...]:
    shown = range(*passages.offsets[row : row + 2].tolist()) if shifts is None else shifts
    strongest = sorted(shown, key=lambda sentence: -abs(passages.polarity[sentence]))[:1]
    found = _moved([spans.whole_sentence(passages, sentence, rating) for sentence in strongest], shifts)
    return tuple(spans.highlights_of(found, ()))
