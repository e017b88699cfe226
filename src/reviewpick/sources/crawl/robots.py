"""What a site's robots.txt allows (RFC 9309)."""

import time
from collections.abc import Callable

from protego import Protego

from reviewpick.sources.crawl.addresses import host, origin
from reviewpick.sources.crawl.fetching import Fetcher
from reviewpick.sources.crawl.outcomes import PageError, SiteError
from reviewpick.sources.crawl.pace import Pace

NAME = "reviewpick"
MAX_BYTES = 2_000_000
FRESH_SECONDS = 24 * 3600.0


class Robots:
    def __init__(self, fetcher: Fetcher, pace: Pace, check_redirect: Callable[[str], None]) -> None:
        self._fetcher, self._pace, self._check_redirect = fetcher, pace, check_redirect
        self._known: dict[str, tuple[float, Protego]] = {}

    def allows(self, url: str) -> bool:
        return self._rules(origin(url)).can_fetch(url, NAME)

    def sitemaps(self, site: str) -> list[str]:
        return list(self._rules(site).sitemaps)

    def _rules(self, site: str) -> Protego:
        if site not in self._known or time.monotonic() - self._known[site][0] > FRESH_SECONDS:
            rules = Protego.parse(self._text(site))
            self._pace.at_least(host(site), rules.crawl_delay(NAME) or 0)
            if (rate := rules.request_rate(NAME)) and rate.requests > 0:
                self._pace.at_least(host(site), rate.seconds / rate.requests)
            self._known[site] = time.monotonic(), rules
        return self._known[site][1]

    def _text(self, site: str) -> str:
        """A site without the file allows everything. One whose file cannot be had allows nothing."""
        try:
            reply = self._fetcher.get(f"{site}/robots.txt", {"*": MAX_BYTES}, self._check_redirect)
        except PageError as error:
            raise SiteError(f"its robots.txt {error}. Check the address, or try later.") from error
        if reply.status // 100 not in (2, 4):
            raise SiteError(f"its robots.txt gives HTTP {reply.status}. Try later.")
        return reply.body.decode("utf-8-sig", errors="replace")
