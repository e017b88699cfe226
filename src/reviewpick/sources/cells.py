"""Apply a plain Python rule to a column, at a cost that suits one row and a million."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import polars as pl

FEW = 32  # up to here, a Python loop is quicker than starting a polars query

# How programs spell "no value" in a text file.
MISSING = r"NaN|nan|NaT|null|NULL|None|undefined|N/A|n/a|<NA>|\\N|#N/A|#(?:VALUE|REF|DIV/0|NUM|NULL)!|#NAME\?"
_MISSING = re.compile(rf"\s*(?:{MISSING}|NA|Null|-+|–|—)?\s*")


def is_missing(value: object) -> bool:
    return value is None or bool(_MISSING.fullmatch(str(value)))


def strings(name: str, values: Sequence[str | None]) -> pl.Series:
    try:
        return pl.Series(name, values, pl.String)
    except (UnicodeError, TypeError):  # half of an emoji, which UTF-8 cannot hold
        return pl.Series(name, [value and whole_characters(value) for value in values], pl.String)


def whole_characters(text: str) -> str:
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def as_text(column: pl.Series) -> pl.Series:
    return column if column.dtype == pl.String else column.cast(pl.String)


def matching(column: pl.Series, *patterns: str) -> list[int]:
    """The rows that hold any of `patterns`, which must mean the same to `re` and to polars."""
    if len(column) <= FEW:
        search = re.compile("|".join(patterns)).search
        return [row for row, value in enumerate(column.to_list()) if value is not None and search(value)]
    found = pl.any_horizontal(pl.first().str.contains(pattern) for pattern in patterns)
    return column.to_frame().select(found).to_series().arg_true().to_list()


def map_distinct(column: pl.Series, rule: Callable[[Any], Any], dtype: pl.DataType | type[pl.DataType]) -> pl.Series:
    """`rule` of every cell that is not null, called once for each distinct value."""
    if len(column) <= FEW or column.null_count() == len(column):
        return pl.Series(column.name, [None if value is None else rule(value) for value in column.to_list()], dtype)
    distinct = column.drop_nulls().unique()
    results = pl.Series([rule(value) for value in distinct.to_list()], dtype=dtype)
    return column.replace_strict(distinct, results, default=None, return_dtype=dtype)


def amend(column: pl.Series, pattern: str, rule: Callable[[str], str | None]) -> pl.Series:
    """Put `rule` of each cell that holds `pattern` in its place."""
    rows = matching(column, pattern)
    return put(column, rows, map_distinct(column.gather(rows), rule, pl.String)) if rows else column


def put(column: pl.Series, rows: Sequence[int], values: pl.Series | None) -> pl.Series:
    return column.clone().scatter(rows, values) if rows else column


def tally(column: pl.Series) -> Counter[Any]:
    """How often each value occurs, nulls aside."""
    if len(column) <= FEW:
        return Counter(value for value in column.to_list() if value is not None)
    return Counter(dict(column.drop_nulls().rename("value").value_counts().iter_rows()))
