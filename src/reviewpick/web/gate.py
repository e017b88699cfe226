"""What every request passes through: the check for strangers, the headers of every reply, and the clock."""

import time

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from reviewpick.web import local
from reviewpick.web.failures import failure
from reviewpick.web.service import SCOPE_KEY, Service

_ALWAYS = [(b"x-content-type-options", b"nosniff"), (b"vary", b"Origin")]
_UNCACHED = (b"cache-control", b"private, no-store")  # a reply may be personal, and a removed review must not live on


class Gate:
    def __init__(self, app: ASGIApp, service: Service) -> None:
        self.app, self.service, origins = app, service, service.settings.origins
        # The middleware answers only preflights. For the one header of any other reply, it is too slow.
        self.preflights: ASGIApp = CORSMiddleware(
            app,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization"],
            allow_private_network=True,
            max_age=7200,
        )
        self.headers_for = {o.encode(): [*_ALWAYS, (b"access-control-allow-origin", o.encode())] for o in origins}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        start, status, settings = time.perf_counter(), 500, self.service.settings
        scope[SCOPE_KEY] = self.service
        if scope["method"] == "OPTIONS":
            app, added = self.preflights, _ALWAYS[:1]
        else:
            app, added = self.app, self.headers_for.get(dict(scope["headers"]).get(b"origin", b""), _ALWAYS)
        if settings.trusts_this_machine and (refusal := local.stranger(scope, settings.origins)):
            app = failure(403, refusal)

        async def send_marked(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, headers = message["status"], [*message["headers"], *added]
                message["headers"] = headers if _UNCACHED[0] in dict(message["headers"]) else [*headers, _UNCACHED]
            await send(message)

        try:
            await app(scope, receive, send_marked)
        finally:
            route = getattr(scope.get("route"), "name", None) or "other"
            self.service.metrics.timer(route, status).observe(time.perf_counter() - start)
