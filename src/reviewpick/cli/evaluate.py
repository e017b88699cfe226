"""`reviewpick evaluate`."""

from pathlib import Path
from typing import Annotated

import typer

import reviewpick
from reviewpick.cli.opening import reading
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
from reviewpick.cli.progress import progress_bar
from reviewpick.cli.terminal import show, tell
from reviewpick.errors import RequestError


def evaluate(
    sources: Sources,
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for tables and plots.")] = Path(
        "evaluation"
    ),
    only: Annotated[
        list[str] | None, typer.Option(help="ptrs, perview, quality or labels. May be repeated. All by default.")
    ] = None,
    tests: Annotated[int, typer.Option(help="How many reviews to withhold, at most.")] = 2000,
    seed: Annotated[int, typer.Option(help="Settles which reviews are withheld.")] = 0,
    words: Annotated[int, typer.Option(help="The budget of words for excerpts.")] = 150,
    labelled_sentences: Annotated[
        list[Path] | None, typer.Option(help="Score aspects and polarity on JSON Lines of text, aspects and polarity.")
    ] = None,
    labelled_pairs: Annotated[
        Path | None, typer.Option(help="Score the tip matcher on this file of sentence, tip and match.")
    ] = None,
    tips: Tips = None,
    aspects: Aspects = "auto",
    encoder: Encoder = "default",
    tagger: Tagger = None,
    preset: Preset = None,
    column: Columns = None,
    query: Query = None,
    rating_scale: RatingScale = None,
    date_order: DateOrder = None,
) -> None:
    """Run the papers' experiments on your reviews, and write their tables and plots."""
    from reviewpick.evaluation import running

    if any(folder.is_file() for folder in (output, *output.parents)):
        raise RequestError(f"{output} cannot be a folder, as a file is in the way. Name another with -o.")
    reviews = reading(sources, column, query, rating_scale, date_order)
    with progress_bar() as progress:
        evaluation = running.evaluate(
            reviews,
            reviewpick.Reading(tips) if tips else None,
            aspects=aspects,
            encoder=encoder,
            tagger=tagger,
            preset=preset,
            only=[name.strip() for names in only for name in names.split(",")] if only else running.EXPERIMENTS,
            tests=tests,
            seed=seed,
            words=words,
            labelled_sentences=labelled_sentences or (),
            labelled_pairs=labelled_pairs,
            progress=progress,
            notify=tell,
        )
    tell("\n".join(reviews.report.summary()))
    show(evaluation.to_markdown())
    paths = evaluation.write(output, notify=tell)
    tell(f"Wrote {paths[0]} and {len(paths) - 1} more files beside it.")
