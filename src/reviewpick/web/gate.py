"""What every request passes through: the check for strangers, the headers of every reply, and the clock."""

import time

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from reviewpick.web import local
from reviewpick.web.failures import failure
from reviewpick.web.service import Service


class Gate:
    def __init__(self, app: ASGIApp, service: Service) -> None:
        self.app, self.settings, self.timer = app, service.settings, service.metrics.timer

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        start, status = time.perf_counter(), 500

        async def send_marked(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, headers = message["status"], dict(message["headers"])
                # A reply may be personal, and a removed review must not live on in a cache.
                kept = [] if b"cache-control" in headers else [(b"cache-control", b"private, no-store")]
                message["headers"] = [*message["headers"], (b"x-content-type-options", b"nosniff"), *kept]
            await send(message)

        refusal = self.settings.trusts_this_machine and local.stranger(scope, self.settings.origins)
        try:
            await (failure(403, refusal) if refusal else self.app)(scope, receive, send_marked)
        finally:
            route = getattr(scope.get("route"), "name", None) or "other"
            self.timer(route, status).observe(time.perf_counter() - start)
