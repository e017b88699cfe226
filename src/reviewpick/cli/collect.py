"""The `collect` command."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from reviewpick.cli.options import AsJson
from reviewpick.cli.terminal import show, show_json, tell
from reviewpick.escape import for_terminal
from reviewpick.sources.crawl import crawler
from reviewpick.sources.crawl.outcomes import Report

_CAUSES_SHOWN = 10


def collect(
    urls: Annotated[list[str], typer.Argument(metavar="URL...", help="Pages or sitemaps to start from.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The JSON Lines file.")] = Path("reviews.jsonl"),
    whole_site: Annotated[
        bool,
        typer.Option("--whole-site/--seeds-only", help="Follow links and sitemaps, or only further pages of reviews."),
    ] = True,
    only: Annotated[list[str] | None, typer.Option(metavar="TEXT", help="Follow only links that contain this.")] = None,
    skip: Annotated[list[str] | None, typer.Option(metavar="TEXT", help="Follow no link that contains this.")] = None,
    delay: Annotated[float, typer.Option(help="The least seconds between requests to one host.")] = crawler.DELAY,
    max_pages: Annotated[int, typer.Option(help="The most pages to fetch in this run.")] = crawler.MAX_PAGES,
    max_page_mb: Annotated[float, typer.Option(help="The largest page to read.")] = crawler.MAX_PAGE_MB,
    contact: Annotated[str | None, typer.Option(help="An e-mail or web address to show to the site's owner.")] = None,
    refresh: Annotated[bool, typer.Option("--refresh", help="Fetch again the pages that earlier runs read.")] = False,
    as_json: AsJson = False,
) -> None:
    """Collect schema.org reviews from web pages. Run it again to go on after an interruption."""
    from dataclasses import asdict

    try:
        with _progress() as progress:
            report = crawler.collect(
                urls,
                output,
                whole_site=whole_site,
                only=only or (),
                skip=skip or (),
                delay=delay,
                max_pages=max_pages,
                max_page_mb=max_page_mb,
                contact=contact,
                refresh=refresh,
                progress=progress,
            )
    except KeyboardInterrupt:
        tell(f"Interrupted. {_how_to_go_on(refresh)}")
        raise typer.Exit(130) from None
    if as_json:
        show_json(asdict(report))
    else:
        show(f"{output} holds {_count(report.reviews, 'review')} of {_count(report.items, 'item')}.")
    for line in _notes(report, refresh):
        tell(line)
    if report.stopped:
        raise typer.Exit(1)


@contextmanager
def _progress() -> Iterator[Callable[[int, str], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("Starting") as status:
        yield lambda fetched, url: status.update(Text(for_terminal(f"Page {fetched + 1:,}: {url}")))


def _notes(report: Report, refresh: bool) -> Iterator[str]:
    yield f"Fetched {_count(report.pages_fetched, 'page')} in this run; {report.pages_read:,} read in all."
    if report.without_text:
        yield f"Left out {_count(report.without_text, 'rating')} with no text."
    by_cause = defaultdict(list)
    for problem in report.problems:
        by_cause[problem.cause].append(problem.url)
    for cause, (first, *others) in list(by_cause.items())[:_CAUSES_SHOWN]:
        yield f"  {first} {cause}" + (f" (and {len(others):,} more)" if others else "")
    if len(by_cause) > _CAUSES_SHOWN:
        yield "  --json lists every problem."
    for site, cause in report.stopped.items():
        yield f"Gave up on {site}: {cause}"
    if report.pages_waiting:
        yield f"{_count(report.pages_waiting, 'page')} still to fetch. {_how_to_go_on(refresh)}"


def _how_to_go_on(refresh: bool) -> str:
    return f"Run the same command{', without --refresh,' if refresh else ''} to go on."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
