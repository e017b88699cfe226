"""The test cases: what a predictor or selector may know of each, and the truth that it is scored against."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
import polars as pl

from reviewpick.arrays import Array
from reviewpick.evaluation.intervals import estimate
from reviewpick.index.digest import snapshot
from reviewpick.index.index import Index
from reviewpick.index.items import Item
from reviewpick.index.packing import importance_of
from reviewpick.readers.history import reader_key
from reviewpick.store import texts


@dataclass(frozen=True, eq=False)
class Case:
    """One reader about to read one item's reviews. The review that they went on to write is nowhere in it."""

    index: Index
    item_id: str
    user_id: str | None  # None in a corpus where no reader has two reviews
    aspects: tuple[str, ...]
    importance: Array  # the item's reviews x aspects: PTRS Eq. 1
    history_importance: Array  # the reader's other reviews x aspects

    @property
    def reviews(self) -> pl.DataFrame:
        """The item's reviews in the standard columns, a row for each row of `importance`."""
        return self._stored("item_id", self.item_id)

    @property
    def history(self) -> pl.DataFrame:
        """The reader's other reviews, a row for each row of `history_importance`."""
        return self._stored("user_id", self.user_id)

    def _stored(self, key: texts.Key, value: str | None) -> pl.DataFrame:
        with snapshot(self.index) as view:
            rows = texts.find(view.session, "reviews", key, [value])
        return texts.to_frame("reviews", sorted(rows)).drop("seq")


Predictor: TypeAlias = Callable[[Case], Mapping[str, float] | Sequence[float] | Array]  # a weight for each aspect
Selector: TypeAlias = Callable[[Case, int], Iterable[int] | Iterable[str]]  # given k: row numbers, or review ids


@dataclass(frozen=True, eq=False)
class Trial:
    """The cases, in random order, with what only the scoring may see."""

    index: Index
    cases: list[Case]
    items: list[Item]  # one a case
    withheld: pl.DataFrame
    truths: Array  # cases x aspects: the importance in each withheld review

    @classmethod
    def of(cls, index: Index, tests: pl.DataFrame) -> "Trial":
        """A review that mentions no aspect has no importance to predict, and is no case."""
        truths = importance_in(index, tests["text"])
        rows = np.flatnonzero(truths.any(axis=1))
        tests, truths = tests[rows], truths[rows]
        with snapshot(index) as view:
            known = {item.row.item_id: item for item in view.known_items(tests["item_id"].unique().to_list())}
            histories = view.histories(np.array([reader_key(user) for user in tests["user_id"]], np.int64))
        items = [known[item_id] for item_id in tests["item_id"]]
        pasts = np.split(histories.rows["importance"], histories.offsets[1:-1])
        cases = [
            Case(index, item.row.item_id, user_id, view.aspects, _read_only(item.reviews.importance), past)
            for item, user_id, past in zip(items, tests["user_id"], pasts, strict=False)
        ]
        return cls(index, cases, items, tests, truths)

    @cached_property
    def item_numbers(self) -> Array:
        return self.withheld["item_id"].rank("dense").to_numpy()

    def estimates(self, measured: Mapping[str, Array]) -> dict[str, float | None]:
        """A table's row from a value a case for each measure."""
        parts = (estimate(name, values, self.item_numbers) for name, values in measured.items())
        return {column: value for part in parts for column, value in part.items()}


def importance_in(index: Index, shown: pl.Series | Sequence[str]) -> Array:
    """Texts x aspects: PTRS Eq. 1, by the index's own tags."""
    with snapshot(index) as view:
        model = view.learned().model
    return importance_of(model.analyse(shown))


def _read_only(array: Array) -> Array:
    """So that one method cannot change what the others are scored on."""
    view = array.view()
    view.flags.writeable = False
    return view
