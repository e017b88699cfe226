"""Turn one batch of raw cells into the standard columns. Nothing here guesses, or remembers another batch."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from reviewpick.arrays import Array
from reviewpick.errors import SourceError
from reviewpick.sources import ids
from reviewpick.sources.cells import FEW, as_text, is_missing, map_distinct, matching, put, tally
from reviewpick.sources.columns import SCHEMA, SINGLE_ITEM
from reviewpick.sources.dates import days, find_order, parse_date
from reviewpick.sources.leaving_out import rows_to_leave_out
from reviewpick.sources.limits import LONGEST_ID, LONGEST_TEXT
from reviewpick.sources.mapping import Roles, standard_roles
from reviewpick.sources.markup import plain_text
from reviewpick.sources.messages import excerpt
from reviewpick.sources.ratings import FIVE, Scale, stars
from reviewpick.sources.repeats import content_marks
from reviewpick.sources.values import count, flag, photo_count
from reviewpick.sources.vocabulary import WORDS


@dataclass
class Plan:
    """Everything that was settled about a table before its rows are cleaned."""

    roles: Roles
    scale: Scale = FIVE
    date_order: str | None = None
    typed: bool = True  # the source has a schema
    strict: bool = False  # stop at a cell that cannot be read, where a file's would be left empty and counted


@dataclass
class Cleaned:
    frame: pl.DataFrame  # a row for each raw row, those to leave out included
    left_out: dict[int, str]  # row -> cause
    unreadable: Counter[str] = field(default_factory=Counter)

    def kept_rows(self) -> Array:
        return np.delete(np.arange(self.frame.height), list(self.left_out))

    def kept(self) -> pl.DataFrame:
        return self.frame[self.kept_rows()] if self.left_out else self.frame


def clean(frame: pl.DataFrame) -> pl.DataFrame:
    """Clean a frame that is in the standard column names, as `read` would, but each row on its own.

    Ratings must run from 1 to 5. Rows without text or an item are dropped; repeats and clashing ids stay.
    """
    if "text" not in frame:
        raise SourceError("There is no text column. Rename the column that holds the reviews to text.")
    order = find_order(tally(days(frame["date"])), "date") if "date" in frame else None
    return convert(frame, Plan(standard_roles(frame.columns), date_order=order, strict=True)).kept()


def convert(raw: pl.DataFrame, plan: Plan, first_row: int = 1) -> Cleaned:
    cells = {role: raw[column] for role, column in plan.roles.columns.items()}
    _check_lengths(cells, first_row)
    made = _identities(cells, plan, raw.height) | {"text": _text(cells)}
    if "title" in cells:
        titles = plain_text(cells["title"])
        made["title"] = put(titles, matching(titles, rf"^(?i:{WORDS['automatic_titles']})$"), None)
    left_out = rows_to_leave_out(raw, plan.roles, made)

    unreadable: Counter[str] = Counter()
    for name, (column, rule) in _measures(cells, plan).items():
        made[name] = map_distinct(column, rule, SCHEMA[name])
        for row, value in _lost(column, made[name]):
            if row not in left_out:
                if plan.strict:
                    raise _unreadable(name, value, first_row + row)
                unreadable[name] += 1

    if "review_id" not in made or made["review_id"].null_count():
        derived = content_marks(made)
        made["review_id"] = made["review_id"].fill_null(derived) if "review_id" in made else derived
    return Cleaned(pl.DataFrame([made[name].alias(name) for name in SCHEMA if name in made]), left_out, unreadable)


def _lost(cells: pl.Series, values: pl.Series) -> list[tuple[int, object]]:
    """The rows and cells that hold something, but gave no value."""
    if values.null_count() == cells.null_count():
        return []
    rows = (values.is_null() & cells.is_not_null()).arg_true()
    return [(row, cell) for row, cell in zip(rows, cells.gather(rows), strict=True) if not is_missing(cell)]


def _check_lengths(cells: dict[str, pl.Series], first_row: int) -> None:
    for role, column in cells.items():
        limit = LONGEST_ID if role.endswith("_id") else LONGEST_TEXT
        if column.dtype != pl.String or role == "photos" or (len(column) <= FEW and column.estimated_size() <= limit):
            continue
        if (column.str.len_bytes() > limit).any() and (long := column.str.len_chars() > limit).any():
            raise SourceError(
                f'Row {first_row + long.arg_true()[0]:,} has over {limit:,} characters in "{column.name}", the limit. '
                "Shorten the cell or remove the row."
            )


def _identities(cells: dict[str, pl.Series], plan: Plan, height: int) -> dict[str, pl.Series]:
    made: dict[str, pl.Series] = {
        role: ids.ids(cells[role], plan.typed) for role in ("item_id", "review_id") if role in cells
    }
    if "item_id" not in made:
        made["item_id"] = pl.Series([SINGLE_ITEM]).new_from_index(0, height)
    if "item_name" in cells:
        made["item_name"] = plain_text(cells["item_name"])
    if "author" in cells:
        made["author"] = ids.shown_names(cells["author"])
    if "user_id" in cells or "email" in cells:
        made["user_id"] = ids.users(cells, plan.roles.guest_id, plan.typed)
    return made


def _text(cells: dict[str, pl.Series]) -> pl.Series:
    parts = [plain_text(cells["text"])] if "text" in cells else []
    for role in ("pros", "cons"):
        if role in cells:
            side = plain_text(cells[role])
            parts.append(f"{role.title()}: " + put(side, matching(side, rf"^(?i:{WORDS['nothing_to_say']})\.?$"), None))
    if len(parts) == 1:
        return parts[0]
    return plain_text(pl.select(pl.concat_str(parts, separator="\n", ignore_nulls=True)).to_series())


def _measures(cells: dict[str, pl.Series], plan: Plan) -> dict[str, tuple[pl.Series, Callable[[Any], Any]]]:
    """For each column that is not text: its cells, and the rule that reads one."""
    cells = dict(cells)
    if "date" in cells:
        cells["date"] = days(cells["date"])
    if "rating" in cells and "rating_top" in cells:
        ratings = as_text(cells["rating"])
        cells["rating"] = (ratings + "/" + as_text(cells["rating_top"])).fill_null(ratings)
    rules: dict[str, Callable[[Any], Any]] = {
        "rating": partial(stars, scale=plan.scale),
        "helpful_votes": count,
        "date": partial(parse_date, order=plan.date_order),
        "verified": flag,
        "incentivised": flag,
        "photos": photo_count,
    }
    return {name: (cells[name], rule) for name, rule in rules.items() if name in cells}


def _unreadable(column: str, value: object, row: int) -> SourceError:
    wanted = {
        "rating": "1 to 5, or name the scale with --rating-scale (rating_scale= in Python)",
        "date": "a date such as 2024-03-31",
        "verified": "true or false",
        "incentivised": "true or false",
    }
    return SourceError(f'Row {row:,} has the {column} "{excerpt(value)}". Give {wanted.get(column, "a count")}.')
