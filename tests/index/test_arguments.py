import datetime

import numpy as np
import pandas as pd
import polars as pl
import pytest

import reviewpick


@pytest.mark.parametrize(
    ("given", "plain"),
    [
        ({"k": np.int8(100), "words": np.uint8(200)}, {"k": 100, "words": 200}),
        ({"k": 10**30, "words": 10**30}, {"k": 1000, "words": 100_000}),
        ({"cares": np.array(["noise", "bed"])}, {"cares": ["noise", "bed"]}),
        ({"cares": pl.Series(["noise", "bed"])}, {"cares": ["noise", "bed"]}),
        ({"cares": pd.Series(["noise", "bed"])}, {"cares": ["noise", "bed"]}),
        ({"cares": pd.Series({"noise": 2, "bed": 1})}, {"cares": {"noise": 2, "bed": 1}}),
        ({"cares": iter(["noise"])}, {"cares": ["noise"]}),
        ({"stars": np.array([1, 2])}, {"stars": [1, 2]}),
        ({"stars": iter([1.0, 2.0])}, {"stars": [1, 2]}),
        ({"since": np.datetime64("2025-06-01T10:00:00.000000001")}, {"since": datetime.date(2025, 6, 1)}),
        ({"until": "2025-06-01T10:00:00Z"}, {"until": "2025-06-01"}),
        ({"verified": np.False_}, {"verified": False}),
        ({"user": np.nan, "cares": np.nan, "history": [None], "since": pd.NaT, "verified": np.nan}, {}),
        ({"user": pd.NA, "cares": pd.NA, "history": pd.NA, "photos": pd.NA}, {}),
    ],
)
def test_a_data_frames_values_mean_what_plain_ones_do(shop, given, plain):
    assert shop.select("old-mill", **given) == shop.select("old-mill", **plain)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": True}, "whole number"),
        ({"method": ["ptrs"]}, "no method"),
        ({"cares": 5}, "cares holds 5"),
        ({"verified": "false"}, "True or False"),
        ({"language": ["en"]}, "one name"),
        ({"user": ["food-lover"]}, "type list"),
        ({"history": pd.DataFrame({"item_id": ["old-mill"]})}, "one of its columns"),
    ],
)
def test_a_value_of_the_wrong_kind_is_named(shop, options, message):
    with pytest.raises(reviewpick.RequestError, match=message):
        shop.select("old-mill", **options)


def test_picks_are_not_taken_for_their_ids(shop):
    with pytest.raises(reviewpick.RequestError, match="type Pick"):
        shop.select("old-mill", shown=shop.select("old-mill").picks)


def test_analyze_takes_a_pandas_column_and_not_its_frame(shop):
    frame = pd.DataFrame({"text": [None, "Nice bed."]})
    assert shop.analyze(frame["text"]).equals(shop.analyze([None, "Nice bed."]))
    with pytest.raises(reviewpick.RequestError, match="whole table"):
        shop.analyze(frame)
