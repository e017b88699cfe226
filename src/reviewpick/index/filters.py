"""Which of an item's reviews a request's filters let through."""

import datetime
from typing import cast

import numpy as np

from reviewpick.arrays import Array
from reviewpick.index.request import Day, Filters
from reviewpick.index.wishes import aspect_number
from reviewpick.selection.item import HAS_PHOTOS, UNDATED, VERIFIED, Reviews

EPOCH = datetime.date(1970, 1, 1).toordinal()


def passing(reviews: Reviews, filters: Filters, aspects: tuple[str, ...]) -> Array:
    """`filters` are as `Filters.checked` gives them."""
    passes = np.ones(len(reviews.seq), bool)
    if filters.stars is not None:
        passes &= np.isin(np.floor(reviews.rating + 0.5), np.asarray(filters.stars))
    if filters.since is not None:
        passes &= reviews.day >= _day(filters.since)
    if filters.until is not None:
        passes &= (reviews.day <= _day(filters.until)) & (reviews.day != UNDATED)
    for flag, wanted in ((VERIFIED, filters.verified), (HAS_PHOTOS, filters.photos)):
        if wanted is not None:
            passes &= (reviews.flags & flag > 0) == wanted
    if filters.aspect is not None:
        passes &= reviews.importance[:, aspect_number(filters.aspect, aspects)] > 0
    if filters.language is not None:
        passes &= reviews.language == int.from_bytes(filters.language.encode(), "little")
    return passes


def _day(day: Day) -> int:
    return cast(datetime.date, day).toordinal() - EPOCH
