"""The rate limit on events."""

import ipaddress
import time
from collections import Counter

from starlette.exceptions import HTTPException

from reviewpick.web import limits


class Throttle:
    """Counts events by sender and by the minute. The limit on them all also bounds the table's size."""

    def __init__(self) -> None:
        self._start = time.monotonic()
        self._sent: Counter[str] = Counter()
        self._total = 0

    def admit(self, address: str, events: int) -> None:
        now, sender = time.monotonic(), _sender(address)
        if now - self._start >= 60:
            self._start, self._sent, self._total = now, Counter(), 0
        if (
            self._sent[sender] + events > limits.EVENTS_A_MINUTE_FROM_ONE
            or self._total + events > limits.EVENTS_A_MINUTE_FROM_ALL
        ):
            raise too_many(int(self._start + 60 - now) + 1)
        self._sent[sender] += events
        self._total += events


def too_many(seconds: int) -> HTTPException:
    return HTTPException(429, f"Too many events. Try again in {seconds} seconds.", {"Retry-After": str(seconds)})


def _sender(address: str) -> str:
    """One IPv6 customer has a whole /64 to send from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or parsed.packed[:8].hex())
