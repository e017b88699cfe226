import io
import math

import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewpick import example
from reviewpick.errors import SourceError
from reviewpick.sources import reading as reading_module
from reviewpick.sources.cleaning import clean
from reviewpick.sources.columns import SCHEMA, complete
from reviewpick.sources.formats import delimited, frames, records
from reviewpick.sources.limits import LONGEST_TEXT
from reviewpick.sources.reading import Reading, read


def test_every_kind_of_frame_reads_alike(reviews):
    assert reviews.schema == SCHEMA
    as_pandas = pd.DataFrame(reviews.to_dicts())
    for source in (reviews, reviews.lazy(), reviews.to_dicts(), as_pandas, as_pandas.set_index("review_id")):
        assert read(source).equals(reviews)
    assert read([reviews[:100], reviews[100:]]).equals(reviews)


def test_pandas_columns_of_any_type():
    cells = {"sku": pd.Categorical(["a", "b"]), "body": ["Fine", 42], "customer_id": [3e12, None]}
    cells |= {"stars": pd.array([4, None], "Int64"), "date": pd.to_datetime(["2024-03-25", None])}
    table = read(pd.DataFrame(cells | {"images": [["a.jpg"], []]})).drop("review_id")
    assert table.write_csv(include_header=False) == "a,3000000000000,Fine,4.0,2024-03-25,1\nb,,42,,,0\n"


def test_complete():
    table = complete(read([{"text": "Fine"}]))
    assert table.schema == SCHEMA
    assert table.null_count().sum_horizontal()[0] == len(SCHEMA) - 3


def test_a_few_rows_in_standard_names_are_taken_at_their_word():
    assert read([{"item_id": 7, "text": "Bad", "rating": 1}]).drop("review_id").rows() == [("7", "Bad", 1.0)]
    assert read([{"text": "Fine", "rating": math.nan}])["rating"][0] is None
    for cell in ({"rating": 8}, {"rating": 0}, {"rating": "great"}, {"date": "soon"}, {"verified": "perhaps"}):
        with pytest.raises(SourceError, match=f"Row 1 has the {next(iter(cell))}"):
            read([{"text": "Fine"} | cell])
    assert read([{"text": "Fine", "rating": 8}], rating_scale=10)["rating"][0] == 4


def test_derived_ids_depend_on_content_alone(reviews):
    bare = reviews.drop("review_id")
    ids = read(bare)["review_id"]
    later_export = bare.reverse().with_columns(pl.col("helpful_votes") + 1).drop("item_name")
    assert read(io.StringIO(later_export.write_csv()))["review_id"].equals(ids.reverse())
    assert read([{"text": "Fine"}])["review_id"][0] == read([{"text": "Fine", "rating": None}])["review_id"][0]


def test_repeats_count_once_and_clashing_ids_lose_nothing():
    rows = [
        {"review_id": id_, "text": text} for id_, text in [("1", "A"), ("2", "B"), ("1", "C"), ("2", "B"), ("1", "A")]
    ]
    reading = Reading(rows)
    table = reading.whole()
    assert table["text"].to_list() == ["A", "B", "C"]
    assert table["review_id"].str.head(2).to_list() == ["1~", "2", "1~"]
    assert table["review_id"].n_unique() == 3
    assert read(rows[::-1]).sort("text").equals(table)
    assert (reading.report.left_out.total(), reading.report.renamed) == (2, 2)


def test_rows_left_out_are_reported_by_cause_and_row():
    reading = Reading(
        io.StringIO(
            "sku,body,status\na,Fine,ok\na,,ok\n,Lost,ok\na,Buy,spam\na,Fine,ok\nsku,body,status\na,Yes, no,ok\n"
        )
    )
    assert reading.whole().height == 1
    assert reading.report.rows_left_out().select("row", "cause").rows() == [
        (3, "without text"),
        (4, "without an item"),
        (5, "marked spam, hidden or unpublished"),
        (6, "repeating an earlier row"),
        (7, "repeating the header"),
        (8, "with more cells than the header"),
    ]
    assert reading.report.summary()[0] == "Read 7 rows and kept 1."


@pytest.mark.parametrize("suffix", ["csv", "ndjson", "parquet"])
def test_small_batches_add_up_to_the_whole(reviews, tmp_path, monkeypatch, suffix):
    """What settles the scale, the date order and an id comes last, batches after the rows that need it."""
    last = reviews[-1].with_columns(review_id=pl.lit(reviews["review_id"][0]), date=pl.date(2024, 1, 25))
    first = reviews.with_columns(date=pl.date(2024, 1, 2))
    raw = pl.concat([first, first[:50], last]).sort("rating", maintain_order=True)
    raw = raw.with_columns(pl.col("date").dt.strftime("%d/%m/%Y"), pl.col("rating") * 2)
    getattr(raw, f"write_{suffix}")(path := tmp_path / f"reviews.{suffix}")
    whole = read(path)

    for module in (reading_module, delimited, frames, records):
        monkeypatch.setattr(module, "BATCH_BYTES", 15_000)
    monkeypatch.setattr(reading_module, "_HELD_BYTES", 20_000)
    monkeypatch.setattr(delimited, "_LARGE_BYTES", 0)
    batches = list(Reading(path))
    assert len(batches) > 3
    assert pl.concat(batches).equals(whole)
    assert whole.height == whole["review_id"].n_unique() == reviews.height + 1
    assert whole["rating"].max() == 5
    assert set(whole["date"].dt.month()) == {1}


CELLS = st.one_of(
    st.none(),
    st.text(st.characters(), max_size=8),
    st.sampled_from(["a@b.test", "1.0", "Anonymous", "&lt;i&gt;", "\ud83d"]),
)


@given(
    st.lists(
        st.fixed_dictionaries(dict.fromkeys(["item_id", "review_id", "user_id", "author", "title", "text"], CELLS))
    )
)
def test_any_text_reads_to_a_storable_table_that_reads_to_itself(rows):
    once = read([*rows, {"item_id": "a", "text": "Fine"}])
    assert read(once).equals(once)
    assert once["review_id"].is_unique().all()
    assert b"\0" not in "".join(cell or "" for row in once.rows() for cell in row).encode()


def test_clean_gives_what_read_gives_on_any_split():
    raw = pl.read_csv(example.REVIEWS).drop("review_id")
    assert pl.concat(clean(part) for part in raw.iter_slices(70)).equals(read(raw))
    assert clean(raw.clear()).schema == SCHEMA


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("no/such.csv", "There is no file no/such.csv"),
        ([], "no rows"),
        (pl.DataFrame({"text": []}), "no rows"),
        ([{"text": " "}], "1 without text"),
        ([{"text": "a"}, 5], "Give every review as a dict"),
        (5, "cannot be read from int"),
        ("https://shop.test/reviews.csv", "Download the file"),
        ([{"text": "a" * (LONGEST_TEXT + 1)}], "Row 1 has over 100,000 characters"),
        ([pl.DataFrame({"item_id": ["a"], "text": ["a"]}), pl.DataFrame({"text": ["b"]})], "Give both an item_id"),
    ],
)
def test_bad_sources(source, message):
    with pytest.raises(SourceError, match=message):
        read(source)
