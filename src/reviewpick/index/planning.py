"""Work out what an update would change, and refuse one that would lose or misfile reviews."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import polars as pl

from reviewpick.errors import RequestError, SourceError
from reviewpick.index.results import Changes
from reviewpick.sources.columns import SINGLE_ITEM
from reviewpick.store import journal, records, texts
from reviewpick.store.database import Session
from reviewpick.store.texts import Table, Written

_MASS_DELETION = 0.1  # of the stored rows


@dataclass
class Change:
    """What is to happen to one table. A new row whose `seq` is 0 is given the next one."""

    new: list[Written] = field(default_factory=list)
    edited: list[tuple[Written, Written]] = field(default_factory=list)  # before, after
    removed: list[Written] = field(default_factory=list)
    unchanged: int = 0
    forgotten: int = 0


def summary(changes: Mapping[Table, Change]) -> Changes:
    counts = [(len(c.new), len(c.edited), len(c.removed), c.unchanged, c.forgotten) for c in changes.values()]
    return Changes(*map(sum, zip((0,) * 5, *counts, strict=True)))


def plan_add(session: Session, table: Table, frames: Iterable[pl.DataFrame]) -> Change:
    """Refuses the two additions that would silently misfile or overwrite reviews."""
    change = _sort_out(session, table, frames, set())
    incoming = change.new + [after for _, after in change.edited]
    if any(row.item_id == SINGLE_ITEM for row in incoming):
        items = [row.item_id for row in records.find_items(session, [], 2)]
        if items and not records.item_revisions(session, [SINGLE_ITEM]):
            raise SourceError(f"The new rows name no item. Give them an item_id, such as {items[0]!r}.")
    for before, after in change.edited:
        same_author = before.user_id is not None and before.user_id == after.user_id
        if before.item_id != after.item_id and before.text != after.text and not same_author:
            raise SourceError(
                f"The id {after.review_id!r} already belongs to another review, of the item {before.item_id!r}. "
                "Give the new one an id of its own, or remove the old one first."
            )
    return change


def plan_remove(session: Session, table: Table, key: texts.Key, values: Iterable[str]) -> Change:
    return Change(removed=texts.find(session, table, key, sorted(set(values))))


def plan_sync(session: Session, table: Table, frames: Iterable[pl.DataFrame]) -> Change:
    seen: set[str] = set()
    change = _sort_out(session, table, frames, seen)
    gone = [review_id for review_id in texts.all_ids(session, table) if review_id not in seen]
    change.removed = texts.find(session, table, "review_id", gone)
    return change


def check_losses(changes: Mapping[Table, Change]) -> None:
    """Refuse what an export would do if it were cut short, or lacked a column."""
    for table, change in changes.items():
        stored = len(change.removed) + len(change.edited) + change.unchanged
        emptied = Counter(name for edit in change.edited for name in _emptied_columns(*edit))
        losses = {"remove": len(change.removed)} | {f"empty the {name} of": rows for name, rows in emptied.items()}
        for loss, rows in losses.items():
            if rows > max(_MASS_DELETION * stored, stored > 1):
                raise RequestError(
                    f"This would {loss} {rows:,} of the {stored:,} {table}, so nothing was changed. "
                    "Check that the export is whole, and to go on use --force (force=True)."
                )


def _emptied_columns(before: Written, after: Written) -> list[str]:
    names = [name for name, old, new in zip(before._fields, before, after, strict=True) if new is None is not old]
    return [*names, "item_id"] if after.item_id == SINGLE_ITEM != before.item_id else names


def _sort_out(session: Session, table: Table, frames: Iterable[pl.DataFrame], seen: set[str]) -> Change:
    """Sort incoming rows into new, edited, unchanged and forgotten. Their ids are added to `seen`."""
    change = Change()
    for frame in frames:
        ids = frame["review_id"].to_list()
        digests = [journal.digest(table, review_id) for review_id in ids]
        forgotten = journal.forgotten(session, digests)
        stored = {row.review_id: row for row in texts.find(session, table, "review_id", ids)}
        seqs = [stored[review_id].seq if review_id in stored else 0 for review_id in ids]
        for row, digest in zip(map(texts.ROW[table]._make, texts.to_rows(table, frame, seqs)), digests, strict=True):
            if digest in forgotten:
                change.forgotten += 1
            elif row.review_id not in stored:
                change.new.append(row)
            elif row == stored[row.review_id]:
                change.unchanged += 1
            else:
                change.edited.append((stored[row.review_id], row))
        seen.update(ids)
    return change
