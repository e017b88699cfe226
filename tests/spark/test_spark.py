"""Spark gives what one machine gives."""

from contextlib import closing

import polars as pl
import pytest

import reviewpick
from reviewpick import example
from reviewpick.index.request import METHOD_OPTIONS
from reviewpick.store import places, records

pytestmark = [pytest.mark.spark, pytest.mark.filterwarnings("ignore:PySpark does not yet fully support pandas")]
QUICK = {"aspects": "hotel", "tagger": "seeds", "encoder": "none"}
READERS = ["light-sleeper", "food-lover", "toddler-in-tow", None]


@pytest.fixture(scope="module")
def on_spark(spark):
    import reviewpick.spark

    return reviewpick.spark


def answers(index):
    requests = [{"user": user, "method": method} for user in READERS for method in METHOD_OPTIONS]
    requests.append({"cares": "quiet room for a toddler", "words": 80})
    return [index.select(item.item_id, **request).to_dict() for item in index.items() for request in requests]


def counts(index):
    return [index.info()[name] for name in ("reviews", "tips", "items", "readers")]


def test_executors_build_into_postgres_what_one_machine_builds(spark, on_spark, shop, database):
    reviews, tips = (
        spark.createDataFrame(reviewpick.read(path).to_arrow()) for path in (example.REVIEWS, example.TIPS)
    )
    with on_spark.build(reviews, tips, path=database, aspects="hotel", rows_per_task=150) as index:
        assert counts(index) == counts(shop)
        assert answers(index) == answers(shop)
        assert index.add([{"item_id": "old-mill", "user_id": "food-lover", "text": "A fine pool."}]).added == 1
    with closing(places.connect(database)) as store, store.reading() as session:
        assert not session.rows("SELECT 1 FROM pg_namespace WHERE nspname LIKE 'reviewpick_draft%'")


def test_raw_rows_are_cleaned_as_on_one_machine_and_the_forgotten_stay_out(spark, on_spark, live_path):
    raw = pl.read_csv(example.REVIEWS, infer_schema=False)
    clashing = raw[:3].with_columns(text=pl.lit("Same id, <b>other</b> pool &amp; words."))
    raw = pl.concat([raw, raw[5:9], clashing, raw[:1].with_columns(text=pl.lit(" "))])
    with reviewpick.open(live_path) as index:
        index.forget("dog-walker")
        index.copy(twin := live_path.with_name("twin.db"))
    with (
        on_spark.build(spark.createDataFrame(raw.to_arrow()), path=live_path, **QUICK) as index,
        reviewpick.build(raw, path=twin, **QUICK) as expected,
    ):
        assert counts(index) == counts(expected)
        assert answers(index) == answers(expected)


def test_writes_made_while_executors_build_are_kept(spark, on_spark, shop, reviews, database, monkeypatch):
    from reviewpick.index import learning

    def write_first(*arguments):
        with reviewpick.open(database) as live:
            live.forget("light-sleeper")
            live.add([{"item_id": "old-mill", "text": "A fine pool."}])
        finish_model(*arguments)

    shop.copy(database)
    finish_model = learning.finish_model
    monkeypatch.setattr(learning, "finish_model", write_first)
    with on_spark.build(spark.createDataFrame(reviews.to_arrow()), path=database, **QUICK) as index:
        assert index.info()["reviews"] == reviews.height - 3 + 1


def test_picks_for_pairs_are_one_machines(spark, on_spark, shop, shop_path, database):
    pairs = [(item.item_id, user) for item in shop.items() for user in READERS]
    frame = spark.createDataFrame(pairs, "item_id string, user_id string")
    shop.copy(database)
    for path, options in [(shop_path, {"k": 3}), (database, {"method": "ptrs", "delta": 0.5})]:
        expected = shop.select_many(pl.DataFrame(pairs, ["item_id", "user_id"], orient="row"), **options)
        picks = pl.DataFrame(on_spark.select_many(path, frame, **options).toArrow())
        assert picks.sort(picks.columns).equals(expected.sort(picks.columns))


