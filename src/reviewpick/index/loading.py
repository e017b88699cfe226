"""Stream reviews and tips from a source into a draft index."""

import logging
from collections.abc import Iterable
from typing import Any

import polars as pl

from reviewpick.errors import SourceError
from reviewpick.index.learning import Progress
from reviewpick.sources.columns import SINGLE_ITEM
from reviewpick.sources.reading import Reading
from reviewpick.store import records, texts
from reviewpick.store.database import Session

log = logging.getLogger("reviewpick")


def batches_of(source: Any) -> Iterable[pl.DataFrame]:
    """A source's cleaned frames. Rows left out are logged, unless the caller holds the report."""
    if isinstance(source, list) and not source:
        return
    reading = source if isinstance(source, Reading) else Reading(source)
    yield from reading
    if reading is not source and reading.report.rows_kept < reading.report.rows_read:
        log.warning(" ".join(reading.report.summary()))


def load(session: Session, table: texts.Table, source: Any, forgotten: set[str], progress: Progress) -> None:
    count = 0
    progress(f"Reading {table}", 0, None)
    for frame in batches_of(source):
        if forgotten:
            frame = frame.filter([texts.digest(table, review_id) not in forgotten for review_id in frame["review_id"]])
        seqs = texts.take_seqs(session, frame.height)
        texts.insert(session, table, texts.to_rows(table, frame, seqs))
        count += frame.height
        progress(f"Reading {table}", count, None)
    if not count and table == "reviews":
        raise SourceError("There is no review to build from. Check the source with: reviewpick inspect")


def check_tips_fit(session: Session) -> None:
    if records.counts(session)["tips"] and not texts.any_tip_has_reviews(session):
        cause = (
            "The tips name no item"
            if texts.find(session, "tips", "item_id", [SINGLE_ITEM])
            else "No tip is of an item that has reviews"
        )
        raise SourceError(f"{cause}. Give them an item_id column with the same ids as the reviews.")
