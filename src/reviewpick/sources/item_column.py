"""Settle which column tells items apart, where the names alone do not."""

import polars as pl

from reviewpick.errors import SourceError
from reviewpick.sources import evidence
from reviewpick.sources.messages import ambiguous, option
from reviewpick.sources.vocabulary import is_loose, is_named, key


def settle_item(sample: pl.DataFrame, chosen: dict[str, str | None], notes: list[str], fixed: set[str]) -> None:
    """Change `chosen` (role -> column) in place. The `fixed` roles came from the caller or a layout."""
    if "item_id" in fixed and chosen.get("item_id", "") is None:
        chosen["item_name"] = chosen.get("item_name") if "item_name" in fixed else None
        return
    _settle_bare_names(sample, chosen, fixed)
    item, name = chosen.get("item_id"), chosen.get("item_name")
    if name and (
        not item or (is_loose("item_id", item) and not is_loose("item_name", name) and "item_id" not in fixed)
    ):
        chosen["item_id"] = name
    if chosen.get("item_id"):
        return
    unused = evidence.unused(sample, chosen)
    groups = evidence.groupings(unused)
    keyed = [name for name in groups if is_named("item_hints", name)]
    if len(keyed) > 1 or [key(name) for name in keyed] == ["id"]:
        raise ambiguous("item_id", sample, keyed, or_none=True)
    named = [name for name in groups if is_named("possible_items", name)]
    if not keyed and (possible := named or evidence.pages(unused)):
        raise ambiguous("item_id", sample, possible, or_none=True)
    if keyed:
        chosen["item_id"] = keyed[0]
    elif groups:
        notes.append(f'If "{groups[0]}" tells items apart, add {option("item_id", groups[0])}.')


def _settle_bare_names(sample: pl.DataFrame, chosen: dict[str, str | None], fixed: set[str]) -> None:
    """A column called just "name" or "title" is the item's where its values follow the items."""
    item = chosen.get("item_id")
    for column in sample.columns:
        role = {"name": "author", "title": "title"}.get(key(column))
        owner = next((role for role, taken in chosen.items() if taken == column), None)
        if not role or chosen.get("item_name") or owner in fixed or (owner, item) == ("title", "item_id"):
            continue
        if item and evidence.names_items(sample[column], sample[item]):
            chosen["item_name"] = column
        elif not item and evidence.repeats(sample[column], surely=owner is not None):
            # Stock titles recur too, but nobody sorts a file by them.
            sorted_by_title = role == "title" and evidence.in_runs(sample[column])
            if owner and not sorted_by_title and sample[column].drop_nulls().n_unique() > 1:
                raise SourceError(
                    f'"{column}" repeats, so it may name the item or be each review\'s {role}. Add '
                    f"{option('item_id', column)} or {option(role, column)} (columns= in Python)."
                )
            chosen["item_name"] = column
        if owner and chosen.get("item_name") == column:
            del chosen[owner]
