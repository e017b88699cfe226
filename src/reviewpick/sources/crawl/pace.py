"""When each host may next be asked."""

import time
from collections import defaultdict
from datetime import UTC
from email.utils import parsedate_to_datetime

from reviewpick.sources.crawl.outcomes import SiteError
from reviewpick.sources.crawl.state import State

LONGEST_WAIT = 600.0
LONGEST_PAUSE = 7 * 24 * 3600.0
_MOST_SLOWDOWN = 16.0


class Pace:
    def __init__(self, delay: float, state: State) -> None:
        self._state = state
        self._delay: dict[str, float] = defaultdict(lambda: delay)
        self._slowdown: dict[str, float] = defaultdict(lambda: 1.0)
        self._answered: dict[str, float] = defaultdict(lambda: float("-inf"))

    def seconds_left(self, host: str) -> float:
        rested = self._answered[host] + self._delay[host] * self._slowdown[host]
        return max(0.0, rested - time.monotonic(), self._state.paused_until(host) - time.time())

    def wait(self, host: str) -> None:
        pause = self._state.paused_until(host) - time.time()
        if pause > LONGEST_WAIT:
            raise SiteError(f"it asks for a pause of {pause / 60:,.0f} minutes. Run the same command after that.")
        time.sleep(self.seconds_left(host))

    def answered(self, host: str, *, strained: bool) -> None:
        """Double the delay when a host is in trouble, and ease back as it recovers."""
        self._answered[host] = time.monotonic()
        self._slowdown[host] = min(_MOST_SLOWDOWN, max(1.0, self._slowdown[host] * (2 if strained else 0.8)))

    def at_least(self, host: str, delay: float) -> None:
        if delay > max(LONGEST_WAIT, self._delay[host]):
            raise SiteError(f"it asks for {delay:g} seconds between pages. To go that slowly, add --delay {delay:g}.")
        self._delay[host] = max(self._delay[host], delay)

    def pause(self, host: str, seconds: float) -> None:
        """Kept on disk, so that starting again does not cut the pause short."""
        self._state.pause(host, time.time() + min(seconds, LONGEST_PAUSE))


def retry_after(value: str, server_date: str) -> float | None:
    """The seconds that a Retry-After header asks for. A date is read by the server's own clock."""
    if value.isascii() and value.replace(".", "", 1).isdigit():
        return float(value)
    until = _timestamp(value)
    return None if until is None else max(0.0, until - (_timestamp(server_date) or time.time()))


def _timestamp(http_date: str) -> float | None:
    try:
        moment = parsedate_to_datetime(http_date)
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
