"""One run over the frontier: choose a page, fetch it if allowed, and note what it gives."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from reviewpick.sources.crawl import sitemaps
from reviewpick.sources.crawl.addresses import host, on_site, origin, without_tracking
from reviewpick.sources.crawl.fetching import Fetcher, Reply, gunzip
from reviewpick.sources.crawl.outcomes import Outcome, PageError, SiteError
from reviewpick.sources.crawl.pace import Pace
from reviewpick.sources.crawl.pages import Page, read_page
from reviewpick.sources.crawl.robots import Robots
from reviewpick.sources.crawl.state import Lead, Rank, State

MAX_FAILURES_IN_A_ROW = 20
MAX_REPEATS = 10


@dataclass(frozen=True)
class Plan:
    seeds: Sequence[str]
    whole_site: bool
    only: Sequence[str]
    skip: Sequence[str]
    max_page_bytes: int


class Walk:
    def __init__(self, plan: Plan, state: State, fetcher: Fetcher, pace: Pace) -> None:
        self._plan, self._state, self._fetcher, self._pace = plan, state, fetcher, pace
        self._seeds = set(plan.seeds)
        self._hosts = dict.fromkeys(map(host, plan.seeds))
        self._sites = [f"{scheme}://{name}" for name in self._hosts for scheme in ("https", "http")]
        self._last_rank = Rank.LINKED if plan.whole_site else Rank.MORE_REVIEWS
        self._robots = Robots(fetcher, pace, self._check_host)
        self._unmapped = set(map(origin, plan.seeds)) if plan.whole_site else set()
        self._failures: Counter[str] = Counter()
        self._contents: set[int] = set()
        self.fetched = 0
        self.stopped: dict[str, str] = {}

    def run(self, max_pages: int, progress: Callable[[int, str], None] | None) -> None:
        self._state.add(Lead(seed, Rank.SEED) for seed in self._plan.seeds)
        while self.fetched < max_pages and (lead := self._next_lead()):
            if progress:
                progress(self.fetched, lead.url)
            try:
                self._visit(lead)
            except SiteError as error:
                self.stopped[origin(lead.url)] = str(error)

    def pages_waiting(self) -> int:
        return sum(self._state.pages_waiting(site, self._last_rank) for site in self._sites)

    def _next_lead(self) -> Lead | None:
        """From the host that is ready first, so that one host's delay is another's turn."""
        sites = [site for site in self._sites if site not in self.stopped]
        sites.sort(key=lambda site: self._pace.seconds_left(host(site)))
        return next(filter(None, (self._state.next_lead(site, self._last_rank) for site in sites)), None)

    def _visit(self, lead: Lead) -> None:
        site = origin(lead.url)
        if site in self._unmapped:
            self._add_sitemaps(site)
        try:
            self._check_wanted(lead)
            self.fetched += 1
            reply = self._fetcher.get(lead.url, self._sizes(lead), self._check_redirect)
            self._read(lead, reply)
            self._failures[site] = 0
        except PageError as error:
            guess = lead.rank == Rank.SITEMAP and lead.url == f"{site}/sitemap.xml" and not error.site_at_fault
            self._state.record_nothing(lead.url, Outcome.PASSED if guess else error.outcome, str(error))
            self._failures[site] += error.site_at_fault
            if self._failures[site] >= MAX_FAILURES_IN_A_ROW:
                cause = f"{MAX_FAILURES_IN_A_ROW} pages in a row failed, and the last {error}."
                raise SiteError(f"{cause} Run the same command later.") from error

    def _add_sitemaps(self, site: str) -> None:
        listed = self._within(self._robots.sitemaps(site), f"{site}/") or [f"{site}/sitemap.xml"]
        self._state.add(Lead(url, Rank.SITEMAP, sitemap=True) for url in listed)
        self._unmapped.remove(site)

    def _check_wanted(self, lead: Lead) -> None:
        if lead.url not in self._seeds:
            narrowed = self._plan.only and not lead.sitemap and lead.rank != Rank.MORE_REVIEWS
            if self._is_skipped(lead.url) or (narrowed and not any(part in lead.url for part in self._plan.only)):
                raise PageError(Outcome.SKIPPED, "is left out by --only or --skip")
        if not self._robots.allows(lead.url):
            raise PageError(Outcome.SKIPPED, "is forbidden by robots.txt")

    def _is_skipped(self, url: str) -> bool:
        return any(part in url for part in self._plan.skip)

    def _check_host(self, target: str) -> None:
        if host(target) not in self._hosts:
            raise PageError(Outcome.SKIPPED, f"redirects to {origin(target)}, which is followed only if it is a seed")

    def _check_redirect(self, target: str) -> None:
        self._check_host(target)
        if self._is_skipped(target):
            raise PageError(Outcome.SKIPPED, "is left out by --only or --skip")
        try:
            if origin(target) not in self.stopped and not self._robots.allows(target):
                raise PageError(Outcome.SKIPPED, "redirects to a page that robots.txt forbids")
        except SiteError as error:  # the target's trouble must not stop the site that pointed to it
            self.stopped[origin(target)] = str(error)
        if origin(target) in self.stopped:
            raise PageError(Outcome.FAILED, f"redirects to {origin(target)}, which was given up")
        if self._state.was_read(without_tracking(target)):
            raise PageError(Outcome.PASSED, "redirects to a page that is already read")

    def _sizes(self, lead: Lead) -> dict[str, int]:
        sizes = dict.fromkeys(("text/html", "application/xhtml+xml"), self._plan.max_page_bytes)
        return sizes | {"*": sitemaps.MAX_BYTES} if lead.sitemap or lead.url in self._seeds else sizes

    def _read(self, lead: Lead, reply: Reply) -> None:
        if reply.status in (404, 410):
            raise PageError(Outcome.MISSING, f"gives HTTP {reply.status}")
        if reply.status >= 300:
            raise PageError(Outcome.FAILED, f"gives HTTP {reply.status}", site_at_fault=not lead.sitemap)
        url = without_tracking(reply.url)
        if lead.sitemap or lead.url in self._seeds:
            body = gunzip(reply.body, sitemaps.MAX_BYTES) if reply.body.startswith(b"\x1f\x8b") else reply.body
            if sitemaps.is_sitemap(body):
                sitemap = sitemaps.read_sitemap(body)
                self._state.record(lead, url, None, self._sitemap_leads(lead, sitemap, url), sitemap.fault)
                return
            if lead.sitemap:
                raise PageError(Outcome.FAILED, "is not a sitemap")
            if "html" not in reply.headers.get("content-type", "html").lower():
                raise PageError(Outcome.PASSED, "is neither a web page nor a sitemap")
        page = read_page(reply)
        self._state.record(lead, url, page.findings, self._page_leads(lead, page), page.fault)

    def _sitemap_leads(self, lead: Lead, sitemap: sitemaps.Sitemap, url: str) -> list[Lead]:
        """What a sitemap lists counts as seeds if the sitemap is one."""
        page_rank, map_rank = (Rank.SEED, Rank.SEED) if lead.rank == Rank.SEED else (Rank.LISTED, Rank.SITEMAP)
        pages = [Lead(link, page_rank) for link in self._within(sitemap.pages, url)]
        return pages + [Lead(link, map_rank, sitemap=True) for link in self._within(sitemap.sitemaps, url)]

    def _page_leads(self, lead: Lead, page: Page) -> list[Lead]:
        """Some sites offer a next page for ever, so a list is dropped once its pages keep saying the same."""
        content = hash((*page.findings.reviews, *page.links))
        repeats = lead.repeats + 1 if content in self._contents else 0
        self._contents.add(content)
        promising = lead.rank == Rank.SEED or (page.findings.reviews and not repeats)
        rank = Rank.MORE_REVIEWS if promising else Rank.LINKED
        leads = [Lead(link, rank, repeats=repeats) for link in page.same_list if repeats < MAX_REPEATS]
        leads += [Lead(link, Rank.LINKED) for link in page.links]
        return [found for found in leads if host(found.url) in self._hosts]

    def _within(self, links: list[str], page: str) -> list[str]:
        return [url for link in links if (url := on_site(link, page)) and host(url) in self._hosts]
