"""The routes that write. Each reply is sent once its transaction is durable, and each request is safe to repeat."""

from collections import Counter
from collections.abc import Callable
from typing import Annotated, Any

from anyio import to_thread
from fastapi import Path, Request

from reviewpick.errors import RequestError
from reviewpick.index.events import Event, record_events
from reviewpick.index.results import Changes
from reviewpick.web import access, limits, replies
from reviewpick.web.inputs import Additions, WidgetEvents, rows_of
from reviewpick.web.routing import Routes
from reviewpick.web.service import Served, Service
from reviewpick.web.throttle import too_many

route = Routes("Writes")
Named = Annotated[str, Path(pattern=r"\S")]  # an erasure with its id missing must not seem to have worked


@route("POST /v1/reviews", access.WRITER, response_model=replies.Changes)
async def add(service: Served, body: Additions) -> Any:
    """Add reviews and tips, all or none. One whose `review_id` is already here is replaced."""
    if not body.reviews and not body.tips:
        raise RequestError("There is nothing to add. Send a list of reviews, of tips, or both.")
    left_out: Counter[str] = Counter()

    def write() -> Changes:
        from reviewpick.sources.reading import Reading

        # Only ever rows: `Reading` would take a string for a path or an address.
        readings = [Reading(rows_of(rows), rating_scale=5) if rows else None for rows in (body.reviews, body.tips)]
        changes = service.index.add(*readings)
        for reading in filter(None, readings):
            left_out.update(reading.report.left_out)
        return changes

    return await _in_turn(service, write) | {"left_out": left_out}


@route("DELETE /v1/reviews/{review_id:path}", access.WRITER, response_model=replies.Changes)
async def remove_review(service: Served, review_id: Named) -> Any:
    """Remove a review. An id that is not here is no error."""
    return await _in_turn(service, lambda: service.index.remove([review_id]))


@route("DELETE /v1/tips/{tip_id:path}", access.WRITER, response_model=replies.Changes)
async def remove_tip(service: Served, tip_id: Named) -> Any:
    """Remove a tip. An id that is not here is no error."""
    return await _in_turn(service, lambda: service.index.remove(tips=[tip_id]))


@route("DELETE /v1/readers/{user:path}", access.WRITER, response_model=replies.Changes)
async def forget(service: Served, user: Named) -> Any:
    """Erase all that a reader wrote, and refuse it if it is sent again."""
    return await _in_turn(service, lambda: service.index.forget([user]))


@route("POST /v1/events", access.WIDGET, fails=(429,), body_bytes=limits.EVENTS_BODY_BYTES)
async def events(request: Request, service: Served, body: WidgetEvents) -> replies.Recorded:
    """Record the widget's impressions and clicks. Off by default, and taken only from listed origins."""
    if service.writes.statistics().tasks_waiting >= limits.EVENTS_WAITING:
        raise too_many(60)
    service.throttle.admit(request.client.host if request.client else "", len(body.events))
    sent = [Event(**event.model_dump()) for event in body.events]
    recorded = await to_thread.run_sync(record_events, service.index, sent, limiter=service.writes)
    return replies.Recorded(recorded=recorded)


async def _in_turn(service: Service, write: Callable[[], Changes]) -> dict[str, Any]:
    return (await to_thread.run_sync(write, limiter=service.writes))._asdict()
