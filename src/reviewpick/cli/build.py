"""`reviewpick build`."""

from __future__ import annotations

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import reviewpick
from reviewpick.cli.options import Aspects, Columns, Encoder, Preset, Query, Sources, Tips, column_names
from reviewpick.cli.progress import progress_bar
from reviewpick.cli.source_options import DateOrder, RatingScale
from reviewpick.cli.terminal import show, tell

if TYPE_CHECKING:
    from collections.abc import Callable


def build(
    sources: Sources,
    output: Annotated[str, typer.Option("--output", "-o", help="The index: a file or a postgresql:// address.")],
    tips: Tips = None,
    aspects: Aspects = "auto",
    encoder: Encoder = "default",
    tagger: Annotated[str | None, typer.Option(help="learned (the default), seeds or bootstrap.")] = None,
    preset: Preset = None,
    labelled_pairs: Annotated[
        Path | None, typer.Option(help="Fit the tip matcher on this file of sentence, tip and match.")
    ] = None,
    column: Columns = None,
    query: Query = None,
    rating_scale: RatingScale = None,
    date_order: DateOrder = None,
) -> None:
    """Learn from reviews and index them."""
    started = time.monotonic()
    reviews = reading(sources, column, query, rating_scale, date_order)
    options = {"aspects": aspects, "encoder": encoder, "tagger": tagger, "preset": preset}
    with build_showing(show, reviews, tips, path=output, labelled_pairs=labelled_pairs, **options) as index:
        info = index.info()
    show(f"{info['model']}\nAspects: {', '.join(info['aspects'])}")
    if info["stand_in_tips"]:
        show("No tips were given, so titles and short reviews stand in for them.")
    counts = ", ".join(f"{info[name]:,} {name}" for name in ("reviews", "items", "readers", "tips") if info[name])
    show(f"Indexed {counts} in {time.monotonic() - started:.1f} s.")


def reading(
    sources: list[str], column: list[str] | None, query: str | None, rating_scale: str | None, date_order: str | None
) -> reviewpick.Reading:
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