def test_tasks_that_die_before_or_after_their_commit_write_each_row_once(spark, on_spark, database, tmp_path):
    from pyspark import TaskContext

    from reviewpick.spark import drafts, frames, parcels
    from reviewpick.store.postgres_draft import drafting_beside

    def dying(source, step, schema):
        def first_attempts_die(incoming):
            task = TaskContext.get()

            def cut_short():
                yield from incoming
                raise OSError("died before its commit")

            (tmp_path / f"{task.partitionId()}-{task.attemptNumber()}").touch()
            yield from step(cut_short() if task.attemptNumber() == 0 else incoming)
            if task.attemptNumber() == 1:
                raise OSError("died after its commit")

        return frames.mapped(source, first_attempts_die, schema)

    readers = pl.DataFrame({"reader": range(6), "history": [b"history"] * 6})
    sent = pl.concat(parcel for some in readers.iter_slices(3) for parcel in parcels._parcels("readers", some))
    with drafting_beside(database) as draft, pytest.MonkeyPatch.context() as patch:
        patch.setattr(drafts, "mapped", dying)
        drafts.write_from_executors(database, draft.schema, spark.createDataFrame(sent.to_arrow()).coalesce(1))
        with draft.reading() as session:
            assert records.counts(session)["readers"] == 6
    assert sorted(file.name for file in tmp_path.iterdir()) == ["0-0", "0-1", "0-2"]


def test_large_items_get_tasks_of_their_own_and_start_first(spark, on_spark, reviews):
    from pyspark.sql import functions

    from reviewpick.sources.columns import complete
    from reviewpick.spark.parcels import spread_by_item

    items = [f"small-{number % 30}" for number in range(90)] + ["large"] * 60 + ["largest"] * 100
    rows = complete(reviews[: len(items)]).with_columns(item_id=pl.Series(items), table=pl.lit("reviews"))
    rows = spark.createDataFrame(rows.with_columns(seq=pl.int_range(pl.len())).to_arrow())
    placed = pl.DataFrame(
        spread_by_item(rows, len(items), 40).withColumn("task", functions.spark_partition_id()).toArrow()
    )
    by_task = dict(placed.group_by("task").agg(pl.col("item_id").unique()).iter_rows())
    assert (by_task[0], by_task[1]) == (["largest"], ["large"])
    assert len(by_task) == 5 and sum(map(len, by_task.values())) == 32


def test_the_sample_is_the_lowest_keys_of_a_corpus_too_large_to_fetch(spark, on_spark, monkeypatch):
    from reviewpick.index.learning import sample_key
    from reviewpick.sources.columns import complete
    from reviewpick.spark import reading

    ids = [f"r{number}" for number in range(4000)]
    rows = complete(pl.DataFrame({"review_id": ids})).with_columns(key=pl.Series(map(sample_key, ids)))
    monkeypatch.setattr(reading, "SAMPLE_SIZE", 500)
    sample = reading.sample_of(spark.createDataFrame(rows.to_arrow()), len(ids))
    assert sample["review_id"].to_list() == sorted(ids, key=sample_key)[:500]


def test_bad_input_gets_our_own_error_and_leaves_the_index(spark, on_spark, live_path, shop):
    rows = spark.createDataFrame([("inn", "A fine pool.", 9)], "item_id string, text string, rating int")
    with pytest.raises(reviewpick.SourceError, match="no column item_id"):
        on_spark.build(rows.withColumnRenamed("item_id", "asin"), path=live_path)
    with pytest.raises(reviewpick.SourceError, match=r'^A row has the rating "9". Filter'):
        on_spark.build(rows, path=live_path)
    with pytest.raises(reviewpick.RequestError, match="no method"):
        on_spark.select_many(live_path, rows, method="best")
    with reviewpick.open(live_path) as index:
        assert counts(index) == counts(shop)
