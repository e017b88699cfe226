from datetime import date

import polars as pl
import pytest

from reviewpick.analysis.learn import learn

USEFUL = (
    "We had a corner room on the fourth floor, facing the canal. The mattress was firm, the shower ran hot at once, "
    "and double glazing kept out the trams. Breakfast costs 14 euros and ends at ten."
)


@pytest.fixture
def quality(model, sample_of):
    def quality(texts, **columns):
        return model.quality(sample_of(texts, **columns), model.analyse(texts)).tolist()

    return quality


@pytest.mark.parametrize(
    "poor",
    [
        "Great!",
        "best hotel ever " * 60,
        "░░▄▄███▄░ (o_o) ░░\n" * 30,
        "My cat ate my homework lol. 10/10 would again",
        "",
    ],
    ids=["one-liner", "repeated", "art", "joke", "empty"],
)
def test_an_informative_review_outranks_a_poor_one_whatever_its_votes(poor, quality):
    useful, unvoted = quality([USEFUL, poor])
    assert 1 >= useful > 2 * unvoted >= 0
    assert quality([USEFUL], helpful_votes=[3]) > quality([poor], helpful_votes=[900])


def test_votes_count_for_more_in_a_newer_review(model, quality):
    def gain(day):
        without, with_votes = quality([USEFUL] * 2, helpful_votes=[0, 4], date=[day] * 2)
        return with_votes - without

    assert gain(date(2090, 1, 1)) > gain(date(2001, 1, 1)) > 0


def test_being_verified_or_recent_helps_a_little_and_stars_not_at_all(quality):
    for column in ({"verified": [False, True]}, {"date": [date(2001, 1, 1), date(2090, 1, 1)]}):
        less, more = quality([USEFUL] * 2, **column)
        assert 0 < more - less < 0.05
    assert len(set(quality([USEFUL] * 2, rating=[1.0, 5.0]))) == 1


def test_the_score_learns_what_voters_value(hotels):
    texts = ["The bed, the desk, the lamp, the sink, the door.", "The bed. The desk. The lamp. The sink. The door."]

    def preference(favoured):
        voted = hotels.with_columns(helpful_votes=favoured.cast(pl.Int32))
        commas, stops = learn(voted, aspects="hotel", encoder="none").analyse(texts).text_quality
        return commas - stops

    commas, stops = (pl.col("text").str.count_matches(mark, literal=True) for mark in ",.")
    assert preference(3 * commas) > preference(3 * stops)
