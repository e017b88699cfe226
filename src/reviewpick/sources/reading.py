"""Read reviews from any source into the standard columns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import polars as pl

from reviewpick.errors import SourceError
from reviewpick.sources.cleaning import clean


@dataclass
class Report:
    rows_read: int = 0
    rows_kept: int = 0
    left_out: dict[str, int] = field(default_factory=dict)

    def summary(self) -> list[str]:
        return [f"Read {self.rows_read:,} rows and kept {self.rows_kept:,}."]


def load(source: Any) -> pl.DataFrame:
    if isinstance(source, pl.DataFrame):
        return source
    if isinstance(source, str | Path):
        path = Path(source)
        if not path.is_file():
            raise SourceError(f"There is no file {path}. Check the path.")
        if path.suffix == ".parquet":
            return pl.read_parquet(path)
        return pl.read_csv(path, infer_schema=False) if path.suffix == ".csv" else pl.read_ndjson(path)
    if isinstance(source, list | tuple):
        if source and isinstance(source[0], Mapping):
            return pl.DataFrame(source, infer_schema_length=None)
        return pl.concat([load(part) for part in source], how="diagonal_relaxed")
    return pl.DataFrame(source)


class Reading:
    def __init__(
        self,
        source: Any,
        *,
        columns: Mapping[str, str] | None = None,
        query: str | None = None,
        rating_scale: str | int | None = None,
        date_order: str | None = None,
    ) -> None:
        self._source, self._columns = source, columns or {}
        self.report = Report()

    def __iter__(self) -> Iterator[pl.DataFrame]:
        raw = load(self._source).with_columns(**{name: pl.col(theirs) for name, theirs in self._columns.items()})
        if "text" not in raw:
            raise SourceError("No column holds the review text. Name it with --column text=NAME.")
        if raw.schema.get("date") == pl.String:
            raw = raw.with_columns(pl.col("date").str.to_date())
        if raw.schema.get("verified") == pl.String:
            raw = raw.with_columns(pl.col("verified").str.to_lowercase() == "true")
        frame = clean(raw).unique("review_id", keep="first", maintain_order=True)
        self.report = Report(raw.height, frame.height)
        yield from frame.iter_slices(50_000)


def read(
    source: Any,
    *,
    columns: Mapping[str, str] | None = None,
    query: str | None = None,
    rating_scale: str | int | None = None,
    date_order: str | None = None,
) -> pl.DataFrame:
    return pl.concat(Reading(source, columns=columns, query=query, rating_scale=rating_scale, date_order=date_order))
