"""The application: routes, failures and middleware put together."""

from collections.abc import Sequence
from typing import Any

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from starlette.types import ASGIApp

import reviewpick
from reviewpick.index.index import Index
from reviewpick.store.places import Place
from reviewpick.web import access, operations, pages, picks, reads, writes
from reviewpick.web.failures import handle_failures
from reviewpick.web.gate import Gate
from reviewpick.web.service import Service
from reviewpick.web.settings import Settings
from reviewpick.web.shortcut import Shortcut


def create_app(
    index: Index | Place, *, api_key: str | None = None, origins: Sequence[str] = (), events: bool = False
) -> ASGIApp:
    """The service as an ASGI app, to run or to mount in your own. `index` is an index, or where one is.

    Writes, `user=` and the explorer always need `api_key`, or a reader's token signed with it. `origins` are the
    sites whose pages may call the service, and `events` lets the widget on those pages report to it.
    """
    settings = Settings(api_key, origins, events)
    return app_for(index if isinstance(index, Index) else reviewpick.open(index), settings)


def app_for(index: Index, settings: Settings) -> ASGIApp:
    return Gate(Shortcut(api()), Service(index, settings))


def api() -> FastAPI:
    # The docs page gets its scripts from here, as one from elsewhere could read whatever staff can.
    app = FastAPIOffline(
        title="reviewpick",
        version=reviewpick.__version__,
        summary="The few reviews worth each reader's time.",
        redoc_url=None,
        redirect_slashes=False,
    )
    for part in (picks, reads, writes, operations, pages):
        app.routes.extend(part.route.declared)
    handle_failures(app)
    describe = app.openapi

    def openapi() -> dict[str, Any]:
        document = describe()
        document["components"]["securitySchemes"] = access.SCHEMES
        return document

    app.openapi = openapi  # type: ignore[method-assign]
    return app
