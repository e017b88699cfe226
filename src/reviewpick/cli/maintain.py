"""`reviewpick info`, `rebuild` and `copy`."""

from typing import Annotated, Any

import typer

import reviewpick
from reviewpick.cli.options import AsJson, IndexPath
from reviewpick.cli.progress import progress_bar
from reviewpick.cli.terminal import show, show_json, tell


def info(index_path: IndexPath, as_json: AsJson = False) -> None:
    """Show counts, versions, and how much has changed since the model was learned."""
    with reviewpick.open(index_path) as index:
        facts: dict[str, Any] = {"version": reviewpick.__version__} | index.info()
    if as_json:
        show_json(facts)
        return
    share = facts["changed_since_learned"] / max(facts["reviews"], 1)
    facts["changed_since_learned"] = f"{facts['changed_since_learned']:,} reviews ({share:.1%})"
    facts["aspects"] = ", ".join(facts["aspects"])
    for name, value in facts.items():
        show(f"{name.replace('_', ' '):<23}{value}")


def rebuild(
    index_path: IndexPath,
    aspects: Annotated[str | None, typer.Option(help="Other aspects than the build's.")] = None,
    encoder: Annotated[str | None, typer.Option(help="Another encoder than the build's.")] = None,
) -> None:
    """Relearn the model from the stored reviews, while requests and writes go on."""
    with reviewpick.open(index_path) as index:
        with progress_bar() as progress:
            index.rebuild(aspects=aspects, encoder=encoder, progress=progress, notify=tell)
        show(f"{index.info()['model']}\nAspects: {', '.join(index.aspects)}")


def copy(
    index_path: IndexPath, target: Annotated[str, typer.Argument(help="A new file, or an empty PostgreSQL database.")]
) -> None:
    """Copy an index between a file and PostgreSQL, or to a backup, while it is in use."""
    with reviewpick.open(index_path) as index:
        index.copy(target)
        show(f"Copied {index.info()['reviews']:,} reviews.")
