"""The requests to time."""

from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

import reviewpick
from bench.measuring import ROUNDS, K, Setup

USUAL_ITEM = (
    "A usual item is one of the 20 whose size is nearest that of the median review's item. "
    "Each has been asked for before, and each free text is new."
)


class Ask(NamedTuple):
    item: str
    user: str | None
    phrase: str = ""

    def select(self, index: reviewpick.Index, **options: Any) -> object:
        return index.select(self.item, self.user, k=K, **options).to_dict()

    def review(self, text: str) -> dict[str, Any]:
        """A new review by this reader of this item. With no id given, the phrase makes it one of a kind."""
        return {"item_id": self.item, "user_id": self.user, "rating": 4, "text": f"{text} {self.phrase}."}


def page_views(table: Path, count: int, items: pl.Series | None = None, rounds: int = ROUNDS) -> list[pl.DataFrame]:
    """Rounds of (item, reader) pairs. Each item and reader comes up as often as they have reviews."""
    ids = pl.read_parquet(table, columns=["item_id", "user_id"])
    known = ids["user_id"].drop_nulls()
    columns = ids["item_id"] if items is None else items, known if len(known) else ids["user_id"]
    drawn = [column.sample(rounds * count, with_replacement=True, seed=seed) for seed, column in enumerate(columns)]
    return list(pl.DataFrame(drawn).iter_slices(count))


def first_views(table: Path, items: pl.Series) -> list[pl.DataFrame]:
    """Rounds of pairs in which each of the items comes up once, so that none is in a cache."""
    once = items.unique(maintain_order=True).shuffle(seed=0)
    (pairs,) = page_views(table, len(once), rounds=1)
    return list(pairs.with_columns(once).iter_slices(-(-len(once) // ROUNDS)))


def asks(rounds: list[pl.DataFrame]) -> list[list[Ask]]:
    return [[Ask(*pair) for pair in pairs.iter_rows()] for pairs in rounds]


def usual_items(setup: Setup) -> pl.Series:
    sizes = pl.read_parquet(setup.table, columns=["item_id"]).with_columns(size=pl.len().over("item_id").cast(pl.Int64))
    gaps = sizes.with_columns(gap=(pl.col("size") - pl.col("size").median()).abs())
    return gaps.unique().sort("gap", "item_id")["item_id"][:20]


def usual_asks(setup: Setup, count: int) -> list[list[Ask]]:
    """Rounds of requests about usual items, each with four words in a row from some review as its free text."""
    phrases = some_texts(setup, 5_000).str.to_lowercase().str.extract_all(r"(?:\p{L}+ ){3}\p{L}+").explode()
    phrases = phrases.drop_nulls().unique(maintain_order=True)
    drawn = iter(phrases.sample(ROUNDS * count, with_replacement=len(phrases) < ROUNDS * count, seed=0))
    rounds = asks(page_views(setup.table, count, usual_items(setup)))
    return [[ask._replace(phrase=next(drawn)) for ask in one] for one in rounds]


def some_texts(setup: Setup, count: int) -> pl.Series:
    return pl.read_parquet(setup.table, columns=["text"], n_rows=count)["text"]


def variants(ask: Ask) -> dict[str, dict[str, Any]]:
    """Each kind of request, with the options that it has in all three interfaces."""
    methods = ("personal", "ptrs", "ctrs", "qtrs", "perview", "effmaxcover")
    by_method = {f"select, `{method}`": {"method": method} for method in methods}
    return by_method | {"select, free text": {"cares": ask.phrase}, "select, excerpts": {"words": 150}}
