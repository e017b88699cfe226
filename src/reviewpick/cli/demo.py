"""`reviewpick demo`."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

import reviewpick
from reviewpick import example
from reviewpick.cli.cards import show_selection
from reviewpick.cli.progress import progress_bar
from reviewpick.cli.terminal import show, tell
from reviewpick.errors import RequestError

_READERS = {"light-sleeper": "noise and beds", "food-lover": "breakfast and dinner"}


def demo(
    save: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Keep reviews.csv, tips.csv and shop.db there, to try commands on."),
    ] = None,
) -> None:
    """Show two readers getting different picks for one hotel of the invented example."""
    if save:
        if taken := [name for name in ("reviews.csv", "tips.csv", "shop.db") if (save / name).exists()]:
            raise RequestError(f"{save / taken[0]} exists already. Name another folder.")
        save.mkdir(parents=True, exist_ok=True)
    with progress_bar() as progress:
        index = reviewpick.build(
            example.REVIEWS, example.TIPS, path=save and save / "shop.db", progress=progress, notify=tell
        )
    show("The hotels, readers and reviews in this example are invented.")
    with index:
        for reader, subjects in _READERS.items():
            show(f"\n=== For {reader}, whose reviews of other hotels are about {subjects} ===\n")
            show_selection(index.select("harbour-view", reader, k=2))
    if save:
        for file in (example.REVIEWS, example.TIPS):
            shutil.copyfile(file, save / file.name)
        tell(f"\nSaved the example and its index in {save}.")
