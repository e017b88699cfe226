"""Routes that check who is asking before they read a byte of the body, and then read only so many."""

from collections.abc import Callable, Coroutine
from typing import Any, TypeAlias, TypeVar

from fastapi import Request, Response
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException
from starlette.types import Message

from reviewpick.web import limits
from reviewpick.web.access import Rule
from reviewpick.web.replies import Failure
from reviewpick.web.service import service_of

Handler: TypeAlias = Callable[[Request], Coroutine[Any, Any, Response]]
Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])

_FAILURES = {
    400: "The request cannot be read. The HTTP server answers an address of over 64 KiB itself, in plain text.",
    401: "The credential is missing, wrong or expired.",
    403: "Not allowed, or turned off.",
    404: "No such item or reader.",
    413: "The body is too large.",
    415: "The body is not marked as JSON.",
    422: "A value makes no sense.",
    429: "Too many events.",
    503: "The index cannot be used just now.",
}


class Routes:
    """A module's routes, under one heading of the OpenAPI document."""

    def __init__(self, heading: str) -> None:
        self.heading = heading
        self.declared: list[APIRoute] = []

    def __call__(
        self,
        line: str,
        rule: Rule,
        *,
        fails: tuple[int, ...] = (),
        body_bytes: int = limits.BODY_BYTES,
        **options: Any,
    ) -> Callable[[Endpoint], Endpoint]:
        """Declare a route such as "GET /health"."""
        method, path = line.split()
        statuses = {400, 403, 422, 503, *fails, *([401] if rule.accepts else [])}
        if method == "POST":
            statuses |= {413, 415}
        if ":path}" in path:
            statuses.add(404)
        failures = {status: {"model": Failure, "description": _FAILURES[status]} for status in sorted(statuses)}
        failures[400]["content"] = {"text/plain": {}}

        class GuardedRoute(APIRoute):
            def get_route_handler(self) -> Handler:
                handle = super().get_route_handler()

                async def guarded(request: Request) -> Response:
                    rule.check(request, service_of(request).settings)
                    return await handle(_limited_json(request, body_bytes) if method == "POST" else request)

                return guarded

        def declare(endpoint: Endpoint) -> Endpoint:
            guarded = GuardedRoute(
                path,
                endpoint,
                methods=[method],
                responses=options.pop("responses", {}) | failures,
                openapi_extra={"security": [{scheme: []} if scheme else {} for scheme in rule.accepts]},
                tags=[self.heading],
                operation_id=endpoint.__name__,
                **options,
            )
            self.declared.append(guarded)
            return endpoint

        return declare


def _limited_json(request: Request, most: int) -> Request:
    if not request.headers.get("content-type", "").lower().startswith("application/json"):
        raise HTTPException(415, "Send JSON, with the header Content-Type: application/json.")
    declared, received = int(request.headers.get("content-length", 0)), 0

    async def receive() -> Message:
        nonlocal received
        if declared <= most:
            message = await request.receive()
            received += len(message.get("body", b""))
            if received <= most:
                return message
        raise HTTPException(413, f"The body is over {most:,} bytes. Send it in parts.")

    return Request(request.scope, receive)
