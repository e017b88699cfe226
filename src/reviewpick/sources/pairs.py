"""Read the (item, reader) pairs that a batch asks for."""

import math
from typing import Any

import polars as pl

from reviewpick.errors import SourceError
from reviewpick.sources.formats.frames import from_pandas
from reviewpick.sources.formats.opening import naming, open_tables
from reviewpick.sources.formats.tables import BROKEN, Spool, Table
from reviewpick.sources.ids import ids
from reviewpick.sources.messages import listed
from reviewpick.sources.vocabulary import rank

_SCHEMA = pl.Schema({"item_id": pl.String(), "user_id": pl.String()})


def read_pairs(source: Any) -> pl.DataFrame:
    """item_id and user_id (null for nobody) of every row that is not blank, in order."""
    if isinstance(source, list) and all(isinstance(pair, tuple) and len(pair) == 2 for pair in source) and source:
        source = [dict(zip(_SCHEMA, pair, strict=True)) for pair in source]
    if hasattr(source, "itertuples"):
        source = from_pandas(source)
    if isinstance(source, pl.DataFrame) and _is_plain(source):
        return source[list(_SCHEMA)].cast(_SCHEMA)
    spool = Spool(math.inf)
    frames = [_SCHEMA.to_frame()]
    with spool.files:
        for table in open_tables(source, None, spool, ["email"]):
            if table.parts:
                with naming(table.name):
                    frames.append(_pairs(table))
    return pl.concat(frames, rechunk=True)


def _is_plain(frame: pl.DataFrame) -> bool:
    types = [frame.schema.get(name, pl.Null) for name in _SCHEMA]
    return all(dtype == pl.String or dtype.is_integer() for dtype in types) and not frame["item_id"].null_count()


def _pairs(table: Table) -> pl.DataFrame:
    item = _column(table, "item_id", "item_name")
    if item is None:
        raise SourceError(f"No column names the item among {listed(table.sample())}. Call one item_id.")
    user = _column(table, "user_id", "email", "author")
    if user is None and len(table.columns) == 2 and BROKEN not in table.columns:  # or nobody would get own picks
        raise SourceError(f"No column names the reader among {listed(table.sample())}. Call one user_id, or drop it.")
    cells = pl.concat(table.batches([item, user or "user_id", BROKEN]), how="vertical_relaxed")
    pairs = pl.DataFrame(
        {"item_id": ids(cells[item], table.typed), "user_id": ids(cells[user or "user_id"], table.typed)}
    )
    faulty = pairs["item_id"].is_null() & (pairs["user_id"].is_not_null() | cells[BROKEN].is_not_null())
    if faulty.any():
        row = table.first_row + faulty.arg_true()[0]
        raise SourceError(f"Row {row:,} has no item, or more cells than the header. Mend the row or remove it.")
    return pairs.drop_nulls("item_id")


def _column(table: Table, *roles: str) -> str | None:
    for role in roles:
        if named := [(tier, name) for name in table.columns if (tier := rank(role, name)) is not None]:
            return min(named)[1]
    return None
