"""Change an index under its frozen model, touching only the items and readers concerned."""

from collections.abc import Mapping, Sequence

import numpy as np

from reviewpick.blas import one_blas_thread
from reviewpick.index import planning
from reviewpick.index.learning import item_batches
from reviewpick.index.packing import pack_items
from reviewpick.index.planning import Change
from reviewpick.index.recalling import analyse_changed
from reviewpick.index.results import Changes
from reviewpick.index.view import View
from reviewpick.readers.history import by_reader, reader_key, row_type
from reviewpick.store import journal, records, texts
from reviewpick.store.texts import Table, Written


def apply(view: View, changes: Mapping[Table, Change]) -> Changes:
    session = view.session
    sizes = {table: len(change.new + change.edited + change.removed) for table, change in changes.items()}
    if any(sizes.values()):
        revision = records.begin_revision(session, sizes.get("reviews", 0))
        touched: list[Written] = []
        for table, change in changes.items():
            leaving = change.removed + [before for before, _ in change.edited]
            seqs = iter(texts.take_seqs(session, sum(not row.seq for row in change.new)))
            arriving = [after for _, after in change.edited]
            arriving += [row._replace(seq=row.seq or next(seqs)) for row in change.new]
            texts.delete(session, table, [row.seq for row in leaving])
            texts.insert(session, table, arriving)
            written = leaving + arriving
            journal.record(session, table, [(row.review_id, reader_key(row.user_id)) for row in written], revision)
            touched += written
        with one_blas_thread():
            _refresh(view, touched, revision)
    return planning.summary(changes)


def forget(view: View, user_ids: Sequence[str]) -> Changes:
    """Remove what these readers wrote, and refuse it from now on, along with any that was removed before."""
    session = view.session
    changes = apply(view, {table: planning.plan_remove(session, table, "user_id", user_ids) for table in texts.BOTH})
    if digests := journal.digests_by(session, sorted(set(map(reader_key, user_ids)))):
        journal.forget(session, digests, records.begin_revision(session, 0))
    return changes


def _refresh(view: View, touched: list[Written], revision: int) -> None:
    """Pack the touched rows' items again, and replace those rows in their authors' histories."""
    session, item_ids = view.session, sorted({row.item_id for row in touched})
    seqs = np.array([row.seq for row in touched])
    keys = np.unique(np.array([reader_key(row.user_id) for row in touched], np.int64))
    old = view.histories(keys)
    staying = ~np.isin(old.rows["seq"], seqs)
    readers, rows = [np.repeat(keys, np.diff(old.offsets))[staying]], [old.rows[staying]]

    sizes = texts.item_sizes(session, item_ids)
    records.drop_items(session, sorted(set(item_ids) - dict(sizes).keys()))
    for batch in item_batches(sizes):
        learned, (reviews, tips) = view.learned(), texts.of_items(session, batch)
        analysed = analyse_changed(learned.model, reviews, records.item_parts(session, batch), seqs)
        packed = pack_items(learned, reviews, tips, records.baselines(session, batch), analysed)
        records.drop_items(session, batch)
        records.put_items(session, packed.items, revision)
        arrived = np.isin(packed.rows["seq"], seqs)
        readers.append(packed.readers[arrived])
        rows.append(packed.rows[arrived])
    records.drop_histories(session, keys.tolist())
    records.put_histories(
        session, by_reader(np.concatenate(readers), np.concatenate(rows, dtype=row_type(len(view.aspects))))
    )
