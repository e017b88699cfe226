"""`reviewpick items`."""

from typing import Annotated

import typer

from reviewpick.cli.opening import index_or_reviews, names_index
from reviewpick.cli.options import AsJson, Columns, DateOrder, Query, RatingScale
from reviewpick.cli.terminal import show_json, show_table, tell


def items(
    source: Annotated[str, typer.Argument(metavar="INDEX", help="An index, or a reviews file.")],
    search: Annotated[list[str] | None, typer.Argument(help="Words of the item's id or name.")] = None,
    limit: Annotated[int, typer.Option(help="List at most this many.", max=10**9)] = 50,
    as_json: AsJson = False,
    column: Columns = None,
    query: Query = None,
    rating_scale: RatingScale = None,
    date_order: DateOrder = None,
) -> None:
    """Find items by id or name, the most reviewed first."""
    # A list of items needs no aspects, so a reviews file gets the quickest model, and no download.
    aspects, encoder = ("auto", "default") if names_index([source], query) else ("shop", "none")
    with index_or_reviews([source], None, aspects, encoder, column, query, rating_scale, date_order) as index:
        rows = index.items(" ".join(search or []), limit=limit)
    if as_json:
        show_json([row._asdict() for row in rows])
    elif rows:
        show_table(["item", "name", "reviews", "stars"], [(*row[:3], row.stars and f"{row.stars:.1f}") for row in rows])
    if not rows:
        tell("No item matches. Try fewer words.")
        raise typer.Exit(1)
    if len(rows) == limit:
        tell(f"These are the first {limit}. Search, or raise --limit, to see others.")
