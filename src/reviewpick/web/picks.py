"""The route that sits in a page's path: one reader's picks for one item."""

from collections.abc import Mapping
from typing import Annotated, Any

import orjson
from anyio import to_thread
from fastapi import Query, Request, Response

from reviewpick.index.results import Selection
from reviewpick.web import access, replies
from reviewpick.web.inputs import PicksQuery
from reviewpick.web.routing import Routes
from reviewpick.web.service import Service, service_of

route = Routes("Picks")

_USUAL_OPTIONS = {"user", "k", "method"}
_USUAL_K = PicksQuery.model_fields["k"].default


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
    usual = options.get("method", "personal") == "personal" and options.keys() <= _USUAL_OPTIONS
    selection = await service.quick.select(item, user, options.get("k", _USUAL_K)) if usual else None
    if selection is None:
        selection = await to_thread.run_sync(_select, service, item, options)
        service.quick.admit(item, selection)
    return orjson.dumps(selection.to_dict())


def _select(service: Service, item: str, options: Mapping[str, Any]) -> Selection:
    service.check_item(item)
    return service.index.select(item, **options)
