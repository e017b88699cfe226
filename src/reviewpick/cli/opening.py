"""Commands that answer questions take an index, or the reviews themselves."""

from pathlib import Path

import reviewpick
from reviewpick.cli.terminal import tell
from reviewpick.errors import RequestError
from reviewpick.store.places import is_server, is_sqlite_file


def index_or_reviews(
    sources: list[str],
    tips: list[str] | None = None,
    aspects: str = "auto",
    encoder: str = "default",
    column: list[str] | None = None,
    query: str | None = None,
    rating_scale: str | None = None,
    date_order: str | None = None,
) -> "reviewpick.Index":
    """Open the index that `sources` names, or build one in memory from the reviews that it names."""
    first = sources[0]
    if (
        len(sources) == 1
        and query is None
        and (is_server(first) or is_sqlite_file(first) or Path(first).suffix == ".db")
    ):
        if tips or column or rating_scale or date_order or (aspects, encoder) != ("auto", "default"):
            raise RequestError("Options for reading and learning do not apply to a built index. Give them to build.")
        return reviewpick.open(first)
    from reviewpick.cli.build import build_showing, reading

    reviews = reading(sources, column, query, rating_scale, date_order)
    return build_showing(tell, reviews, tips, aspects=aspects, encoder=encoder)
