"""Ids made from content, repeated rows, and different reviews that share an id."""

import hashlib
from collections.abc import Mapping

import numpy as np
import polars as pl

from reviewpick.sources.cells import put

# What makes a review the one it is. Votes, flags and the item's name change from one export to the next.
_CONTENT = ("item_id", "user_id", "author", "title", "rating", "date", "text")
_SEPARATOR = "\x1f"  # cleaned cells never hold it


def content_marks(columns: Mapping[str, pl.Series]) -> pl.Series:
    """A hash of each review's content, the same in every export and every version of polars."""
    cells = [_spelt(name) if name in columns else pl.lit("") for name in _CONTENT]
    contents = pl.DataFrame(dict(columns)).select(pl.concat_str(cells, separator=_SEPARATOR).cast(pl.Binary))
    marks = [hashlib.sha256(content).hexdigest()[:20] for content in contents.to_series().to_list()]
    return pl.Series(marks, dtype=pl.String)


def _spelt(name: str) -> pl.Expr:
    cell = (pl.col(name) * 100).round().cast(pl.Int32) if name == "rating" else pl.col(name)
    return cell.cast(pl.String).fill_null("")


def clashing_ids(reviews: pl.DataFrame) -> pl.Series:
    """The ids that stand for more than one content, among pairs of review_id and mark."""
    distinct = reviews.unique()["review_id"]
    return distinct.filter(distinct.is_duplicated()).unique()


def set_apart(frame: pl.DataFrame, clashing: pl.Series) -> pl.DataFrame:
    """Add a mark of its content to every review with a clashing id, so that the order of the rows does not matter."""
    rows = frame["review_id"].is_in(clashing.implode()).arg_true().to_list()
    marked = frame["review_id"].gather(rows) + "~" + content_marks(frame[rows].to_dict()).str.head(10)
    return frame.with_columns(put(frame["review_id"], rows, marked))


class SeenIds:
    """The review ids passed so far, at eight bytes each."""

    def __init__(self) -> None:
        self._hashes = np.empty(0, np.uint64)

    def repeats(self, review_ids: pl.Series) -> list[int]:
        """The rows whose id came before, here or in an earlier batch."""
        hashes = review_ids.hash().to_numpy()
        distinct, firsts = np.unique(hashes, return_index=True)
        places = np.searchsorted(self._hashes, distinct)
        known = places < len(self._hashes)
        known[known] = self._hashes[places[known]] == distinct[known]
        self._hashes = np.insert(self._hashes, places[~known], distinct[~known])
        repeated = np.ones(len(hashes), bool)
        repeated[firsts[~known]] = False
        return np.flatnonzero(repeated).tolist()
