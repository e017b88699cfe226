"""`reviewpick build`."""

import time
from pathlib import Path
from typing import Annotated

import typer

from reviewpick.cli.opening import build_showing, reading
from reviewpick.cli.options import (
    Aspects,
    Columns,
    DateOrder,
    Encoder,
    Preset,
    Query,
    RatingScale,
    Sources,
    Tagger,
    Tips,
)
from reviewpick.cli.terminal import show


def build(
    sources: Sources,
    output: Annotated[str, typer.Option("--output", "-o", help="The index: a file or a postgresql:// address.")],
    tips: Tips = None,
    aspects: Aspects = "auto",
    encoder: Encoder = "default",
    tagger: Tagger = None,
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
