"""The shapes of replies, as the OpenAPI document states them."""

import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict


class Reply(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Failure(Reply):
    status: int
    detail: str
    """The cause and the fix."""


class Span(Reply):
    """A part of a pick's `text`, counted in code points."""

    start: int
    end: int


class Highlight(Span):
    aspects: list[str]
    polarity: float
    """The tone, from -1 to 1."""
    side: Literal["praise", "fault"] | None
    """Null where the tone is too weak to tell."""


class Tip(Reply):
    text: str
    sentences: list[Span]


class Review(Reply):
    """A review as anybody may see it. It never holds the author's id."""

    review_id: str
    title: str | None
    text: str
    rating: float | None
    author: str | None
    date: datetime.date | None
    helpful_votes: int | None
    verified: bool | None
    incentivised: bool | None
    photos: int | None


class Pick(Review):
    excerpted: bool
    reason: str
    covers: list[str]
    highlights: list[Highlight]
    tips: list[Tip]


class Topic(Reply):
    """The reader's interest in an aspect, and how many reviews mention, praise and fault it."""

    aspect: str
    interest: float
    mentions: int
    praise: int
    fault: int


class Selection(Reply):
    item_id: str
    item_name: str | None
    review_count: int
    mean_rating: float | None
    method: str
    basis: Literal["cares", "reader", "history", "item"]
    """What the interests rest on."""
    picks: list[Pick]
    overview: list[Topic]
    notes: list[str]


class Item(Reply):
    item_id: str
    name: str | None
    reviews: int
    stars: float | None


class Reader(Reply):
    user_id: str
    author: str | None
    reviews: int


class Keyword(Reply):
    word: str
    weight: float
    tone: float


class NamedThing(Reply):
    name: str
    mentions: int
    tone: float


class Profile(Reply):
    texts: int
    category: str | None
    keywords: list[Keyword]
    named_things: list[NamedThing]
    stated: list[str]


class BatchPick(Reply):
    item_id: str
    user_id: str | None
    rank: int
    review_id: str


class Changes(Reply):
    """What a write did, counting reviews and tips together."""

    added: int
    edited: int
    removed: int
    unchanged: int
    refused: int
    """Their author was forgotten."""
    left_out: dict[str, int] = {}
    """Rows that were not usable, by cause."""


class Recorded(Reply):
    recorded: int
    """How many of the events were of items in the index."""


class Health(Reply):
    status: Literal["ok"]
