"""What one page says, as it says it. Items and scales are settled later, with every page in view."""

import html
import json
import re
from typing import NamedTuple, Self


class Mention(NamedTuple):
    """An item as one page describes it. Any part may be absent."""

    name: str | None = None
    code: str | None = None  # an SKU, GTIN or the like
    address: str | None = None
    best_rating: float | None = None  # the top of the scale of its overall score


class Review(NamedTuple):
    item: int  # a position in the page's mentions
    text: str | None
    title: str | None
    author: str | None
    profile: str | None
    date: str | None
    score: float | None
    worst: float | None
    best: float | None
    helpful_votes: int | None
    photos: int | None


class Findings(NamedTuple):
    url: str  # the canonical address, where the page names one
    fetched_from: str
    next_pages: list[str]
    mentions: list[Mention]
    reviews: list[Review]

    def to_json(self) -> str:
        return json.dumps(self)

    @classmethod
    def from_json(cls, text: str) -> Self:
        url, fetched_from, next_pages, mentions, reviews = json.loads(text)
        return cls(url, fetched_from, next_pages, [Mention(*m) for m in mentions], [Review(*r) for r in reviews])


def folded(text: str | None) -> str:
    """A form for comparing texts, in which markup, spacing and letter case make no difference."""
    return "".join(re.sub(r"</?[a-zA-Z][^<>]*>", "", html.unescape(text or "")).casefold().split())
