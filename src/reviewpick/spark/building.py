"""Build an index on a Spark cluster: learn on a sample, broadcast the model, and pack the items in parallel."""

import os
from collections.abc import Mapping, Sequence

import polars as pl
from pyspark.sql import DataFrame, functions

from reviewpick.errors import RequestError, SourceError
from reviewpick.index import learning
from reviewpick.index.index import Index
from reviewpick.index.publishing import start_at
from reviewpick.spark import parcels
from reviewpick.spark.drafts import drafting
from reviewpick.spark.frames import check_columns, own_errors, pinned
from reviewpick.spark.reading import sample_of, stored_rows
from reviewpick.store import places, texts


def build(
    reviews: DataFrame,
    tips: DataFrame | None = None,
    *,
    path: places.Place,
    aspects: str | os.PathLike[str] | Mapping[str, Sequence[str]] = "auto",
    encoder: str | os.PathLike[str] | None = "default",
    tagger: str | None = None,
    preset: str | None = None,
    labelled_pairs: pl.DataFrame | None = None,
    rows_per_task: int = 50_000,
    notify: learning.Notify | None = None,
) -> Index:
    """As `reviewpick.build`, from DataFrames in the standard columns, with the same model and the same picks.

    `path` is a postgresql:// address, which the executors write to, or a file on the driver. An index that is
    already there goes on answering until the new one replaces it in one step.
    """
    settings = learning.settings_of(aspects, encoder, tagger, preset)
    check_columns(reviews, "reviews", "item_id", "text")
    if tips is not None:
        check_columns(tips, "tips", "item_id", "text")
    if rows_per_task < 1:
        raise RequestError(f"rows_per_task is {rows_per_task}. Give a whole number, 1 or more.")
    context, start = reviews.sparkSession.sparkContext, start_at(path)

    with own_errors(), drafting(path, start.revision) as draft:
        rows = stored_rows(reviews, tips, context.broadcast(start.forgotten))
        counts, last_seq = _tally(rows)
        sample = sample_of(rows.filter("table = 'reviews'"), counts["reviews"])
        learned, sway = learning.learn_from(sample, settings, stand_in_tips=tips is None, notify=notify)
        if labelled_pairs is not None:
            learned = learned._replace(matcher=learned.matcher.refit(labelled_pairs))

        spread = parcels.spread_by_item(rows, sum(counts.values()), rows_per_task)
        packed = pinned(parcels.item_parcels(spread, context.broadcast(learned.to_blobs())))
        by_reader = functions.col("kind") == parcels.HISTORY_ROW
        tasks = 1 + counts["reviews"] // (4 * rows_per_task)  # a history row is far smaller than its review
        readers = pinned(parcels.reader_parcels(packed.filter(by_reader), tasks, len(learned.model.aspects)))
        draft.write(packed.filter(~by_reader).union(readers))
        with draft.database.writing() as session:
            texts.take_seqs(session, last_seq)
            learning.finish_model(session, learned, sway, settings)
    return Index(places.open_index(path))


def _tally(rows: DataFrame) -> tuple[dict[str, int], int]:
    """The rows for each table, and the highest seq. Input that would make a useless index stops here."""
    tally = rows.groupBy("table").agg(functions.count("*"), functions.max("seq")).collect()
    counts = {table: count for table, count, _ in tally}
    if "reviews" not in counts:
        raise SourceError("There is no review to build from. Check that the rows have an item_id and a text.")
    reviews, tips = (rows.filter(functions.col("table") == table).select("item_id") for table in texts.BOTH)
    if "tips" in counts and tips.join(reviews.distinct(), "item_id", "semi").isEmpty():
        raise SourceError("No tip is of an item that has reviews. Give the tips the same item ids as the reviews.")
    return counts, max(seq for _, _, seq in tally)
