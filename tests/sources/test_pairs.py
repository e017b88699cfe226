import io

import pandas as pd
import polars as pl
import pytest

from reviewpick.errors import SourceError
from reviewpick.sources.pairs import read_pairs

PAIRS = [("7", "1"), ("7", None), ("7", "1")]


@pytest.mark.parametrize(
    "source",
    [
        io.StringIO("Product ID;Customer\n7;1\n7;\n\n7;1\n"),
        io.StringIO('[{"item": 7, "user": 1}, {"item": 7}, {"item": 7, "user": 1}]'),
        pl.DataFrame({"user_id": [1, None, 1], "item_id": 7}),
        pd.DataFrame({"item_id": 7, "user_id": [1, None, 1]}),
    ],
)
def test_every_row_is_kept_in_order(source):
    pairs = read_pairs(source)
    assert pairs.columns == ["item_id", "user_id"]
    assert pairs.rows() == PAIRS


def test_the_reader_column_is_optional():
    assert read_pairs(io.StringIO("item_id\n007\n")).rows() == [("007", None)]
    assert read_pairs(io.StringIO("item_id,user_id\n")).height == 0


def test_an_item_is_not():
    with pytest.raises(SourceError, match="Row 3 has no item"):
        read_pairs(io.StringIO("item_id,user_id\n1,a\n,b\n"))
    with pytest.raises(SourceError, match="No column names the item"):
        read_pairs(io.StringIO("thing,user_id\nx,a\n"))


def test_a_second_column_that_is_not_the_reader_is_not_passed_over():
    with pytest.raises(SourceError, match='No column names the reader among "item_id", "visitor"'):
        read_pairs([{"item_id": "a", "visitor": "u1"}])
