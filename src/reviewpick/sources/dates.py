"""Dates in any spelling. The day is the one written, whatever the time zone."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache

import polars as pl

from reviewpick.errors import SourceError
from reviewpick.sources.cells import as_text, matching
from reviewpick.sources.values import typed
from reviewpick.sources.vocabulary import WORDS, unaccented

ORDERS = ("dmy", "mdy", "ymd")
_TIME = (
    r"(?i)T?[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?: ?[ap]\.?m\b\.?)?(?: ?(?:UTC|GMT)?[+-][0-9:]{2,5}|Z)?"
)
_EPOCH = r"^(?:/Date\()?([0-9]{9,19}(?:\.[0-9]+)?|[0-9](?:\.[0-9]+)?[eE]\+?(?:0?[89]|1[0-8]))(?:[+-][0-9]{4})?(?:\)/)?$"
_THREE_NUMBERS = re.compile(r"(?<!\d)(\d{1,4})(\D{1,3})(\d{1,2})(\D{1,3})(\d{1,4})(?!\d)")
_MONTHS = [re.compile(rf"(?<![a-z])(?:{names})(?![a-z])") for names in WORDS["months"]]
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def days(column: pl.Series) -> pl.Series:
    """Dates without their time of day, which leaves few distinct values to parse."""
    if column.dtype.is_temporal():
        return column.dt.date() if column.dtype == pl.Datetime else column
    column = as_text(column)
    if not matching(column, r":|[0-9]{9}|[0-9][eE]"):
        return column
    cell = pl.first().str.strip_chars()
    ticks = cell.str.extract(_EPOCH).cast(pl.Float64)
    seconds = ticks / 1000 ** ((ticks.log10() - 8) // 3)  # from seconds, milli-, micro- or nanoseconds
    unix_day = (seconds // 86_400).cast(pl.Int32).cast(pl.Date).cast(pl.String)
    compact = cell.str.extract(r"^((?:19|20)[0-9]{2}[01][0-9][0-3][0-9])T?[0-9]{6}Z?$")
    day = pl.coalesce(compact, unix_day, cell.str.replace(_TIME, "").str.strip_chars())
    return column.to_frame().select(day).to_series()


def parse_date(value: object, order: str | None) -> date | None:
    """The date in a value of `days`. With no `order`, one that needs it is None."""
    if isinstance(value, date):
        return value
    found = readings(value)
    return found.get(order or "any") or found.get("any")


@lru_cache(maxsize=16_384)  # some forty years of days
def readings(value: object) -> dict[str, date]:
    """The date under each order of day, month and year that gives one; under "any" where the order is plain."""
    text = unaccented(typed(value)[:200])
    if re.fullmatch(r"[2-6]\d{4}(?:[.,]\d+)?", text):
        return {"any": _SPREADSHEET_EPOCH + timedelta(int(text[:5]))}
    return {order: day for order, numbers in _parts(text).items() if (day := _date(*numbers))}


def _parts(text: str) -> dict[str, tuple[str, str | int, str | int]]:
    if found := re.fullmatch(r"(\d{4})(\d\d)(\d\d)(?:\.0)?|(\d{4})[-/](\d\d?)", text):
        return {"any": (found[1] or found[4], found[2] or found[5], found[3] or 1)}
    if found := _THREE_NUMBERS.search(text):
        first, gap, second, last_gap, third = found.groups()
        if len(first) == 4:
            return {"any": (first, second, third)}
        if (gap, last_gap) == (" ", ", "):  # "02 28, 2014"
            return {"any": (third, first, second)}
        if gap[0] == "." and len(third) == 4 and int(second) <= 12:  # no country writes month.day.year
            return {"dmy": (third, second, first)}
        return {"dmy": (third, second, first), "mdy": (third, first, second), "ymd": (first, second, third)}
    named = [(found.start(), month) for month, names in enumerate(_MONTHS, 1) for found in names.finditer(text)]
    numbers = sorted(re.findall(r"\d+", text), key=lambda number: len(number) == 4)
    if not named or not (len(numbers) == 2 or [len(number) for number in numbers] == [4]):
        return {}
    return {"any": (numbers[-1], max(named)[1], numbers[0] if len(numbers) == 2 else 1)}


def _date(year: str, month: str | int, day: str | int) -> date | None:
    number = int(year) + (len(year) == 2) * (2000 if int(year) < 70 else 1900)
    try:
        return date(number, int(month), int(day)) if 1900 < number < 2200 else None
    except (ValueError, OverflowError):
        return None


def find_order(cells: Iterable[object], column: str) -> str | None:
    """The order that fits a column's dates, or None if none needs one. Stops where two fit, or none does."""
    open_dates = {str(cell): found for cell in cells if not isinstance(cell, date) and (found := readings(cell))}
    open_dates = {cell: found for cell, found in sorted(open_dates.items()) if "any" not in found}
    if not open_dates:
        return None
    fitting = [order for order in ORDERS if all(order in found for found in open_dates.values())]
    fitting = [order for order in fitting if order != "ymd"] or fitting  # a short year comes first only if it must
    fix = "Say which with --date-order dmy or --date-order mdy (date_order= in Python)."
    if not fitting:
        day_first = next((cell for cell, found in open_dates.items() if "mdy" not in found), None)
        month_first = next((cell for cell, found in open_dates.items() if "dmy" not in found), None)
        raise SourceError(f'The dates in "{column}" mix two orders, as in {day_first} and {month_first}. {fix}')
    for cell, found in open_dates.items():
        if len({found[order] for order in fitting}) > 1:
            raise SourceError(f'The date {cell} in "{column}" may be {found["dmy"]} or {found["mdy"]}. {fix}')
    return fitting[0]
