"""`reviewpick aspects`."""

from __future__ import annotations

from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Annotated

import typer

from reviewpick.cli.opening import reading
from reviewpick.cli.options import AsJson, Aspects, Columns, DateOrder, Encoder, Query, RatingScale, Sources
from reviewpick.cli.terminal import show, show_json, tell
from reviewpick.errors import RequestError

if TYPE_CHECKING:
    from collections.abc import Iterable

    import polars as pl

    from reviewpick.analysis.overview import AspectOverview

_DEFAULT_FILE = Path("aspects.toml")
_WORDS_SHOWN = 12


def aspects(
    sources: Sources,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The TOML file to write.", show_default=str(_DEFAULT_FILE))
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the TOML file if it exists.")] = False,
    aspects: Aspects = "auto",
    encoder: Encoder = "default",
    as_json: AsJson = False,
    column: Columns = None,
    query: Query = None,
    rating_scale: RatingScale = None,
    date_order: DateOrder = None,
) -> None:
    """Show what the reviews talk about, and write the aspects to a file that you can edit."""
    from reviewpick.analysis.learn import learn
    from reviewpick.analysis.overview import overview
    from reviewpick.analysis.seed_file import as_toml

    if output and output.exists() and not force:
        raise RequestError(f"{output} exists. Name another file, or add --force to replace it.")
    reviews = reading(sources, column, query, rating_scale, date_order)
    sample = _sample(reviews)
    tell("\n".join(reviews.report.summary()))
    model = learn(sample, aspects=aspects, encoder=encoder, notify=tell)
    found = overview(model, sample["text"])
    if as_json:
        show_json({"model": model.summary, "reviews": len(sample), "aspects": [own._asdict() for own in found]})
    else:
        show(f"{model.summary}. From {len(sample):,} reviews:")
        for own in found:
            _show_aspect(own)
    path = output or _DEFAULT_FILE
    if path.exists() and not force:
        tell(f"{path} exists and was left as it is. Name another file with -o, or add --force to replace it.")
    else:
        path.write_text(as_toml(model.seeds), "utf-8")
        tell(f"Wrote {path}. Edit it, then pass it back with --aspects {path}")


def _sample(batches: Iterable[pl.DataFrame]) -> pl.DataFrame:
    """The reviews that a build would learn from, without holding the rest."""
    import polars as pl

    from reviewpick.analysis.learn import SAMPLE_SIZE
    from reviewpick.index.learning import sample_key
    from reviewpick.sources.columns import complete

    kept: list[pl.DataFrame] = []
    for batch in batches:
        keyed = complete(batch).with_columns(key=pl.Series(map(sample_key, batch["review_id"]), dtype=pl.Int64))
        kept = [pl.concat([*kept, keyed]).bottom_k(SAMPLE_SIZE, by="key")]
    return kept[0].sort("key").drop("key")


def _show_aspect(aspect: AspectOverview) -> None:
    tone = "" if aspect.tone is None else f", tone {aspect.tone:+.2f}"
    show(f"\n{aspect.name}: {aspect.share:.1%} of sentences{tone}")
    show(f"  {', '.join(aspect.words[:_WORDS_SHOWN])}")
    for sign, example in (("+", aspect.praise), ("-", aspect.fault)):
        if example:
            show(f"  {sign} {shorten(example, 110, placeholder=' ...')}")
