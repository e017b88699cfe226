"""The route that sits in a page's path: one reader's picks for one item."""

from collections.abc import Mapping
from typing import Annotated, Any

import orjson
from anyio import to_thread
from anyio.lowlevel import checkpoint
from fastapi import Query, Request, Response

from reviewpick.index.browsing import file_of
from reviewpick.index.results import Selection
from reviewpick.web import access, replies
from reviewpick.web.inputs import PicksQuery
from reviewpick.web.routing import Routes
from reviewpick.web.service import Service, service_of

route = Routes("Picks")

_QUICK_OPTIONS = {"user", "k", "method"}
_QUICK_K = 10
_QUICK_REVIEWS = 2_000
_MOST_QUICK_ITEMS = 100_000


@route("GET /v1/items/{item:path}/reviews", access.PUBLIC_OR_READER, response_model=replies.Selection)
async def picks(request: Request, item: str, query: Annotated[PicksQuery, Query()]) -> Response:
    """Pick `k` of an item's reviews for one reader, with highlights and reasons."""
    return Response(await answer(request, item, options_of(query)), media_type="application/json")


def options_of(query: PicksQuery) -> dict[str, Any]:
    """The keywords for `select`."""
    options = {name: getattr(query, name) for name in query.model_fields_set}
    return options | {"cares": ", ".join(query.cares)} if query.cares else options


async def answer(request: Request, item: str, options: Mapping[str, Any]) -> bytes:
    """The reply's JSON."""
    service = service_of(request)
    if (user := options.get("user")) is not None:
        access.check_reader(request, service.settings, user)

    # Handing a request to a thread costs about as much as a usual one takes, so those are answered on the spot.
    usual = options.get("method", "personal") == "personal" and options.keys() <= _QUICK_OPTIONS
    await checkpoint()  # with the one below, it has waiting requests take each step together, a twentieth faster
    if usual and options.get("k", 0) <= _QUICK_K and item in service.quick_items:
        service.quick_items.discard(item)  # and it stays out if it has gone
        reply = _reply(service, item, service.index.select(item, **options))
        await checkpoint()
        return reply
    return _reply(service, item, await to_thread.run_sync(_select, service, item, options))


def _reply(service: Service, item: str, selection: Selection) -> bytes:
    _note_if_quick(service, item, selection)
    return orjson.dumps(selection.to_dict())


def _select(service: Service, item: str, options: Mapping[str, Any]) -> Selection:
    service.check_item(item)
    return service.index.select(item, **options)


def _note_if_quick(service: Service, item: str, selection: Selection) -> None:
    """Quick: of a modest size, and in a file, where no read waits for a writer or for the network."""
    if file_of(service.index) is not None and selection.review_count <= _QUICK_REVIEWS:
        if len(service.quick_items) >= _MOST_QUICK_ITEMS:
            service.quick_items.clear()
        service.quick_items.add(item)
