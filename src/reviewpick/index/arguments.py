"""A caller's values in plain form, whether they come from Python, NumPy, pandas or polars."""

import datetime
import math
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np

from reviewpick.errors import RequestError

_MOST = 1 << 30  # more than any item has of reviews or words, and within the arrays' integers


def is_missing(value: object) -> bool:
    """None, or what a data frame has in its place."""
    return value is None or (not isinstance(value, Iterable) and str(value) in ("nan", "NaT", "<NA>"))


def several(values: Any) -> list[Any]:
    """The members of a collection, or the one value given in its place."""
    if hasattr(values, "columns"):  # whose members are the names of its columns
        raise RequestError("A whole data frame was given where a list is needed. Give one of its columns.")
    one = isinstance(values, str | bytes) or not isinstance(values, Iterable) or getattr(values, "ndim", 1) == 0
    return [values] if one else list(values)


def count_of(name: str, value: object, least: int = 1) -> int:
    if type(value) is int and least <= value < _MOST:  # the usual case, at a tenth of the cost
        return value
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise RequestError(f"{name} is {value!r}. Give a whole number, {least} or more.")
    return min(int(value), _MOST)


def cares_of(cares: Any) -> str | dict[str, float] | None:
    """Text or weights by name; None if nothing is stated."""
    if isinstance(cares, str):
        return cares if cares.strip() else None
    if is_missing(cares):
        return None
    by_label = hasattr(cares, "items") and not any(isinstance(value, str) for value in several(cares))  # pandas
    pairs = list(cares.items()) if isinstance(cares, Mapping) or by_label else [(name, 1) for name in several(cares)]
    for name, weight in pairs:
        if not isinstance(name, str):
            raise RequestError(f"cares holds {name!r}. Give aspect names, weights by name, or free text.")
        if not isinstance(weight, Real) or weight < 0 or not weight < math.inf:
            raise RequestError(f"The weight of {name!r} is {weight!r}. Give a number, 0 or more.")
    return {name: float(min(weight, 1e12)) for name, weight in pairs} or None


def stars_of(name: str, value: object) -> tuple[int, ...]:
    stars = several(value)
    if not stars or not all(star is not True and isinstance(star, Real) and star in range(1, 6) for star in stars):
        raise RequestError(f"{name} is {value!r}. Give one or more whole numbers from 1 to 5.")
    return tuple(map(int, stars))


def day_of(name: str, value: object) -> datetime.date:
    """Every library's dates and times print in ISO form."""
    try:
        return datetime.datetime.fromisoformat(str(value).strip()).date()
    except ValueError:
        raise RequestError(f"{name} is {value!r}. Give a date, such as 2026-01-31.") from None


def flag_of(name: str, value: object) -> bool:
    if not isinstance(value, Real | np.bool_) or value not in (0, 1):  # the string "false" would be true
        raise RequestError(f"{name} is {value!r}. Give True or False, or leave it out.")
    return bool(value)


def name_of(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise RequestError(f"{name} is {value!r}. Give one name, as a string.")
    return value


def language_of(name: str, value: object) -> str:
    code = name_of(name, value).strip().lower().replace("_", "-").partition("-")[0]
    if not (len(code) == 2 and code.isascii() and code.isalpha()):
        raise RequestError(f"{name} is {value!r}. Give a two-letter code, such as en.")
    return code
