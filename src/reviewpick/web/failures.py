"""Every failure as JSON of one shape, with the right status and nothing of the server's insides."""

import json
import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from reviewpick.errors import RequestError, ReviewpickError, SourceError, UnknownItemError

log = logging.getLogger("reviewpick")
FORESEEN = (HTTPException, RequestValidationError, ReviewpickError)
_MOST_CHARACTERS = 1_000  # a message may quote the request


def failure(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    body = json.dumps({"status": status, "detail": message[:_MOST_CHARACTERS]})
    return Response(body, status, headers, "application/json")


def handle_failures(app: FastAPI) -> None:
    for kind in (*FORESEEN, Exception):
        app.add_exception_handler(kind, explain)


def unknown_item() -> HTTPException:
    """With no guesses at what was meant, as the list of items is not public."""
    return HTTPException(404, "There are no reviews of this item. Check its id with /v1/items?search=")


async def explain(request: Request, error: Exception) -> Response:
    if isinstance(error, UnknownItemError):
        error = unknown_item()
    if isinstance(error, HTTPException):
        hint = ". The routes are listed at /docs" if error.detail == HTTPStatus(error.status_code).phrase else ""
        return failure(error.status_code, error.detail + hint, error.headers)
    if isinstance(error, RequestValidationError):
        return failure(422, " ".join(map(_in_words, error.errors()[:3])))
    if isinstance(error, RequestError | SourceError):
        return failure(422, str(error))
    if isinstance(error, ReviewpickError):
        log.error("%s", error)
        return failure(503, "The index cannot be used just now. The server's log says why.")
    # The error goes on to the server, which logs it and drops the connection.
    return failure(500, "Something went wrong. The server's log says what.", {"Connection": "close"})


def _in_words(fault: Mapping[str, Any]) -> str:
    place, cause = ".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, ").rstrip(".")
    return f"{place}: {cause}." if place else f"{cause}."
