"""`reviewpick add`, `remove`, `forget` and `sync`."""

from __future__ import annotations

from typing import Annotated

import typer

import reviewpick
from reviewpick.cli.opening import reading
from reviewpick.cli.options import Columns, DateOrder, IndexPath, Query, RatingScale, Sources, Tips
from reviewpick.cli.terminal import show, tell
from reviewpick.errors import RequestError


def add(
    index_path: IndexPath,
    sources: Annotated[list[str] | None, typer.Argument(metavar="SOURCE...", help="New or edited reviews.")] = None,
    tips: Tips = None,
    column: Columns = None,
    query: Query = None,
    rating_scale: RatingScale = None,
    date_order: DateOrder = None,
) -> None:
    """Add new or edited reviews and tips. Safe to repeat."""
    if not sources and not tips:
        raise RequestError("There is nothing to add. Name a file of reviews, or give --tips.")
    reviews = reading(sources, column, query, rating_scale, date_order) if sources else None
    with reviewpick.open(index_path) as index:
        changes = index.add(reviews, tips)
    if reviews:
        tell("\n".join(reviews.report.summary()))
    _show(changes)


def remove(
    index_path: IndexPath,
    review_ids: Annotated[list[str] | None, typer.Argument(metavar="REVIEW_ID...")] = None,
    tip: Annotated[list[str] | None, typer.Option(help="The id of a tip to remove. Repeatable.")] = None,
) -> None:
    """Remove reviews by id. Safe to repeat."""
    if not review_ids and not tip:
        raise RequestError("There is nothing to remove. Give the ids of reviews, or --tip.")
    with reviewpick.open(index_path) as index:
        _show(index.remove(review_ids or [], tips=tip or []))


def forget(
    index_path: IndexPath,
    users: Annotated[list[str], typer.Argument(metavar="USER...", help="Ids or e-mail addresses.")],
) -> None:
    """Erase all that a reader wrote, and keep old exports from bringing it back."""
    with reviewpick.open(index_path) as index:
        _show(index.forget(users))


def sync(
    index_path: IndexPath,
    sources: Sources,
    tips: Tips = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would change, and change nothing.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Go on even if over a tenth would be removed.")] = False,
    column: Columns = None,
    query: Query = None,
    rating_scale: RatingScale = None,
    date_order: DateOrder = None,
) -> None:
    """Make the index match a newer full export."""
    reviews = reading(sources, column, query, rating_scale, date_order)
    with reviewpick.open(index_path) as index:
        changes = index.sync(reviews, tips, dry_run=dry_run, force=force)
    tell("\n".join(reviews.report.summary()))
    _show(changes, "Would be: " if dry_run else "")


def _show(changes: reviewpick.Changes, prefix: str = "") -> None:
    refused = f", {changes.refused:,} refused as their author was forgotten" if changes.refused else ""
    show(prefix + ", ".join(f"{count:,} {what}" for what, count in list(changes._asdict().items())[:4]) + f"{refused}.")
