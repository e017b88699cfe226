"""The other routes that read: items, readers and batches."""

from typing import Annotated, Any

from anyio import to_thread
from fastapi import HTTPException, Query, Request, Response

from reviewpick.errors import RequestError, UnknownItemError
from reviewpick.index.browsing import find_readers, newest_reviews
from reviewpick.web import access, replies
from reviewpick.web.inputs import Batch, InterestsQuery, Page, Search, rows_of
from reviewpick.web.routing import Routes
from reviewpick.web.service import Served

route = Routes("Items and readers")


@route("GET /v1/items", access.STAFF, response_model=list[replies.Item])
def items(service: Served, query: Annotated[Search, Query()]) -> Any:
    """The items whose id or name holds every word of `search`, the most reviewed first."""
    return [row._asdict() for row in service.index.items(query.search, limit=query.limit)]


@route("GET /v1/items/{item:path}/overview", access.PUBLIC, response_model=list[replies.Topic])
def overview(service: Served, item: str) -> Any:
    """For each aspect, how many of the item's reviews mention, praise and fault it."""
    service.check_item(item)
    return [topic._asdict() for topic in service.index.overview(item)]


@route("GET /v1/items/{item:path}/all-reviews", access.PUBLIC, response_model=list[replies.Review])
def all_reviews(service: Served, item: str, query: Annotated[Page, Query()]) -> Any:
    """A page of all the item's reviews, the newest first."""
    service.check_item(item)
    return newest_reviews(service.index, item, query.offset, query.limit)


@route("GET /v1/items/{item:path}/interests", access.PUBLIC_OR_READER)
def interests(
    request: Request, service: Served, item: str, query: Annotated[InterestsQuery, Query()]
) -> dict[str, float]:
    """What a reader is predicted to care about in an item: weights by aspect, summing to 1."""
    if query.user:
        access.check_reader(request, service.settings, query.user)
    service.check_item(item)
    return service.index.interests(item, query.user, predictor=query.predictor)


@route("GET /v1/readers", access.STAFF, response_model=list[replies.Reader])
def readers(service: Served, query: Annotated[Search, Query()]) -> Any:
    """Readers whose id begins with `search`."""
    return [row._asdict() for row in find_readers(service.index, query.search, query.limit)]


@route("GET /v1/readers/{user:path}/profile", access.READER, response_model=replies.Profile)
def profile(service: Served, user: str) -> Any:
    """A reader's keywords and named things, each with its tone."""
    try:
        return service.index.profile(user).to_dict()
    except RequestError as error:  # the reader has written nothing
        raise HTTPException(404, str(error)) from None


@route("POST /v1/batch", access.STAFF, fails=(404,), response_model=list[replies.BatchPick])
async def batch(service: Served, body: Batch) -> Response:
    """The ids of the picks for many pairs of item and reader: a row a pick, in the order of the pairs."""

    def answer() -> str:
        pairs = [{"user_id": None} | pair for pair in rows_of(body.pairs)]
        try:
            return service.index.select_many(pairs, **body.model_dump(exclude={"pairs"})).write_json()
        except UnknownItemError as error:  # staff may be told which item, and what is near it
            raise HTTPException(404, str(error)) from None

    return Response(await to_thread.run_sync(answer, limiter=service.batches), media_type="application/json")
