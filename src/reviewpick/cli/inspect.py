"""reviewpick inspect: show how a source is read, without building anything."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

import typer

from reviewpick.cli.options import AsJson, Columns, DateOrder, Query, RatingScale, Sources, column_names
from reviewpick.cli.terminal import show, show_json, show_table

if TYPE_CHECKING:
    import polars as pl

    from reviewpick.sources.report import Report, TableReport

_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}


def inspect(
    sources: Sources,
    column: Columns = None,
    query: Query = None,
    rating_scale: RatingScale = None,
    date_order: DateOrder = None,
    rows: Annotated[int, typer.Option(min=0, help="How many sample rows to show.")] = 5,
    as_json: AsJson = False,
) -> None:
    """Show which column becomes what, sample rows, and every row left out."""
    import polars as pl

    from reviewpick.errors import SourceError
    from reviewpick.sources.reading import Reading

    reading = Reading(
        sources, columns=column_names(column), query=query, rating_scale=rating_scale, date_order=date_order
    )
    sample = pl.DataFrame()
    items: set[str] = set()
    try:
        for frame in reading:
            items.update(frame["item_id"].unique())
            if sample.height < rows:
                sample = pl.concat([sample, frame.drop("user_id", strict=False)], how="diagonal").head(rows)
    except SourceError:
        if reading.report.left_out and not reading.report.rows_kept and not as_json:
            _show(reading.report, sample, 0)  # the rows and columns are the way to see why none is left
        raise
    if as_json:
        show_json(_as_dict(reading.report, sample, len(items)))
    else:
        _show(reading.report, sample, len(items))


def _show(report: Report, sample: pl.DataFrame, items: int) -> None:
    show(f"Rows: {report.rows_read:,} read, {report.rows_kept:,} kept. Items: {items:,}.")
    for note in report.notes():
        show(note)
    alike: dict[str, list[TableReport]] = {}
    for table in report.tables:
        alike.setdefault(repr((table.roles, table.unused, table.rating_scale, table.date_order)), []).append(table)
    for first, *others in alike.values():
        _show_columns(first, len(others))
    if sample.height:
        show("\nSample")
        filled = sample.select(column for column in sample if column.null_count() < len(column))
        for review in filled.iter_rows(named=True):
            text = review.pop("text")
            show("  " + "  ".join(f"{name}: {_short(cell, 40)}" for name, cell in review.items() if cell is not None))
            show(f"    {_short(text, 160)}")
    if report.left_out:
        show(f"\nLeft out: {report.causes()}")
        for source, row, cause, text in report.rows_left_out().iter_rows():
            where = f"{source}, row {row}" if len(report.tables) > 1 else f"row {row}"
            show(f"  {where}: {cause}" + (f' ("{_short(text, 50)}")' if text else ""))


def _show_columns(table: TableReport, others: int) -> None:
    more = f" and {others} more" if others else ""
    show(f"\n{table.name}{more}" + (f", in the {table.roles.layout} layout" if table.roles.layout else ""))
    remarks = {
        "rating": table.rating_scale,
        "date": _ORDERS.get(table.date_order or ""),
        "email": "kept only as a hashed reader id",
    }
    meanings = [(column, role, remarks.get(role)) for role, column in table.roles.columns.items()]
    meanings += [(column, "status", "keeps spam and hidden rows out") for _, column in table.roles.moderation]
    show_table(["column", "becomes", ""], dict.fromkeys(meanings))
    if table.unused:
        show(f"Not used: {', '.join(table.unused)}")


def _short(cell: object, length: int) -> str:
    from reviewpick.sources.messages import excerpt

    return excerpt(f"{cell:g}" if isinstance(cell, float) else cell, length)


def _as_dict(report: Report, sample: pl.DataFrame, items: int) -> dict[str, Any]:
    tables = [
        {
            "source": table.name,
            "layout": table.roles.layout,
            "columns": table.roles.columns,
            "status_columns": list(dict.fromkeys(column for _, column in table.roles.moderation)),
            "unused_columns": table.unused,
            "rating_scale": table.rating_scale,
            "date_order": table.date_order,
        }
        for table in report.tables
    ]
    return {
        "rows_read": report.rows_read,
        "rows_kept": report.rows_kept,
        "items": items,
        "tables": tables,
        "notes": report.notes(),
        "sample": sample.to_dicts(),
        "left_out": report.rows_left_out().to_dicts(),
    }
