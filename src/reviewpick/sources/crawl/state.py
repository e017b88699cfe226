"""The frontier and all that was found, in one SQLite file. A page enters it whole or not at all."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from reviewpick.errors import StoreError
from reviewpick.sources.crawl.addresses import origin
from reviewpick.sources.crawl.findings import Findings
from reviewpick.sources.crawl.outcomes import Outcome, Problem

_FORMAT = 0x72706301  # "rpc" and a version
_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {_FORMAT};
CREATE TABLE pages (
    url TEXT NOT NULL UNIQUE, site TEXT NOT NULL, rank INTEGER NOT NULL, sitemap INTEGER NOT NULL,
    repeats INTEGER NOT NULL, failures INTEGER NOT NULL DEFAULT 0, outcome TEXT NOT NULL DEFAULT 'waiting',
    cause TEXT, findings TEXT
);
CREATE INDEX frontier ON pages (site, failures, rank) WHERE outcome = 'waiting';
CREATE TABLE pauses (host TEXT PRIMARY KEY, until REAL NOT NULL);
COMMIT;
"""


class Rank(IntEnum):
    """The order of the frontier, so that a limit on pages is spent where reviews are likeliest."""

    SEED = 0
    MORE_REVIEWS = 1
    LISTED = 2
    SITEMAP = 3
    LINKED = 4


class Lead(NamedTuple):
    url: str
    rank: int
    sitemap: bool = False
    repeats: int = 0  # pages in a row, on the way here, that showed nothing new


class State:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def reopen(self, *, everything: bool) -> None:
        """Put back what may go differently this time, or every page."""
        with self._db:
            self._db.execute(
                "UPDATE pages SET outcome = 'waiting', cause = NULL WHERE ? OR outcome IN ('failed', 'skipped')",
                [everything],
            )

    def add(self, leads: Iterable[Lead]) -> None:
        with self._db:
            self._add(leads)

    def next_lead(self, site: str, last_rank: Rank) -> Lead | None:
        """Pages that failed before come last, so that they cannot hold up the rest."""
        row = self._db.execute(
            "SELECT url, rank, sitemap, repeats FROM pages WHERE outcome = 'waiting' AND site = ? AND rank <= ? "
            "ORDER BY failures, rank, rowid LIMIT 1",
            [site, last_rank],
        ).fetchone()
        return Lead(*row) if row else None

    def was_read(self, url: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM pages WHERE url = ? AND outcome = 'read'", [url]).fetchone())

    def record(self, lead: Lead, url: str, findings: Findings | None, leads: list[Lead], fault: str | None) -> None:
        """Keep a page that was read at `url`, which is the lead's own address unless it redirected."""
        with self._db:
            self._add([lead._replace(url=url), *leads])
            self._settle(lead.url, Outcome.PASSED, None, None)
            self._settle(url, Outcome.READ, fault, findings.to_json() if findings else None)

    def record_nothing(self, url: str, outcome: Outcome, cause: str) -> None:
        """What a page gave earlier is dropped only when the page is gone, not when it is out of reach."""
        with self._db:
            if outcome in (Outcome.MISSING, Outcome.PASSED):
                self._settle(url, outcome, cause, None)
            else:
                self._db.execute(
                    "UPDATE pages SET outcome = ?, cause = ?, failures = failures + ? WHERE url = ?",
                    [outcome, cause, outcome is Outcome.FAILED, url],
                )

    def pause(self, host: str, until: float) -> None:
        with self._db:
            self._db.execute("REPLACE INTO pauses VALUES (?, ?)", [host, until])

    def paused_until(self, host: str) -> float:
        return float(self._db.execute("SELECT total(until) FROM pauses WHERE host = ?", [host]).fetchone()[0])

    def findings(self) -> list[Findings]:
        """Short addresses first, so that the order does not depend on how the crawl went."""
        rows = self._db.execute("SELECT findings FROM pages WHERE findings IS NOT NULL ORDER BY length(url), url")
        return [Findings.from_json(text) for (text,) in rows]

    def pages_read(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM pages WHERE outcome = 'read'").fetchone()[0])

    def pages_waiting(self, site: str, last_rank: Rank) -> int:
        query = "SELECT count(*) FROM pages WHERE outcome = 'waiting' AND site = ? AND rank <= ?"
        return int(self._db.execute(query, [site, last_rank]).fetchone()[0])

    def problems(self) -> list[Problem]:
        rows = self._db.execute(
            "SELECT url, outcome, cause FROM pages WHERE cause IS NOT NULL AND (outcome != 'passed' OR rank = 0) "
            "ORDER BY rank, rowid"
        )
        return [Problem(url, Outcome(outcome), cause) for url, outcome, cause in rows]

    def _add(self, leads: Iterable[Lead]) -> None:
        self._db.executemany(
            "INSERT INTO pages (url, rank, sitemap, repeats, site) VALUES (?, ?, ?, ?, ?) ON CONFLICT (url) DO UPDATE "
            "SET rank = min(rank, excluded.rank), sitemap = max(sitemap, excluded.sitemap) "
            "WHERE excluded.rank < rank OR excluded.sitemap > sitemap",
            ((*lead, origin(lead.url)) for lead in leads),
        )

    def _settle(self, url: str, outcome: Outcome, cause: str | None, findings: str | None) -> None:
        self._db.execute(
            "UPDATE pages SET outcome = ?, cause = ?, findings = ?, failures = 0 WHERE url = ?",
            [outcome, cause, findings, url],
        )


@contextmanager
def open_state(path: Path) -> Iterator[State]:
    """Open or create the file, and hold it against other collectors until the block ends."""
    foreign = f"{path} is not a crawl of this version of reviewpick. Move it away, or choose another output."
    try:
        with closing(sqlite3.connect(path, timeout=0)) as db:
            db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
            if db.execute("PRAGMA application_id").fetchone()[0] != _FORMAT:
                if db.execute("SELECT 1 FROM sqlite_master").fetchone():
                    raise StoreError(foreign)
                db.executescript(_SCHEMA)
            db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
            yield State(db)
    except sqlite3.DatabaseError as error:
        known = {
            sqlite3.SQLITE_BUSY: f"Another collector is using {path}. Wait for it, or choose another output.",
            sqlite3.SQLITE_NOTADB: foreign,
        }
        other = f"Cannot keep the crawl in {path}: {error}. Check the folder and its free space, then run again."
        raise StoreError(known.get(error.sqlite_errorcode, other)) from error
