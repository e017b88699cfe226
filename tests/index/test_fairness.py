import random

import numpy as np
import pytest

TOPICS = ["location", "staff", "pool", "view", "breakfast"]
DETAILS = [
    "Monday",
    "Tuesday",
    "Friday",
    "winter",
    "summer",
    "spring",
    "rain",
    "snow",
    "festival",
    "wedding",
    "conference",
    "holiday",
    "marathon",
]


def review(number, rating, topics=None):
    """Worded so that no two are near-duplicates."""
    dice = random.Random(number)
    verdict = ["wonderful", "excellent", "perfect"] if rating > 2 else ["terrible", "awful", "horrible"]
    sentences = [
        f"The {topic} was {dice.choice(verdict)} during {' '.join(dice.sample(DETAILS, 3))}."
        for topic in topics or dice.sample(TOPICS, 2)
    ]
    return {"text": " ".join(sentences), "rating": rating, "user_id": f"u{number}"}


def stars(selection):
    return [pick.rating for pick in selection.picks]


@pytest.mark.parametrize("size", [50, 1000])
def test_stars_track_the_item_and_one_critic_in_five_gets_a_place(build_plainly, size):
    ratings = [5, 5, 5, 4, 1] * (size // 5)
    index = build_plainly([review(number, rating) for number, rating in enumerate(ratings)])
    for options in ({}, {"user": "u1"}, {"cares": "pool"}, {"words": 100}):
        found = stars(index.select(**options))
        assert found.count(1) == 1
        assert abs(np.mean(found) - np.mean(ratings)) <= 0.25


def test_a_rare_complaint_is_not_blown_up(build_plainly):
    rows = [review(number, 5) for number in range(60)] + [review(60, 1) | {"helpful_votes": 50}]
    assert stars(build_plainly(rows).select()) == [5] * 5


def test_a_disputed_aspect_shows_both_sides_even_in_favourable_reviews(build_plainly):
    rows = [review(number, 5, ["pool", "staff"]) for number in range(30)]
    for number in range(30, 40):
        rows.append(review(number, 5, ["staff", "view"]))
        rows[-1]["text"] += " " + review(number, 1, ["pool"])["text"]
    picks = build_plainly(rows).select(cares="pool").picks
    assert {h.polarity > 0 for pick in picks for h in pick.highlights if "pool" in h.aspects} == {True, False}
    assert any("pool, which you asked about. Gives the critical side" in pick.reason for pick in picks)


def test_an_unrated_item_is_balanced_by_tone(build_plainly):
    rows = [review(number, rating) | {"rating": None} for number, rating in enumerate([5, 5, 1] * 10)]
    critical = [int(pick.review_id[1:]) % 3 == 2 for pick in build_plainly(rows).select().picks]
    assert 1 <= sum(critical) <= 2


def test_near_duplicates_appear_once_but_only_in_personal(build_plainly):
    text = "The pool on the roof was wonderful, with towels, loungers and a small bar that stays open until midnight"
    index = build_plainly([{"text": text + ending} for ending in (".", "!!", " too.")] + [{"text": "Kind staff."}])
    assert len(index.select().picks) == 2
    assert len(index.select(method="ptrs").picks) == 4


def test_a_reader_never_gets_their_own_review(build_plainly):
    index = build_plainly([review(number, 5) for number in range(4)])
    assert {pick.review_id for pick in index.select(user="u2").picks} == {"r0", "r1", "r3"}
    assert len(index.select(user="u2", method="ptrs").picks) == 4


def test_an_incentivised_review_says_so(build_plainly):
    index = build_plainly([review(0, 5) | {"incentivised": True}, review(1, 5) | {"incentivised": False}])
    assert {pick.review_id: "incentive" in pick.reason for pick in index.select().picks} == {"r0": True, "r1": False}


def test_a_stated_interest_is_found_in_a_large_item(build_plainly):
    rows = [review(number, 5) for number in range(1500)]
    for row in rows[700:706]:
        row["text"] += " There was no noise."
    assert all("noise" in pick.text for pick in build_plainly(rows).select(cares="noise").picks)
