"""Open what a command's arguments name: reviews, an index, or either."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import reviewpick
from reviewpick.cli.options import column_names
from reviewpick.cli.progress import progress_bar
from reviewpick.cli.terminal import tell
from reviewpick.errors import RequestError
from reviewpick.store.places import is_server, is_sqlite_file


def reading(
    sources: list[str], column: list[str] | None, query: str | None, rating_scale: str | None, date_order: str | None
) -> reviewpick.Reading:
    if query is None and is_sqlite_file(sources[0]):
        raise RequestError("This takes reviews, not an index. Name their file, or add --query for a database.")
    return reviewpick.Reading(
        sources[0] if len(sources) == 1 else sources,
        columns=column_names(column),
        query=query,
        rating_scale=rating_scale,
        date_order=date_order,
    )


def build_showing(
    say: Callable[[str], None], reviews: reviewpick.Reading, tips: list[str] | None, **options: Any
) -> reviewpick.Index:
    """Build with a progress bar, and then `say` what was read."""
    tip_reading = reviewpick.Reading(tips) if tips else None
    with progress_bar() as progress:
        index = reviewpick.build(reviews, tip_reading, progress=progress, notify=tell, **options)
    say("\n".join(reviews.report.summary()))
    if tip_reading:
        say("Tips: " + "\n".join(tip_reading.report.summary()))
    return index


def names_index(sources: list[str], query: str | None) -> bool:
    first, alone = sources[0], len(sources) == 1 and query is None
    return alone and (is_server(first) or is_sqlite_file(first) or Path(first).suffix == ".db")


def index_or_reviews(
    sources: list[str],
    tips: list[str] | None = None,
    aspects: str = "auto",
    encoder: str = "default",
    column: list[str] | None = None,
    query: str | None = None,
    rating_scale: str | None = None,
    date_order: str | None = None,
) -> reviewpick.Index:
    """Open the index that `sources` names, or build one in memory from the reviews that it names."""
    if names_index(sources, query):
        if tips or column or rating_scale or date_order or (aspects, encoder) != ("auto", "default"):
            raise RequestError("Options for reading and learning do not apply to a built index. Give them to build.")
        return reviewpick.open(sources[0])
    reviews = reading(sources, column, query, rating_scale, date_order)
    return build_showing(tell, reviews, tips, aspects=aspects, encoder=encoder)
