"""Read reviews from any source into the standard columns."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import polars as pl

from reviewpick.errors import SourceError
from reviewpick.sources.cleaning import Cleaned, convert
from reviewpick.sources.columns import SCHEMA, complete
from reviewpick.sources.dates import ORDERS
from reviewpick.sources.formats.opening import naming, open_tables
from reviewpick.sources.formats.tables import Spool
from reviewpick.sources.leaving_out import WITHHELD
from reviewpick.sources.limits import BATCH_BYTES
from reviewpick.sources.planning import Survey, find_clashes, make_plans, survey_tables
from reviewpick.sources.ratings import named_scale
from reviewpick.sources.repeats import SeenIds, set_apart
from reviewpick.sources.report import REPEAT, Report

_HELD_BYTES = 200_000_000  # parsed rows past this wait on disk


class Reading:
    """The reviews of a source as cleaned frames of bounded size. Once they are read, `report` says how it went.

    The arguments are those of `read`.
    """

    def __init__(
        self,
        source: Any,
        *,
        columns: Mapping[str, str] | None = None,
        query: str | None = None,
        rating_scale: str | int | None = None,
        date_order: str | None = None,
    ) -> None:
        if date_order is not None and str(date_order).lower() not in ORDERS:
            raise SourceError(f'"{date_order}" is not a date order. Give one of {", ".join(ORDERS)}.')
        self._source, self._named, self._query = source, dict(columns or {}), query
        self.scale = None if rating_scale is None else named_scale(rating_scale)
        self._order = date_order and date_order.lower()
        self.report = Report()

    def __iter__(self) -> Iterator[pl.DataFrame]:
        waiting: list[pl.DataFrame] = []  # many small files make one batch
        size = 0.0
        for frame in self._frames(_HELD_BYTES):
            waiting.append(frame)
            size += frame.estimated_size()
            if size > BATCH_BYTES / 2:
                yield pl.concat(waiting, rechunk=True)
                waiting, size = [], 0
        if waiting:
            yield pl.concat(waiting, rechunk=True)

    def whole(self) -> pl.DataFrame:
        """All of the reviews in one frame."""
        frames = list(self._frames(math.inf))
        return frames[0] if len(frames) == 1 else pl.concat(frames, rechunk=True)

    def _frames(self, room: float) -> Iterator[pl.DataFrame]:
        report = self.report = Report()
        spool = Spool(room)
        with spool.files:
            tables = open_tables(self._source, self._query, spool, [name for name in self._named.values() if name])
            surveys = survey_tables(tables, self._named, report)
            plans = make_plans(surveys, self.scale, self._order, report)
            clashes, seen, names = find_clashes(surveys, plans), SeenIds(), _standard_names(surveys)
            for survey, plan in zip(surveys, plans, strict=True):
                first_row = survey.table.first_row
                for raw in survey.table.batches(survey.columns()):
                    with naming(survey.table.name):
                        cleaned = convert(raw, plan, first_row)
                    frame = self._keep(cleaned, clashes, seen)
                    self._account(cleaned, survey.table.name, first_row)
                    first_row += raw.height
                    if frame.height:
                        yield frame if frame.columns == names else complete(frame)[names]
        if not report.rows_kept:
            fix = "keep them with --column status=" if WITHHELD in report.left_out else "name the columns with --column"
            raise SourceError(
                f"No review is left of {report.rows_read:,} read: {report.causes()}. "
                f"Check the rows, or {fix} (columns= in Python)."
            )

    def _keep(self, cleaned: Cleaned, clashes: pl.Series | None, seen: SeenIds) -> pl.DataFrame:
        given = cleaned.frame["review_id"]
        if clashes is not None and len(clashes):
            cleaned.frame = set_apart(cleaned.frame, clashes)
        rows = cleaned.kept_rows()
        review_ids = cleaned.frame["review_id"]
        repeats = seen.repeats(review_ids.gather(rows) if cleaned.left_out else review_ids)
        cleaned.left_out |= dict.fromkeys(rows[repeats].tolist(), REPEAT)
        if clashes is not None:
            self.report.renamed += int((given != review_ids).gather(cleaned.kept_rows()).sum())
        return cleaned.kept()

    def _account(self, cleaned: Cleaned, table: str, first_row: int) -> None:
        self.report.rows_read += cleaned.frame.height
        self.report.unreadable += cleaned.unreadable
        by_cause = defaultdict(list)
        for row, cause in cleaned.left_out.items():
            by_cause[cause].append(row)
        for cause, rows in by_cause.items():
            self.report.leave_out(table, cause, pl.Series(rows) + first_row, cleaned.frame["text"].gather(rows))


def _standard_names(surveys: list[Survey]) -> list[str]:
    roles = {"user_id" if role == "email" else role for survey in surveys for role in survey.roles.columns}
    return [name for name in SCHEMA if name in roles or name in ("item_id", "review_id", "text")]


def read(
    source: Any,
    *,
    columns: Mapping[str, str] | None = None,
    query: str | None = None,
    rating_scale: str | int | None = None,
    date_order: str | None = None,
) -> pl.DataFrame:
    """Reviews in the standard columns, cleaned, in their order. Reading the result again changes nothing.

    Args:
        source: A path, several, a folder, "-" for standard input, an open file, a polars or pandas frame, a list of
            dicts, or a database address or connection.
        columns: Names that settle a column's role, as in {"text": "Body"}. An empty name says that no column has it.
        query: The SQL to run, where the source is a database.
        rating_scale: 5, 10, 100, a range such as "0-4", or "thumbs", where the values leave it open.
        date_order: "dmy", "mdy" or "ymd", where the values leave it open.

    Raises:
        SourceError: The source cannot be read, can be read in two ways, passes a limit, or holds no review.
    """
    return Reading(source, columns=columns, query=query, rating_scale=rating_scale, date_order=date_order).whole()
