"""Does the quality score foresee helpful votes that it never saw, and better than length alone?"""

from collections.abc import Iterator

import numpy as np
import polars as pl

from reviewpick.analysis.learn import SAMPLE_SIZE, learn
from reviewpick.evaluation.findings import Findings, Table
from reviewpick.evaluation.intervals import estimate
from reviewpick.index.outline import Settings

_SCORES = ("length", "text quality", "quality")
_FEWEST = 3  # reviews of an item that make a ranking
_MOST_OF_AN_ITEM = 100
_MOST_ITEMS = 1_000


def quality_experiment(reviews: pl.DataFrame, settings: Settings, seed: int) -> Findings:
    """Two folds of items: each is scored, with its votes hidden, by a model that learned from the other's votes."""
    shuffled = reviews.with_columns(pl.col("helpful_votes").fill_null(0))[
        np.random.default_rng(seed).permutation(reviews.height)
    ]
    if _rankable(shuffled).is_empty():
        return Findings(notes=["The quality score was not tested, as no item has reviews that differ in votes."])
    scored = pl.concat(_scored_folds(shuffled, settings))
    rows = []
    for among, own in (("all", scored), ("voted", scored.filter(pl.col("helpful_votes") > 0))):
        agreement = (pl.corr(name, "helpful_votes", method="spearman").fill_nan(0) for name in _SCORES)
        items = _rankable(own).group_by("item_id", maintain_order=True).agg(agreement)
        rows += [
            {"reviews": among, "score": name, "items": items.height}
            | estimate("spearman", items[name])
            | estimate("over_length", items[name] - items["length"])
            for name in _SCORES
        ]
    caption = (
        "The rank correlation of each score with helpful votes within an item, among all its reviews and among those "
        "with a vote. The model saw none of that item's votes. `text quality` is from the text alone; `quality` adds "
        "verified purchase and recency. `over_length` is paired."
    )
    return Findings([Table("quality_votes", "The quality score against withheld votes", caption, pl.DataFrame(rows))])


def _scored_folds(shuffled: pl.DataFrame, settings: Settings) -> Iterator[pl.DataFrame]:
    items = _rankable(shuffled)["item_id"].unique(maintain_order=True).head(_MOST_ITEMS)
    no_votes = pl.lit(None, pl.Int32)
    for fold in range(min(2, len(items))):
        hidden = pl.col("item_id").is_in(items.gather_every(2, fold).to_list())
        sample = shuffled.head(SAMPLE_SIZE).with_columns(
            helpful_votes=pl.when(hidden).then(no_votes).otherwise("helpful_votes")
        )
        model = learn(sample, **settings._asdict())
        tested = shuffled.filter(hidden, pl.int_range(pl.len()).over("item_id") < _MOST_OF_AN_ITEM)
        analysed = model.analyse(tested["text"])
        quality = model.quality(tested.with_columns(helpful_votes=no_votes), analysed)
        scores = tested["text"].str.count_matches(r"\S+"), pl.Series(analysed.text_quality), pl.Series(quality)
        yield tested.select("item_id", "helpful_votes", **dict(zip(_SCORES, scores, strict=True)))


def _rankable(reviews: pl.DataFrame) -> pl.DataFrame:
    return reviews.filter(pl.len().over("item_id") >= _FEWEST, pl.col("helpful_votes").n_unique().over("item_id") > 1)
