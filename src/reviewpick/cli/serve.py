"""`reviewpick serve`."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Annotated
from urllib.parse import quote

import typer

from reviewpick.cli.opening import index_or_reviews
from reviewpick.cli.options import Aspects, Columns, DateOrder, Encoder, IndexOrSources, RatingScale, Tips
from reviewpick.cli.terminal import tell
from reviewpick.errors import RequestError
from reviewpick.store.places import is_server

if TYPE_CHECKING:
    from reviewpick.web.settings import Settings


def serve(
    sources: IndexOrSources,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on. 0.0.0.0 is every one.")] = "127.0.0.1",
    origin: Annotated[
        list[str] | None, typer.Option(help="A site whose pages may use it, such as https://shop.example. Repeatable.")
    ] = None,
    events: Annotated[bool, typer.Option("--events", help="Record the widget's impressions and clicks.")] = False,
    workers: Annotated[int, typer.Option(min=1, help="How many processes answer requests.")] = 1,
    tips: Tips = None,
    aspects: Aspects = "auto",
    encoder: Encoder = "default",
    column: Columns = None,
    rating_scale: RatingScale = None,
    date_order: DateOrder = None,
) -> None:
    """Serve picks, the widget and the explorer over HTTP. Set REVIEWPICK_API_KEY for writes and readers' tokens."""
    from reviewpick.index.browsing import file_of
    from reviewpick.web import local, running
    from reviewpick.web.settings import Settings

    host, port = running.free_address(host, port)
    settings = Settings(os.environ.get("REVIEWPICK_API_KEY"), origin or (), events, loopback=local.is_loopback(host))
    with index_or_reviews(sources, tips, aspects, encoder, column, None, rating_scale, date_order) as index:
        if file_of(index) is None and not is_server(sources[0]) and (settings.api_key or events or workers > 1):
            raise RequestError(
                "An API key, --events and --workers need an index, as writes to memory would be lost. "
                "Make one with: reviewpick build REVIEWS -o shop.db"
            )
        _announce(settings, host, port, [row.item_id for row in index.items(limit=1)])
        running.run(index, sources[0], settings, host, port, workers)


def _announce(settings: Settings, host: str, port: int, items: list[str]) -> None:
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"
    reach = "to this machine only" if settings.loopback else "and to the network"
    tell(f"Serving at {address} {reach}. Stop with Ctrl+C.")
    if settings.api_key or settings.loopback:
        tell(f"  Explorer  {address}/" + ("  (any name, with the API key as the password)" if settings.api_key else ""))
    for item in items:
        tell(f"  Picks     {address}/v1/items/{quote(item, safe='')}/reviews")
    tell(f"  API docs  {address}/docs")
    sites = ", ".join(settings.origins) or "no site yet: list yours with --origin"
    tell(f"  Widget    {address}/widget.js  (for {sites})")
    if not settings.api_key:
        tell(f"Writes {'' if settings.loopback else 'and user= '}are off, as REVIEWPICK_API_KEY is not set.")
