"""Picks for many (item, reader) pairs at once."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import polars as pl

from reviewpick.compiling import expect_many_requests
from reviewpick.index.choosing import choose
from reviewpick.index.items import Decoded, Shelf, shelf_arrays
from reviewpick.index.request import Request
from reviewpick.index.view import View
from reviewpick.readers.history import reader_key
from reviewpick.readers.personal import predict, taste_of
from reviewpick.selection import personal
from reviewpick.sources.identity import reader_id
from reviewpick.store import records

_WORTH_COMPILING = 5_000  # requests; loading numba takes as long as answering about this many without it
_REQUESTS_AT_ONCE = 50_000


def select_many(view: View, pairs: pl.DataFrame, request: Request) -> pl.DataFrame:
    """`pairs` has item_id and user_id as strings. Gives a row a pick, in the order of the pairs."""
    item_ids = pairs["item_id"].unique(maintain_order=True).to_list()
    revisions = records.item_revisions(view.session, item_ids)
    for item_id in item_ids:
        if item_id not in revisions:
            view.item(item_id, None)
    if pairs.height >= _WORTH_COMPILING:
        expect_many_requests()
    numbered = pairs.with_row_index("pair").sort("item_id", maintain_order=True)
    parts = [_answer(view, part, revisions, request) for part in numbered.iter_slices(_REQUESTS_AT_ONCE)]
    empty = pl.DataFrame(schema={"pair": pl.UInt32, "rank": pl.Int32, "review_id": pl.String})
    picks = pl.concat([empty, *parts]).sort("pair", maintain_order=True)
    return pairs[picks["pair"]].hstack(picks.drop("pair"))


def _answer(view: View, pairs: pl.DataFrame, revisions: dict[str, int], request: Request) -> pl.DataFrame:
    users = [user and reader_id(user) for user in pairs["user_id"].to_list()]
    readers = np.fromiter(map(reader_key, users), np.int64, len(users))
    histories = view.histories(readers)
    tastes = taste_of(histories.sums(histories.rows["evidence"]), view.outline.tastes)
    pair, rank, review_ids = [], [], list[str]()
    for item_id, own in _runs(pairs["item_id"]):
        item: Decoded
        if request.method == "personal":
            item = shelf = _shelf(view, item_id, revisions[item_id], request.k)
            interests, k = predict(shelf.typical, tastes[own]), min(request.k, len(shelf.seqs))
            rows = personal.pick(shelf.offer, interests, readers[own], 0, k)
        else:
            item = whole = view.item(item_id, revisions[item_id])
            rows = np.full((own.stop - own.start, min(request.k, whole.row.reviews)), -1)
            for picks, at in zip(rows, range(own.start, own.stop), strict=True):
                history = histories.rows[histories.offsets[at] : histories.offsets[at + 1]].tobytes()
                chosen = choose(view, whole, request._replace(user_id=users[at]), readers[at], history)[0].rows
                picks[: len(chosen)] = chosen
        requests, places = np.nonzero(rows >= 0)
        pair.append(requests + own.start)
        rank.append(places)
        review_ids += map(item.review_ids.__getitem__, rows[requests, places].tolist())
    ranks = pl.Series(np.concatenate(rank) + 1, dtype=pl.Int32)
    ids = pl.Series(review_ids, dtype=pl.String)
    return pl.DataFrame({"pair": pairs["pair"].gather(np.concatenate(pair)), "rank": ranks, "review_id": ids})


def _shelf(view: View, item_id: str, revision: int, k: int) -> Shelf:
    if (shelf := view.shelf(item_id, revision)).serves(k):
        return shelf
    item = view.item(item_id, revision)
    return Shelf(revision, shelf_arrays(item, view.passages(item), k))


def _runs(item_ids: pl.Series) -> Iterator[tuple[str, slice]]:
    runs = item_ids.rle().struct.unnest()
    for item_id, (start, end) in zip(runs["value"], pairwise([0, *runs["len"].cum_sum()]), strict=True):
        yield item_id, slice(start, end)
