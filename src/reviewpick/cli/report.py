"""`reviewpick report`."""

from pathlib import Path
from typing import Annotated

import typer

from reviewpick.cli.opening import index_or_reviews
from reviewpick.cli.options import Aspects, Columns, DateOrder, Encoder, IndexOrSources, Query, RatingScale
from reviewpick.cli.terminal import tell
from reviewpick.errors import RequestError


def report(
    sources: IndexOrSources,
    item: Annotated[str | None, typer.Option(help="The item to report on. Without one, the whole shop.")] = None,
    output: Annotated[
        list[Path] | None,
        typer.Option("--output", "-o", help="A .html or .csv file. May be repeated. report.html by default."),
    ] = None,
    table: Annotated[
        str | None, typer.Option(help="What a .csv file holds: aspects (the default), items, periods or quotes.")
    ] = None,
    aspects: Aspects = "auto",
    encoder: Encoder = "default",
    column: Columns = None,
    query: Query = None,
    rating_scale: RatingScale = None,
    date_order: DateOrder = None,
) -> None:
    """Write a page of what reviewers praise and complain about, for an item or the whole shop."""
    from reviewpick.report.writing import check_destination, make_report

    paths = output or [Path("report.html")]
    for path in paths:
        check_destination(path, table or "aspects")
    if table and not any(path.suffix.lower() == ".csv" for path in paths):
        raise RequestError("--table says what a CSV file holds. Name one, such as -o report.csv.")
    with index_or_reviews(sources, None, aspects, encoder, column, query, rating_scale, date_order) as index:
        made = make_report(index, item)
    for path in paths:
        made.write(path, table=table or "aspects")
        tell(f"Wrote {path}.")
