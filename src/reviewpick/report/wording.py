"""Numbers and names as an owner would say them."""

import datetime
import math
from collections.abc import Sequence

from reviewpick.sources.columns import SINGLE_ITEM
from reviewpick.store.records import ItemRow

_LONGEST_NAME = 90


def percent(share: float) -> str:
    if math.isnan(share):
        return "–"
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def number(count: float) -> str:
    return f"{count:,.0f}"


def counted(count: float, noun: str) -> str:
    return f"{number(count)} {noun}{'s' * (round(count) != 1)}"


def stars(mean: float) -> str:
    return "–" if math.isnan(mean) else f"{mean:.1f}"


def day(date: datetime.date) -> str:
    return f"{date.day} {date:%b %Y}"


def capital(name: str) -> str:
    return name[:1].upper() + name[1:]


def item_name(item: ItemRow) -> str:
    unnamed = f"Item {item.item_id}" if item.item_id.isdigit() else item.item_id
    name = item.name or ("Your reviews" if item.item_id == SINGLE_ITEM else unnamed)
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
