"""The routes for whoever runs the service."""

from typing import Any

from fastapi import Response

from reviewpick.web import access, replies
from reviewpick.web.routing import Routes
from reviewpick.web.service import Served

route = Routes("Operations")


@route("GET /health", access.PUBLIC)
def health(service: Served) -> replies.Health:
    """Whether the index can be read."""
    _ = service.index.aspects
    return replies.Health(status="ok")


@route("GET /v1/info", access.STAFF)
def info(service: Served) -> dict[str, Any]:
    """Counts, versions, the aspects, and how many reviews have changed since the model was learned."""
    return service.index.info()


@route("GET /metrics", access.STAFF, response_class=Response, responses={200: {"content": {"text/plain": {}}}})
def metrics(service: Served) -> Response:
    """Metrics in Prometheus's text format."""
    return Response(service.metrics.page(), media_type="text/plain; version=0.0.4")
