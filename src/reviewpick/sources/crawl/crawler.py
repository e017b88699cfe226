"""Crawl from seed addresses and write the reviews found as JSON Lines."""

import os
from collections.abc import Callable, Iterable
from importlib.metadata import version
from pathlib import Path

from reviewpick.errors import RequestError, SourceError, require_extra
from reviewpick.sources.crawl.outcomes import Report

DELAY = 1.0
MAX_PAGES = 1_000
MAX_PAGE_MB = 5.0


def collect(
    seeds: str | Iterable[str],
    output: str | os.PathLike[str],
    *,
    whole_site: bool = True,
    only: str | Iterable[str] = (),
    skip: str | Iterable[str] = (),
    delay: float = DELAY,
    max_pages: int = MAX_PAGES,
    max_page_mb: float = MAX_PAGE_MB,
    contact: str | None = None,
    refresh: bool = False,
    progress: Callable[[int, str], None] | None = None,
) -> Report:
    """Collect the schema.org reviews on the seeds' hosts into `output` (PeRView, section 3.1).

    The crawl is kept in `output` + ".crawl", and a second call goes on from there.

    Args:
        seeds: Addresses of pages or sitemaps. No other host is ever asked for anything.
        output: A .jsonl file, rewritten at the end of each run with all that was found so far.
        whole_site: Follow links and sitemaps. If false, read the seeds and their further pages of reviews.
        only: Follow a link only if its address contains one of these texts.
        skip: Follow no link whose address contains one of these texts.
        delay: The least seconds between requests to one host. The site may ask for more.
        max_pages: The most pages to fetch in this run.
        max_page_mb: The largest page to read, once unpacked.
        contact: An e-mail or web address for the User-Agent header, where a site's owner can reach you.
        refresh: Fetch again the pages that earlier runs read.
        progress: Called before each page with the number fetched so far and the page's address.

    Raises:
        SourceError: No review has been found. The message says why.
    """
    require_extra("collect", "httpx", "selectolax", "protego")
    from reviewpick.sources.crawl.fetching import Fetcher, new_client
    from reviewpick.sources.crawl.pace import Pace
    from reviewpick.sources.crawl.rows import review_rows, write_rows
    from reviewpick.sources.crawl.state import open_state
    from reviewpick.sources.crawl.walk import Plan, Walk

    _check_limits(delay, max_pages, max_page_mb)
    plan = Plan(_addresses(_listed(seeds)), whole_site, _listed(only), _listed(skip), int(max_page_mb * 1e6))
    output, user_agent = Path(output), _user_agent(contact)
    with open_state(_state_path(output)) as state, new_client(user_agent) as client:
        state.reopen(everything=refresh)
        pace = Pace(delay, state)
        walk = Walk(plan, state, Fetcher(client, pace), pace)
        try:
            walk.run(max_pages, progress)
        finally:  # Ctrl-C too leaves a file of what there is
            found = review_rows(state.findings())
            if rows := [row for row in found if row["text"]]:
                write_rows(rows, output)
        report = Report(
            reviews=len(rows),
            items=len({row["item_id"] for row in rows}),
            without_text=len(found) - len(rows),
            pages_fetched=walk.fetched,
            pages_read=state.pages_read(),
            pages_waiting=walk.pages_waiting(),
            problems=state.problems(),
            stopped=walk.stopped,
        )
    if not rows:
        raise SourceError(f"No review was found. {_why_nothing(report)}")
    return report


def _listed(values: str | Iterable[str]) -> list[str]:
    return [values] if isinstance(values, str) else list(values)


def _addresses(seeds: list[str]) -> list[str]:
    from reviewpick.sources.crawl.addresses import resolve, without_tracking

    if not seeds:
        raise RequestError("There is no address to start from. Give at least one page or sitemap.")
    addresses = []
    for seed in seeds:
        if (address := resolve(seed)) is None:
            shown = seed.rpartition("@")[2][:200]  # never repeat a password
            raise RequestError(f"Cannot start from {shown!r}. Give a full http:// or https:// address, with no login.")
        addresses.append(without_tracking(address))
    return addresses


def _check_limits(delay: float, max_pages: int, max_page_mb: float) -> None:
    if not 0 <= delay <= 86_400:
        raise RequestError(f"A delay of {delay} makes no sense. Give the seconds between requests, from 0 to 86400.")
    if max_pages < 0:
        raise RequestError(f"A limit of {max_pages} pages makes no sense. Give 0 or more.")
    if not 0 < max_page_mb <= 1_000:
        raise RequestError(f"A page size of {max_page_mb} MB makes no sense. Give a size above 0, up to 1000.")


def _user_agent(contact: str | None) -> str:
    if contact and not (contact.isascii() and contact.isprintable()):
        raise RequestError("The contact goes in a header. Give an e-mail or web address in plain ASCII, on one line.")
    return f"reviewpick/{version('reviewpick')} (review collector{f'; {contact}' if contact else ''})"


def _state_path(output: Path) -> Path:
    if output.suffix.lower() not in (".jsonl", ".ndjson") or output.is_dir():
        raise RequestError(f"The output is a JSON Lines file, which {output} is not. Name one such as reviews.jsonl.")
    if not output.parent.is_dir():
        raise RequestError(f"There is no folder {output.parent}. Create it, or choose another output.")
    path = output.with_name(output.name + ".crawl")
    if output.exists() and output.stat().st_size and not path.exists():
        raise RequestError(f"{output} exists, with no crawl to go on from. Move it away, or choose another output.")
    return path


def _why_nothing(report: Report) -> str:
    if report.stopped:
        return " ".join(f"Gave up on {site}: {cause}" for site, cause in report.stopped.items())
    if report.pages_waiting:
        return f"{report.pages_waiting:,} pages are still waiting: run the same command to go on."
    problem = f" The first problem: {report.problems[0].url} {report.problems[0].cause}." if report.problems else ""
    if not report.pages_read:
        return f"No page could be read, so check the address.{problem}"
    return (
        f"No page of the {report.pages_read:,} read has review text in schema.org markup. "
        f"If scripts load the reviews, ask the site for an export.{problem}"
    )
