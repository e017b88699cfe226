"""The rows that are not reviews to show, each with its cause."""

import re
from collections.abc import Callable
from typing import Any

import polars as pl

from reviewpick.sources.cells import map_distinct
from reviewpick.sources.formats.tables import BROKEN
from reviewpick.sources.ids import ids
from reviewpick.sources.mapping import Roles
from reviewpick.sources.values import flag
from reviewpick.sources.vocabulary import is_named

WITHHELD = "marked spam, hidden or unpublished"
_WITHHOLDS: dict[str, Callable[[Any], bool]] = {
    "status": lambda value: is_named("withheld", str(value)),
    "approved": lambda value: flag(value) is not True,
    "shown": lambda value: flag(value) is False or _WITHHOLDS["status"](value),
    "hidden": lambda value: flag(value) is True or _WITHHOLDS["status"](value),
    "deleted_on": lambda value: bool(re.search("[1-9]", str(value))),
}


def rows_to_leave_out(raw: pl.DataFrame, roles: Roles, made: dict[str, pl.Series]) -> dict[int, str]:
    """Row -> cause, from the raw cells and the columns `made` of them. A later cause overrides an earlier one."""
    cells = {role: raw[column] for role, column in roles.columns.items()}
    causes: dict[int, str] = {}

    def mark(rows: pl.Series, cause: str) -> None:
        causes.update(dict.fromkeys(rows.arg_true().to_list(), cause))

    if made["item_id"].null_count():
        mark(made["item_id"].is_null(), "without an item")
    if made["text"].null_count():
        mark(made["text"].is_null(), "without text")
    if "reply_to" in cells:
        mark(ids(cells["reply_to"], typed=False) != "0", "replying to a review")
    for role, column in roles.moderation:
        mark(map_distinct(raw[column], _WITHHOLDS[role], pl.Boolean), WITHHELD)
    if len(cells) > 1 and raw.height > 1:
        first, second, *_ = cells.values()
        if first.dtype == second.dtype == pl.String:
            mark((first == first.name.strip()) & (second == second.name.strip()), "repeating the header")
    if BROKEN in raw:
        mark(raw[BROKEN].is_not_null(), "with more cells than the header")
    return causes
