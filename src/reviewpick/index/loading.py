"""Read reviews and tips from a source, for an update or into a draft index."""

import logging
from collections.abc import Iterator
from typing import Any

import polars as pl

from reviewpick.errors import SourceError
from reviewpick.index.learning import Progress
from reviewpick.sources.columns import SINGLE_ITEM
from reviewpick.sources.ratings import FIVE, THUMBS
from reviewpick.sources.reading import Reading
from reviewpick.store import journal, records, texts
from reviewpick.store.database import Session

log = logging.getLogger("reviewpick")


def batches_of(source: Any, built_scale: str | None = None) -> Iterator[pl.DataFrame]:
    """A source's cleaned frames. Rows left out are logged, unless the caller holds the report.

    `built_scale` is the rating scale of the index that the rows are for, as a few ratings cannot show their own.
    """
    if reading := _reading(source):
        yield from _batches(reading, logged=reading is not source)
        others = _scales(reading) - {built_scale}
        if built_scale and others and reading.scale is None:
            raise SourceError(
                f"The index was built from ratings {built_scale}, and these could be that or {min(others)}. "
                "Say which with --rating-scale (in Python, reviewpick.Reading(source, rating_scale=...))."
            )


def load(session: Session, table: texts.Table, source: Any, forgotten: set[str], progress: Progress) -> None:
    count, reading = 0, _reading(source)
    progress(f"Reading {table}", 0, None)
    for frame in _batches(reading, logged=reading is not source) if reading else ():
        frame = without_forgotten(frame, table, forgotten)
        texts.insert(session, table, texts.to_rows(table, frame, texts.take_seqs(session, frame.height)))
        count += frame.height
        progress(f"Reading {table}", count, None)
    if table == "reviews":
        if not (reading and count):
            raise SourceError("There is no review to build from. Check the source with: reviewpick inspect")
        records.put_rating_scale(session, max(_scales(reading) - {str(FIVE), str(THUMBS)}, default=None))


def without_forgotten(frame: pl.DataFrame, table: texts.Table, digests: set[str]) -> pl.DataFrame:
    if not (digests and frame.height):
        return frame
    return frame.filter([journal.digest(table, review_id) not in digests for review_id in frame["review_id"]])


def check_tips_fit(session: Session) -> None:
    if records.counts(session)["tips"] and not texts.any_tip_has_reviews(session):
        cause = (
            "The tips name no item"
            if texts.find(session, "tips", "item_id", [SINGLE_ITEM])
            else "No tip is of an item that has reviews"
        )
        raise SourceError(f"{cause}. Give them an item_id column with the same ids as the reviews.")


def _reading(source: Any) -> Reading | None:
    if isinstance(source, list) and not source:
        return None
    return source if isinstance(source, Reading) else Reading(source)


def _batches(reading: Reading, *, logged: bool) -> Iterator[pl.DataFrame]:
    yield from reading
    if logged and reading.report.rows_kept < reading.report.rows_read:
        log.warning(" ".join(reading.report.summary()))


def _scales(reading: Reading) -> set[str]:
    return {table.rating_scale for table in reading.report.tables if table.rating_scale}
