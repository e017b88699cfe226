"""What the routes share: the index, the settings, and the queues that keep slow work out of the way."""

from typing import Annotated

from anyio import CapacityLimiter
from fastapi import Depends, Request

from reviewpick.index.browsing import has_item
from reviewpick.index.index import Index
from reviewpick.web.failures import unknown_item
from reviewpick.web.metrics import Metrics
from reviewpick.web.quick import QuickLane
from reviewpick.web.settings import Settings
from reviewpick.web.throttle import Throttle

SCOPE_KEY = "reviewpick.service"


class Service:
    def __init__(self, index: Index, settings: Settings) -> None:
        self.index, self.settings = index, settings
        # Writes and batches wait in queues of their own, so that they never hold the threads that reads need.
        self.writes = CapacityLimiter(1)
        self.batches = CapacityLimiter(1)
        self.quick = QuickLane(index)
        self.throttle = Throttle()
        self.metrics = Metrics(index)

    def check_item(self, item: str) -> None:
        """A product with no reviews is an everyday request, and this spares it the search for a near miss."""
        if not has_item(self.index, item):
            raise unknown_item()


def service_of(request: Request) -> Service:
    service: Service = request.scope[SCOPE_KEY]
    return service


async def _served(request: Request) -> Service:
    return service_of(request)


Served = Annotated[Service, Depends(_served)]
