"""Read and write what users gave: reviews and tips."""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from reviewpick.store.database import Row, Session, rows_with, run_with
from reviewpick.store.schema import TABLES

if TYPE_CHECKING:
    import polars as pl

Table: TypeAlias = Literal["reviews", "tips"]
Key: TypeAlias = Literal["seq", "item_id", "review_id", "user_id"]


BOTH: tuple[Table, Table] = ("reviews", "tips")
ROW: dict[Table, Any] = {table: namedtuple(table, TABLES[table]) for table in BOTH}
Written: TypeAlias = Any  # a row of either table, with its columns by name


class Shown(NamedTuple):
    """The columns of a review that anybody may see."""

    review_id: str
    title: str | None
    text: str
    rating: float | None
    author: str | None
    date: int | None
    helpful_votes: int | None
    verified: int | None
    incentivised: int | None
    photos: int | None


_SHOWN = f"SELECT seq, {','.join(Shown._fields)} FROM reviews WHERE seq IN"


def shown_reviews(session: Session, seqs: Sequence[int]) -> list[Shown]:
    found = {row[0]: Shown._make(row[1:]) for row in rows_with(session, _SHOWN, seqs)}
    return [found[seq] for seq in seqs]


def latest_by(session: Session, table: Table, user_id: str, limit: int) -> list[str]:
    """The texts of one reader's latest reviews or tips, the oldest first."""
    rows = session.rows(f"SELECT text FROM {table} WHERE user_id = ? ORDER BY seq DESC LIMIT ?", (user_id, limit))
    return [text for (text,) in reversed(rows)]


def find(session: Session, table: Table, key: Key, values: Sequence[object]) -> list[Written]:
    return list(map(ROW[table]._make, _rows(session, table, key, values)))


def all_ids(session: Session, table: Table) -> Iterator[str]:
    return (review_id for (review_id,) in session.stream(f"SELECT review_id FROM {table}"))


def item_sizes(session: Session, item_ids: Sequence[str] | None = None) -> list[tuple[str, int]]:
    """How many reviews each item has: all of the items, or those of `item_ids` that have any."""
    select = "SELECT item_id, COUNT(*) FROM reviews"
    if item_ids is None:
        return session.rows(f"{select} GROUP BY item_id ORDER BY MIN(seq)")
    return [row for one in item_ids for row in session.rows(f"{select} WHERE item_id = ? GROUP BY item_id", (one,))]


def any_tip_has_reviews(session: Session) -> bool:
    return bool(session.rows("SELECT 1 FROM tips JOIN reviews USING (item_id) LIMIT 1"))


def of_items(session: Session, item_ids: Sequence[str]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The items' reviews and tips, by item and then in the order of input, with `seq` beside the standard columns."""
    reviews, tips = (to_frame(t, sorted(_rows(session, t, "item_id", item_ids), key=itemgetter(1, 0))) for t in BOTH)
    return reviews, tips


def to_frame(table: Table, rows: Sequence[Row]) -> pl.DataFrame:
    import polars as pl

    from reviewpick.sources.columns import SCHEMA

    types = {"seq": pl.Int64(), **SCHEMA}
    columns = zip(*rows, strict=True) if rows else [()] * len(TABLES[table])
    series = []
    for name, values in zip(TABLES[table], columns, strict=True):
        as_integer = types[name] in (pl.Date, pl.Boolean)
        series.append(
            pl.Series(name, values, pl.Int32).cast(types[name]) if as_integer else pl.Series(name, values, types[name])
        )
    return pl.DataFrame(series)


def to_rows(table: Table, frame: pl.DataFrame, seqs: Iterable[int]) -> Iterator[Row]:
    """The stored form of a frame in the standard columns."""
    import polars as pl

    def values(name: str) -> list[object]:
        if name not in frame:
            return [None] * frame.height
        column = frame[name]
        return (column.cast(pl.Int32) if column.dtype in (pl.Date, pl.Boolean) else column).to_list()

    return zip(seqs, *map(values, list(TABLES[table])[1:]), strict=True)


def take_seqs(session: Session, count: int) -> range:
    session.run("UPDATE reviewpick SET last_seq = last_seq + ?", (count,))
    last = session.rows("SELECT last_seq FROM reviewpick")[0][0]
    return range(last - count + 1, last + 1)


def insert(session: Session, table: Table, rows: Iterable[Row]) -> None:
    session.insert(table, list(TABLES[table]), rows)


def delete(session: Session, table: Table, seqs: Sequence[int]) -> None:
    run_with(session, f"DELETE FROM {table} WHERE seq IN", seqs)


def _rows(session: Session, table: Table, key: Key, values: Sequence[object]) -> list[Row]:
    return rows_with(session, f"SELECT {','.join(TABLES[table])} FROM {table} WHERE {key} IN", values)
