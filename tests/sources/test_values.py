import io
from datetime import date, datetime

import polars as pl
import pytest

from reviewpick.errors import SourceError
from reviewpick.sources.reading import Reading, read


def column(name, cells, **options):
    lines = "".join(f'Review number {row};"{cell}"\n' for row, cell in enumerate(cells))
    return read(io.StringIO(f"text;{name}\n{lines}"), **options)[:, -1].to_list()


@pytest.mark.parametrize(
    ("cells", "stars"),
    [
        (["4", "4,5", "1.0", " ５ "], [4, 4.5, 1, 5]),
        (["4 out of 5", "3.0 out of 5 stars", "Rated 2 out of 5", "8/10", "4,0 von 5 Sternen"], [4, 3, 2, 4, 4]),
        (["FIVE", "two stars", "★★★☆☆", "⭐️⭐️⭐️⭐️", "1 star", "5 - Excellent", "80%"], [5, 2, 3, 4, 1, 5, 4]),
        (["10", "8", "2", "1", "7"], [5, 4, 1, 1, 3.5]),
        (["100", "80", "20"], [5, 4, 1]),
        (["50", "bubble_40", "ui_bubble_rating bubble_10"], [5, 4, 1]),
        (["Scored 8.0", "Scored 10", "Rated 4.0 out of 5,"], [4, 5, 4]),
        (["1", "0"], [5, 1]),
        (["1", "-1"], [5, 1]),
        (["Recommended", "Not Recommended", "👍", "thumbs down", "TRUE", "no"], [5, 1, 5, 1, 5, 1]),
        (["1", "1"], [1, 1]),
        (["5", "0", "n/a", ""], [5, None, None, None]),
    ],
)
def test_ratings(cells, stars):
    assert column("rating", cells) == stars


@pytest.mark.parametrize("cells", [["0", "2", "4"], ["4"] * 20 + ["7"], ["0.2", "0.9"], ["3", "450"], ["-2", "2"]])
def test_an_open_scale_is_asked_for(cells):
    with pytest.raises(SourceError, match="--rating-scale"):
        column("rating", cells)


def test_low_ratings_are_not_taken_for_stars_against_the_evidence():
    low = pl.DataFrame({"body": [f"Review {row}" for row in range(40)], "score": [2, 4] * 20})
    high = low.with_columns(pl.col("score") + 6)
    for source in (low.with_columns(average_score=8.4), [low, high]):
        with pytest.raises(SourceError, match=r"is above 5, but some in .* are.*--rating-scale"):
            read(source)
    assert read([low, high.rename({"body": "text"})])["rating"][0] == 2
    booking = {"Positive_Review": "Bed", "Negative_Review": "Noise", "Reviewer_Score": 4, "Average_Score": 4.9}
    assert read([booking])["rating"][0] == 2
    assert column("On a scale of 1 to 10, how would you rate us?", ["4", "2"]) == [2, 1]
    assert column("How likely are you to recommend us?", ["0", "10", "10"]) == [1, 5, 5]


def test_a_named_scale_settles_it():
    assert column("rating", ["0", "2", "4"], rating_scale="0-4") == [1, 3, 5]
    assert column("rating", ["4", "7"], rating_scale=5) == [4, None]
    assert column("Rating (1-10)", ["4", "2"]) == [2, 1]
    with pytest.raises(SourceError, match="not a rating scale"):
        column("rating", ["4"], rating_scale="lots")


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-03-25", "2024/3/25", "20240325", "2024-03-25T23:30:00-08:00", "2024-03-25 10:58:03 UTC"),
        *("25/03/2024", "3/25/2024 4:05 PM", "25.03.2024", "25-03-24", "03 25, 2024", "2024年3月25日"),
        *("March 25th, 2024", "25 Mar 2024", "25-Mar-24", "25. März 2024", "25 de marzo de 2024", "Mar 25, 24"),
        *("Mon, 25 Mar 2024 10:00:00 +0000", "Mon Mar 25 10:00:00 UTC 2024", "Reviewed in Spain on March 25, 2024"),
        *("1711360800", "1711360800000", "1711360800000000", "1711360800.0", "/Date(1711360800000)/", "45376"),
    ],
)
def test_dates(cell):
    assert column("date", [cell]) == [date(2024, 3, 25)]


def test_typed_dates():
    frame = pl.DataFrame({"text": ["a"], "date": [datetime(2024, 3, 25, 23, 30)]})
    zoned = frame.with_columns(pl.col("date").dt.replace_time_zone("America/Los_Angeles"))
    for source in (frame, zoned, frame.to_dicts(), frame.with_columns(date=1711360800)):
        assert read(source)["date"][0] == date(2024, 3, 25)


def test_one_date_anywhere_settles_the_order():
    assert column("date", ["01/02/2024", "13/02/2024"])[0] == date(2024, 2, 1)
    assert column("date", ["01/02/2024", "02/13/2024"])[0] == date(2024, 1, 2)
    assert column("date", ["01/02/2024"], date_order="mdy") == [date(2024, 1, 2)]
    with pytest.raises(SourceError, match=r"01/02/2024 .* 2024-02-01 or 2024-01-02.*--date-order"):
        column("date", ["01/02/2024", "03/03/2024"])
    with pytest.raises(SourceError, match="mix two orders"):
        column("date", ["13/02/2024", "02/13/2024"])


def test_counts():
    cells = {"1,234": 1234, "1.234": 1234, "1 234": 1234, "12.0": 12, "1.2K": 1200, "[13, 14]": 13, "[3,120]": 3}
    cells |= {"3/4": 3, "5 of 9": 5, "One person found this helpful": 1, "-2": 0, "0.75": None, "99999999999": None}
    cells |= {"1" + ",000" * 200: None}
    assert column("helpful_votes", cells) == list(cells.values())


def test_flags_and_photos():
    assert column("verified", ["Y", "FALSE", "Verified Purchase", "1.0", "0", ""]) == [
        True,
        False,
        True,
        True,
        False,
        None,
    ]
    assert column("photos", ["2", "http://a.test/1.jpg, http://a.test/2.jpg", "[]", "['a.png']", "true"]) == [
        2,
        2,
        0,
        1,
        1,
    ]


def test_unreadable_cells_are_counted():
    reading = Reading(io.StringIO("text,rating,date\nFine,4,2 weeks ago\nGood,great,2024-01-05\n"))
    assert reading.whole().height == 2
    assert reading.report.unreadable == {"rating": 1, "date": 1}
    assert "rating could not be read in 1 row, and is empty there." in reading.report.summary()
