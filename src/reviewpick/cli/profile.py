"""`reviewpick profile`: what one reader writes about."""

from typing import Annotated

import typer

import reviewpick
from reviewpick.cli.options import AsJson, IndexPath
from reviewpick.cli.terminal import show, show_json, show_table


def profile(
    index: IndexPath,
    user: Annotated[str, typer.Option(help="The reader's id.")],
    cares: Annotated[str | None, typer.Option(help="Stated interests, which join the profile.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show a reader's keywords, named things and main category."""
    with reviewpick.open(index) as opened:
        found = opened.profile(user, cares=cares)
    if as_json:
        show_json(found.to_dict())
        return
    show(f"Reviews and tips: {found.texts}")
    show(f"Main category: {found.category or 'none'}")
    if found.stated:
        show(f"Stated interests: {', '.join(found.stated)}")
    if found.keywords:
        show()
        rows = [(word, f"{weight:.2f}", f"{tone:+.2f}") for word, weight, tone in found.keywords]
        show_table(["keyword", "weight", "tone"], rows)
    if found.named_things:
        show()
        rows = [(name, str(mentions), f"{tone:+.2f}") for name, mentions, tone in found.named_things]
        show_table(["named thing", "mentions", "tone"], rows)
