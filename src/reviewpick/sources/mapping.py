"""Work out which column of a table plays which role, from the caller's word, a known layout, names and values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

import polars as pl

from reviewpick.errors import SourceError
from reviewpick.sources import evidence
from reviewpick.sources.columns import SCHEMA
from reviewpick.sources.item_column import settle_item
from reviewpick.sources.messages import NoReviewsError, ambiguous, listed
from reviewpick.sources.text_column import settle_text
from reviewpick.sources.vocabulary import ROLES, find_layout, is_loose, key, rank

MODERATION = ("status", "shown", "hidden", "deleted_on")
# Roles in the order in which they take their columns.
_ORDER = (
    *("text", "pros", "cons", "item_id", "item_name", "email", "user_id", "review_id", "rating", "rating_top"),
    *("title", "author", "helpful_votes", "date", "verified", "incentivised", "photos", "reply_to"),
)
_PLAIN_RATING = 2  # the last tier of names that mean a rating and nothing else
_NAMEABLE = (*SCHEMA, "email", "pros", "cons", "status")


@dataclass
class Roles:
    """The meaning of a table's columns."""

    columns: dict[str, str]  # role -> column
    moderation: list[tuple[str, str]] = field(default_factory=list)  # (role, column)
    layout: str | None = None
    guest_id: str | None = None
    scale: int | None = None  # the top of the ratings, where the layout has one
    ten_point_average: str | None = None  # a column that speaks against reading low ratings as stars
    notes: list[str] = field(default_factory=list)

    def used(self) -> list[str]:
        return list(dict.fromkeys([*self.columns.values(), *(column for _, column in self.moderation)]))


def standard_roles(names: list[str]) -> Roles:
    return Roles({name: name for name in SCHEMA if name in names})


def is_standard(names: list[str]) -> bool:
    return "text" in names and all(name in SCHEMA for name in names)


def names_reviews(names: list[str]) -> bool:
    """Whether the names alone show that a table holds reviews, and not products or notes."""
    sure = ((rank("text", name) is not None and not is_loose("text", name)) or key(name) == "pros" for name in names)
    return any(sure) or bool(find_layout(names))


def find_roles(sample: pl.DataFrame, named: Mapping[str, str | None]) -> Roles:
    """Stops where no column holds text, or where two readings are plausible."""
    layout = find_layout(sample.columns)
    given = _given(sample, named)
    chosen = _from_layout(sample, layout, set(given.values())) | given
    fixed = set(chosen)
    roles = Roles({}, layout=layout.get("name"), guest_id=layout.get("guest_id"), scale=layout.get("scale"))
    for role in _ORDER:
        if role not in chosen and role in ROLES and (column := _by_name(role, sample, chosen, roles.notes)):
            chosen[role] = column
    settle_text(sample, chosen, roles.notes, fixed)
    settle_item(sample, chosen, roles.notes, fixed)
    for role in ("rating", "date"):
        if role not in chosen and len(found := evidence.spelt_as(role, evidence.unused(sample, chosen))) == 1:
            chosen[role] = found[0]
    unused = evidence.unused(sample, chosen)
    roles.ten_point_average = evidence.ten_point_average(unused)
    if "status" not in chosen:
        roles.moderation = _moderation(unused, layout)
    elif status := chosen.pop("status"):
        roles.moderation = [("status", status), ("shown", status)]
    roles.columns = {role: column for role in _ORDER if (column := chosen.get(role))}
    return roles


def _moderation(unused: pl.DataFrame, layout: dict[str, Any]) -> list[tuple[str, str]]:
    found = [(role, name) for role in MODERATION for name in unused.columns if rank(role, name) is not None]
    found += [("shown", name) for role, name in found if role == "status" and evidence.is_switch(unused[name])]
    return found + [("approved", name) for name in _spelt(unused, layout.get("approved", []))]


def _given(sample: pl.DataFrame, named: Mapping[str, str | None]) -> dict[str, str | None]:
    given: dict[str, str | None] = {}
    for role, name in named.items():
        if role not in _NAMEABLE:
            raise SourceError(
                f'"{role}" is not a standard column. Put one of these first, as in text=Body: {", ".join(_NAMEABLE)}.'
            )
        alike = [column for column in sample.columns if column == name] or _spelt(sample, [name or ""])
        if name and not alike:
            near = "".join(f' Did you mean "{column}"?' for column in get_close_matches(name, sample.columns, 1))
            raise NoReviewsError(f'There is no column "{name}".{near} The columns are {listed(sample)}.')
        given[role] = alike[0] if name else None
    return given


def _spelt(sample: pl.DataFrame, names: list[str]) -> list[str]:
    return [column for name in names for column in sample.columns if key(column) == key(name)]


def _from_layout(sample: pl.DataFrame, layout: dict[str, Any], taken: set[str | None]) -> dict[str, str | None]:
    chosen: dict[str, str | None] = {}
    for role in _ORDER:
        present = [column for column in _spelt(sample, layout.get(role, [])) if column not in taken]
        filled = [column for column in present if evidence.filled(sample[column])]
        if filled or layout.get(role) == [] or (present and role == "text"):
            chosen[role] = next(iter(filled or present), None)
    return chosen


def _by_name(role: str, sample: pl.DataFrame, chosen: Mapping[str, str | None], notes: list[str]) -> str | None:
    taken = {column for other, column in chosen.items() if (other, role) != ("item_id", "item_name")}
    named = sorted(
        (tier, name) for name in sample.columns if name not in taken and (tier := rank(role, name)) is not None
    )
    item = next((sample[column] for other in ("item_id", "item_name") if (column := chosen.get(other))), None)
    filled = {name: evidence.filled(sample[name]) for _, name in named}
    fitting = [(tier, name) for tier, name in named if filled[name] and evidence.fits(role, sample[name], item)]
    if not fitting:
        sure = [name for _, name in named if not is_loose(role, name)]
        if role in ("rating", "date", "helpful_votes"):
            notes += [
                f'"{name}" is not used: its values are not each review\'s {role}.' for name in sure if filled[name]
            ]
        # An empty column still says what the table is, and may fill further down.
        return next((name for name in sure if not filled[name] and (name == role or not role.startswith("item"))), None)
    if role == "item_id":  # ids that most rows lack would lose those rows
        fitting = [(tier, name) for tier, name in fitting if 2 * filled[name] >= max(filled.values())]
    best = [name for tier, name in fitting if tier == fitting[0][0]] if fitting else []
    if role == "rating":  # a doubtful column gives way to its equals, and stands level with lesser names
        plain = [name for tier, name in fitting if tier <= _PLAIN_RATING]
        best = [name for name in best if not evidence.may_rate_item(sample[name], item)] or plain or best
    decisive = role in ("text", "item_id", "rating") or (role == "item_name" and "item_id" not in chosen)
    if decisive and len(best) > 1 and evidence.differ(role, sample.select(best)):
        raise ambiguous(role.replace("item_name", "item_id"), sample, best, or_none=role != "text")
    return next(iter(best), None)
