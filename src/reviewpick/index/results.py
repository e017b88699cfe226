"""What a selection gives back."""

import datetime
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple

_iso_date = lru_cache(8192)(datetime.date.isoformat)


class Highlight(NamedTuple):
    """A span of a pick's `text`, in code points, with what it is about and its tone from -1 to 1."""

    start: int
    end: int
    aspects: tuple[str, ...]
    polarity: float
    side: Literal["praise", "fault"] | None  # None where the tone is too weak to tell


class Tip(NamedTuple):
    """A tip that a pick bears out, and the (start, end) of each sentence of the pick's `text` that does."""

    text: str
    sentences: tuple[tuple[int, int], ...]


class Topic(NamedTuple):
    """A line of the overview: the reader's interest in an aspect, and how many reviews say what of it."""

    aspect: str
    interest: float
    mentions: int
    praise: int
    fault: int


class Pick(NamedTuple):
    """One chosen review. It never holds the author's id."""

    review_id: str
    title: str | None
    text: str
    excerpted: bool
    rating: float | None
    author: str | None
    date: datetime.date | None
    helpful_votes: int | None
    verified: bool | None
    incentivised: bool | None
    photos: int | None
    reason: str
    covers: tuple[str, ...]  # the topics that the reason names
    highlights: tuple[Highlight, ...]
    tips: tuple[Tip, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "review_id": self.review_id,
            "title": self.title,
            "text": self.text,
            "excerpted": self.excerpted,
            "rating": self.rating,
            "author": self.author,
            "date": self.date and _iso_date(self.date),
            "helpful_votes": self.helpful_votes,
            "verified": self.verified,
            "incentivised": self.incentivised,
            "photos": self.photos,
            "reason": self.reason,
            "covers": [*self.covers],
            "highlights": [
                {"start": start, "end": end, "aspects": [*aspects], "polarity": polarity, "side": side}
                for start, end, aspects, polarity, side in self.highlights
            ],
            "tips": [
                {"text": text, "sentences": [{"start": start, "end": end} for start, end in spans]}
                for text, spans in self.tips
            ],
        }


class Changes(NamedTuple):
    """What an update did, counting reviews and tips together."""

    added: int
    edited: int
    removed: int
    unchanged: int
    refused: int  # their author was forgotten


@dataclass(slots=True)
class Selection:
    """One reader's picks for one item."""

    item_id: str
    item_name: str | None
    review_count: int
    mean_rating: float | None
    method: str
    basis: str  # what the interests rest on: "cares", "reader", "history", or "item" for no reader at all
    picks: list[Pick]
    overview: list[Topic]  # the reader's topics first
    notes: list[str]  # what the reader should know, such as that nothing mentions their interest

    def to_dict(self) -> dict[str, Any]:
        """The JSON that the command line and the service give."""
        return {
            "item_id": self.item_id,
            "item_name": self.item_name,
            "review_count": self.review_count,
            "mean_rating": self.mean_rating,
            "method": self.method,
            "basis": self.basis,
            "picks": [pick.to_dict() for pick in self.picks],
            "overview": [
                {"aspect": aspect, "interest": interest, "mentions": mentions, "praise": praise, "fault": fault}
                for aspect, interest, mentions, praise, fault in self.overview
            ],
            "notes": self.notes,
        }
