"""A way round FastAPI's layers for the picks route, as together they take longer than the picks do."""

import re
from functools import lru_cache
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
_SHORT_QUERY = 200  # bytes
_PLAIN_USER = re.compile(rb"(?:^|&)user=([\w.~-]+)(?=&|\Z)")


class Shortcut:
    """Answers as the route does, from the same checked query, and leaves every other request to `app`."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"].removeprefix(scope.get("root_path", "")) if scope.get("method") == "GET" else ""
        if not (found := _ROUTE.path_regex.match(path)):
            return await self.app(scope, receive, send)
        scope["route"], request = _ROUTE, Request(scope)
        try:
            body = await picks.answer(request, found["item"], _options_of(scope["query_string"]))
        except Exception as error:
            await (await explain(request, error))(scope, receive, send)
            if not isinstance(error, FORESEEN):
                raise  # for the server to log
        else:
            headers = [(b"content-length", b"%d" % len(body)), (b"content-type", b"application/json")]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            await send({"type": "http.response.body", "body": body})


def _options_of(query: bytes) -> dict[str, Any]:
    """A shop's pages send the same few queries but for the reader, so the rest is checked once."""
    if len(query) > _SHORT_QUERY:
        return _checked(query)
    if not (user := _PLAIN_USER.search(query)):
        return _checked(query) if b"user" in query else _checked_once(query)  # no reader's id is kept
    rest = _checked_once(query[: user.start()] + query[user.end() :])
    return _checked(query) if "user" in rest else rest | {"user": user[1].decode()}


def _checked(query: bytes) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for name, value in parse_qsl(query.decode(errors="replace")):
        if name in _REPEATABLE:
            given.setdefault(name, []).append(value)
        else:
            given[name] = value
    try:
        return picks.options_of(PicksQuery.model_validate(given))
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None


_checked_once = lru_cache(1024)(_checked)
