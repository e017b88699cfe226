"""What can become of a page, and the report of a run."""

from dataclasses import dataclass
from enum import StrEnum


class Outcome(StrEnum):
    WAITING = "waiting"
    READ = "read"
    PASSED = "passed"  # not a web page, or one already read under another address
    SKIPPED = "skipped"  # not asked for: forbidden, filtered out or on another host
    MISSING = "missing"
    FAILED = "failed"


class PageError(Exception):
    """One page gives nothing, and the crawl goes on."""

    def __init__(self, outcome: Outcome, cause: str, *, site_at_fault: bool = False) -> None:
        super().__init__(cause)
        self.outcome, self.site_at_fault = outcome, site_at_fault


class SiteError(Exception):
    """A site must be left alone for the rest of this run. Its pages stay in the frontier."""


@dataclass(frozen=True)
class Problem:
    url: str
    outcome: Outcome
    cause: str


@dataclass(frozen=True)
class Report:
    """The collection so far. Only `pages_fetched` and `stopped` are about this run alone."""

    reviews: int
    items: int
    without_text: int  # ratings that came with no words, which are left out
    pages_fetched: int
    pages_read: int
    pages_waiting: int
    problems: list[Problem]
    stopped: dict[str, str]  # why each site that was given up was given up
