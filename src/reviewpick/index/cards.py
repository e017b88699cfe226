"""A review made ready to show, before any reader's reason is put on it."""

import datetime
from collections.abc import Sequence
from typing import Any, NamedTuple

from reviewpick.arrays import Array
from reviewpick.index import excerpts, spans
from reviewpick.index.filters import EPOCH
from reviewpick.index.interests import Interests
from reviewpick.index.results import Highlight, Pick, Tip
from reviewpick.index.view import Item, View
from reviewpick.selection.item import Passages
from reviewpick.store import texts
from reviewpick.store.database import Row

_BYTES_A_CHARACTER = 12  # of a card's text, with its highlights and its picks


class Card(NamedTuple):
    row: int
    pick: Pick  # with no reason yet, and a highlight only if it names no topic
    said: list[spans.Said]
    shifts: dict[int, int] | None  # in an excerpt: how far each sentence that is kept has moved
    explained: dict[object, Pick]  # the pick as it has been explained to earlier readers


def cards_of(view: View, item: Item, rows: list[int], interests: Interests, kept: list[list[int]] | None) -> list[Card]:
    """`kept` has the sentences of each row's excerpt. Whole reviews are the same for all readers, and are kept."""
    plain = kept is None and interests.relevance is None
    cards = item.memo if plain else {}
    if missing := [row for row in rows if row not in cards]:
        passages = view.passages(item)
        for row, stored in zip(
            missing, texts.shown_reviews(view.session, item.reviews.seq[missing].tolist()), strict=True
        ):
            cards[row] = card = _card(stored, item, passages, row, interests, kept[rows.index(row)] if kept else None)
            view.cache.charge(item, plain * _BYTES_A_CHARACTER * (200 + len(card.pick.text)))
    return [cards[row] for row in rows]


def with_tips(card: Card, item: Item, passages: Passages, tips: Sequence[Tip], aspects: tuple[str, ...]) -> Pick:
    """The pick with the tips that its shown text bears out. Their sentences are its highlights."""
    first, last = passages.offsets[card.row : card.row + 2].tolist()
    sentence_at = {start: first + offset for offset, start in enumerate(passages.start[first:last].tolist())}
    marked: dict[int, Highlight] = {}
    for start in {start for tip in tips for start, _ in tip.sentences}:
        span = spans.whole_sentence(passages, sentence_at[start], item.reviews.rating[card.row])
        for shown in _moved([span._replace(topics=int(passages.aspects[span.sentence]))], card.shifts):
            marked[start] = spans.highlight_of(shown, aspects)
    borne = (Tip(text, tuple(marked[start][:2] for start, _ in places if start in marked)) for text, places in tips)
    highlights = spans.in_order(marked.values()) or card.pick.highlights
    return card.pick._replace(tips=tuple(tip for tip in borne if tip.sentences), highlights=highlights)


def shown_fields(stored: Row) -> dict[str, Any]:
    """What anybody may see of a stored review."""
    review_id, title, text, rating, author, day, votes, verified, incentivised, photos, _ = stored
    return {
        "review_id": review_id,
        "title": title,
        "text": text,
        "rating": rating and round(rating, 2),
        "author": author,
        "date": None if day is None else datetime.date.fromordinal(day + EPOCH),
        "helpful_votes": votes,
        "verified": None if verified is None else bool(verified),
        "incentivised": None if incentivised is None else bool(incentivised),
        "photos": photos,
    }


def _card(stored: Row, item: Item, passages: Passages, row: int, interests: Interests, kept: list[int] | None) -> Card:
    fields = shown_fields(stored)
    whole = fields.pop("text")
    text, shifts = (whole, None) if kept is None else excerpts.excerpt(whole, passages, row, kept)
    found = spans.spans_of(passages, row, item.reviews.rating[row], interests.relevance, len(item.typical))
    said = spans.by_topic(_moved(found, shifts), interests.names)
    pick = Pick(
        **fields,
        text=text,
        excerpted=text != whole,
        reason="",
        covers=(),
        highlights=() if said else _strongest_sentence(passages, row, item.reviews.rating[row], shifts),
        tips=(),
    )
    return Card(row, pick, said, shifts, {})


def _moved(found: list[spans.Span], shifts: dict[int, int] | None) -> list[spans.Span]:
    """The spans that an excerpt keeps, at their places in it."""
    if shifts is None:
        return found
    return [
        span._replace(start=span.start + shifts[span.sentence], end=span.end + shifts[span.sentence])
        for span in found
        if span.sentence in shifts
    ]


def _strongest_sentence(
    passages: Passages, row: int, rating: Array, shifts: dict[int, int] | None
) -> tuple[Highlight, ...]:
    shown = range(*passages.offsets[row : row + 2].tolist()) if shifts is None else shifts
    strongest = sorted(shown, key=lambda sentence: -abs(passages.polarity[sentence]))[:1]
    found = _moved([spans.whole_sentence(passages, sentence, rating) for sentence in strongest], shifts)
    return tuple(spans.highlight_of(span, ()) for span in found)
