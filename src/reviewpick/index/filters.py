"""Which of an item's reviews a request's filters let through."""

import datetime
from collections.abc import Collection

import numpy as np

from reviewpick.arrays import Array
from reviewpick.errors import RequestError
from reviewpick.index.request import Day, Filters
from reviewpick.index.wishes import aspect_number
from reviewpick.selection.item import HAS_PHOTOS, UNDATED, VERIFIED, Reviews

EPOCH = datetime.date(1970, 1, 1).toordinal()


def passing(reviews: Reviews, filters: Filters, aspects: tuple[str, ...]) -> Array:
    passes = np.ones(len(reviews.seq), bool)
    if filters.stars is not None:
        stars = list(filters.stars) if isinstance(filters.stars, Collection) else [filters.stars]
        if not stars or any(star not in range(1, 6) for star in stars):
            raise RequestError(f"stars is {filters.stars!r}. Give one or more whole numbers from 1 to 5.")
        passes &= np.isin(np.floor(reviews.rating + 0.5), stars)
    if filters.since is not None:
        passes &= reviews.day >= _day("since", filters.since)
    if filters.until is not None:
        passes &= (reviews.day <= _day("until", filters.until)) & (reviews.day != UNDATED)
    for flag, wanted in ((VERIFIED, filters.verified), (HAS_PHOTOS, filters.photos)):
        if wanted is not None:
            passes &= (reviews.flags & flag > 0) == bool(wanted)
    if filters.aspect is not None:
        passes &= reviews.importance[:, aspect_number(filters.aspect, aspects)] > 0
    if filters.language is not None:
        code = filters.language.lower().replace("_", "-").partition("-")[0]
        if not (len(code) == 2 and code.isascii() and code.isalpha()):
            raise RequestError(f"language is {filters.language!r}. Give a two-letter code, such as en.")
        passes &= reviews.language == int.from_bytes(code.encode(), "little")
    return passes


def _day(name: str, day: Day) -> int:
    try:
        return (day if isinstance(day, datetime.date) else datetime.date.fromisoformat(day)).toordinal() - EPOCH
    except (ValueError, TypeError):
        raise RequestError(f"{name} is {day!r}. Give a date, such as 2026-01-31.") from None
