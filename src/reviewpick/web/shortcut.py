"""A way round FastAPI's layers for the picks route, as together they take longer than the picks do."""

from typing import Any
from urllib.parse import parse_qsl

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.types import ASGIApp, Receive, Scope, Send

from reviewpick.web import picks
from reviewpick.web.failures import FORESEEN, explain
from reviewpick.web.inputs import PicksQuery

(_ROUTE,) = picks.route.declared
_REPEATABLE = {"cares", "history", "shown", "stars"}


class Shortcut:
    """Calls the route's own function with the same checked query, and leaves every other request to `app`."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"].removeprefix(scope.get("root_path", "")) if scope.get("method") == "GET" else ""
        if not (found := _ROUTE.path_regex.match(path)):
            return await self.app(scope, receive, send)
        scope["route"], request = _ROUTE, Request(scope)
        try:
            reply = await picks.picks(request, found["item"], _query_of(scope))
        except Exception as error:
            await (await explain(request, error))(scope, receive, send)
            if not isinstance(error, FORESEEN):
                raise  # for the server to log
        else:
            await reply(scope, receive, send)


def _query_of(scope: Scope) -> PicksQuery:
    given: dict[str, Any] = {}
    for name, value in parse_qsl(scope["query_string"].decode(errors="replace")):
        if name in _REPEATABLE:
            given.setdefault(name, []).append(value)
        else:
            given[name] = value
    try:
        return PicksQuery.model_validate(given)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None
