"""Change an index under its frozen model, touching only the items and readers concerned."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from reviewpick.errors import RequestError, SourceError
from reviewpick.index.learning import item_batches
from reviewpick.index.packing import pack_items
from reviewpick.index.results import Changes
from reviewpick.index.view import View
from reviewpick.readers.history import by_reader, reader_key, row_type
from reviewpick.sources.columns import SINGLE_ITEM
from reviewpick.store import records, texts
from reviewpick.store.database import Session
from reviewpick.store.texts import Table, Written

_MASS_DELETION = 0.1  # of the stored rows


@dataclass
class Change:
    """What is to happen to one table."""

    new: list[Written] = field(default_factory=list)
    edited: list[tuple[Written, Written]] = field(default_factory=list)  # before, after
    removed: list[Written] = field(default_factory=list)
    unchanged: int = 0
    forgotten: int = 0


def plan_add(session: Session, table: Table, frames: Iterable[pl.DataFrame], seen: set[str] | None = None) -> Change:
    """Sort incoming rows into new, edited, unchanged and forgotten. Their ids are added to `seen`."""
    change = Change()
    for frame in frames:
        ids = frame["review_id"].to_list()
        digests = [texts.digest(table, review_id) for review_id in ids]
        forgotten = texts.forgotten(session, digests)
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
        if seen is not None:
            seen.update(ids)
    return change


def check_addition(session: Session, change: Change) -> None:
    """Refuse the two additions that would silently misfile or overwrite reviews."""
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


def plan_sync(session: Session, table: Table, frames: Iterable[pl.DataFrame]) -> Change:
    seen: set[str] = set()
    change = plan_add(session, table, frames, seen)
    gone = [review_id for review_id in texts.all_ids(session, table) if review_id not in seen]
    change.removed = texts.find(session, table, "review_id", gone)
    return change


def check_deletion(changes: Mapping[Table, Change]) -> None:
    for table, change in changes.items():
        stored = len(change.removed) + len(change.edited) + change.unchanged
        if len(change.removed) > max(_MASS_DELETION * stored, stored > 1):
            raise RequestError(
                f"This would remove {len(change.removed):,} of the {stored:,} {table}, so nothing was changed. "
                "Check that the export is whole, and to go on use --force (force=True)."
            )


def plan_forget(session: Session, user_ids: Sequence[str]) -> dict[Table, Change]:
    changes = {table: Change(removed=texts.find(session, table, "user_id", user_ids)) for table in texts.BOTH}
    for table, change in changes.items():
        texts.mark_forgotten(session, [texts.digest(table, row.review_id) for row in change.removed])
    return changes


def apply(view: View, changes: Mapping[Table, Change]) -> Changes:
    touched: list[Written] = []
    for table, change in changes.items():
        leaving = change.removed + [before for before, _ in change.edited]
        seqs = iter(texts.take_seqs(view.session, sum(not row.seq for row in change.new)))
        arriving = [after for _, after in change.edited] + [
            row._replace(seq=row.seq or next(seqs)) for row in change.new
        ]
        texts.delete(view.session, table, [row.seq for row in leaving])
        texts.insert(view.session, table, arriving)
        touched += leaving + arriving
    if touched:
        reviews = changes.get("reviews", Change())
        _refresh(
            view, touched, records.begin_revision(view.session, len(reviews.new + reviews.edited + reviews.removed))
        )
    return summary(changes)


def summary(changes: Mapping[Table, Change]) -> Changes:
    counts = [(len(c.new), len(c.edited), len(c.removed), c.unchanged, c.forgotten) for c in changes.values()]
    return Changes(*map(sum, zip((0,) * 5, *counts, strict=True)))


def _refresh(view: View, touched: list[Written], revision: int) -> None:
    """Pack the touched rows' items again, and replace those rows in their authors' histories."""
    session, item_ids = view.session, sorted({row.item_id for row in touched})
    seqs = np.array([row.seq for row in touched])
    keys = np.unique(np.array([reader_key(row.user_id) for row in touched], np.int64))
    old = view.histories(keys)
    staying = ~np.isin(old.rows["seq"], seqs)
    readers, rows = [np.repeat(keys, np.diff(old.offsets))[staying]], [old.rows[staying]]

    records.drop_items(session, item_ids)
    for batch in item_batches(texts.item_sizes(session, item_ids)):
        packed = pack_items(view.learned(), *texts.of_items(session, batch), records.baselines(session, batch))
        records.put_items(session, packed.items, revision)
        arrived = np.isin(packed.rows["seq"], seqs)
        readers.append(packed.readers[arrived])
        rows.append(packed.rows[arrived])
    records.drop_histories(session, keys.tolist())
    records.put_histories(
        session, by_reader(np.concatenate(readers), np.concatenate(rows, dtype=row_type(len(view.aspects))))
    )
