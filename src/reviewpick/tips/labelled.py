"""Read pairs of a sentence and a tip that somebody has labelled as matching or not."""

import math
from typing import Any

import polars as pl

from reviewpick.errors import SourceError
from reviewpick.sources.cells import as_text, map_distinct
from reviewpick.sources.formats.opening import naming, open_tables
from reviewpick.sources.formats.tables import BROKEN, Spool, Table
from reviewpick.sources.markup import plain_text
from reviewpick.sources.values import flag

_NEEDED = ("sentence", "tip", "match")
_SCHEMA = pl.Schema({"sentence": pl.String(), "tip": pl.String(), "match": pl.Boolean(), "group": pl.String()})


def read_labelled_pairs(source: Any) -> pl.DataFrame:
    """sentence, tip, match and group (null if there is none), from a frame or from any file that `read` takes."""
    spool, frames = Spool(math.inf), [_SCHEMA.to_frame()]
    with spool.files:
        for table in open_tables(source, None, spool, _NEEDED):
            if table.parts:
                with naming(table.name):
                    frames.append(_pairs(table))
    pairs = pl.concat(frames)
    if pairs["match"].n_unique() < 2:
        raise SourceError("The labelled pairs need examples of both kinds. Add pairs that match and pairs that do not.")
    return pairs


def _pairs(table: Table) -> pl.DataFrame:
    names = {name.strip().lower(): name for name in table.columns}
    if missing := [name for name in _NEEDED if name not in names]:
        raise SourceError(f"The labelled pairs have no column {missing[0]!r}. Give sentence, tip and match.")
    cells = pl.concat(table.batches([*(names.get(name, name) for name in _SCHEMA), BROKEN]), how="vertical_relaxed")
    pairs = pl.DataFrame({name: as_text(cells[names.get(name, name)]) for name in _SCHEMA})
    pairs = pairs.with_columns(plain_text(pairs["sentence"]), plain_text(pairs["tip"]))
    pairs = pairs.with_columns(pl.all().str.strip_chars().replace("", None))
    blank = pairs.select(pl.all_horizontal(pl.all().is_null())).to_series()
    pairs = pairs.with_columns(match=map_distinct(pairs["match"], flag, pl.Boolean))
    faulty = (pairs.select(pl.any_horizontal(pl.col(*_NEEDED).is_null())).to_series() & ~blank) | cells[
        BROKEN
    ].is_not_null()
    if faulty.any():
        row = table.first_row + faulty.arg_true()[0]
        raise SourceError(f"Row {row:,} needs a sentence, a tip, and true or false under match. Mend it or remove it.")
    return pairs.filter(~blank)
