"""The application: routes, failures and middleware put together."""

from collections.abc import Sequence
from typing import Any

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline

import reviewpick
from reviewpick.index.index import Index
from reviewpick.store.places import Place
from reviewpick.web import access, operations, pages, picks, reads, writes
from reviewpick.web.failures import handle_failures
from reviewpick.web.gate import Gate
from reviewpick.web.service import Service
from reviewpick.web.settings import Settings


def create_app(
    index: Index | Place, *, api_key: str | None = None, origins: Sequence[str] = (), events: bool = False
) -> FastAPI:
    """The service as an ASGI app, to run or to mount in your own. `index` is an index, or where one is.

    Writes, `user=` and the explorer always need `api_key`, or a reader's token signed with it. `origins` are the
    sites whose pages may call the service, and `events` lets the widget on those pages report to it.
    """
    settings = Settings(api_key, origins, events)
    return app_for(index if isinstance(index, Index) else reviewpick.open(index), settings)


def app_for(index: Index, settings: Settings) -> FastAPI:
    # The docs page gets its scripts from here, as one from elsewhere could read whatever staff can.
    app = FastAPIOffline(
        title="reviewpick",
        version=reviewpick.__version__,
        summary="The few reviews worth each reader's time.",
        redoc_url=None,
        redirect_slashes=False,
    )
    app.state.service = service = Service(index, settings)
    # First in line, as each route that is tried costs every request after it.
    app.router.routes[:0] = [r for part in (picks, reads, writes, operations, pages) for r in part.route.router.routes]
    handle_failures(app)
    if settings.origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.origins,
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization"],
            allow_private_network=True,
            max_age=7200,
        )
    app.add_middleware(Gate, service=service)
    describe = app.openapi

    def openapi() -> dict[str, Any]:
        document = describe()
        document["components"]["securitySchemes"] = access.SCHEMES
        return document

    app.openapi = openapi  # type: ignore[method-assign]
    return app
