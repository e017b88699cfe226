import json

import pytest

import reviewpick
from reviewpick.errors import RequestError


def test_a_profile_has_keywords_and_names_with_their_tones():
    reviews = [
        {"item_id": "a", "user_id": "ann", "text": "The pool was wonderful. We loved the pool at Blue Lagoon."},
        {
            "item_id": "b",
            "user_id": "ann",
            "text": "Lovely pool. Dinner at Luigi's was terrible on Friday. NEVER AGAIN.",
        },
        {"item_id": "b", "user_id": "bob", "text": "Breakfast with Martha was fine."},
    ]
    tips = [{"item_id": "a", "user_id": "ann", "text": "Bring goggles"}]
    profile = reviewpick.build(reviews, tips, aspects={"food": ["dinner"], "pool": ["pool"]}).profile("ann")
    assert (profile.texts, profile.category) == (3, "pool")
    tones = {keyword.word: keyword.tone for keyword in profile.keywords}
    assert profile.keywords[0][:2] == ("pool", 1)
    assert tones["pool"] > 0 > tones["dinner"]
    assert list(tones).index("dinner") < [*tones, "wonderful"].index("wonderful")
    assert "goggles" in tones
    assert "breakfast" not in tones
    assert {thing.name: thing.tone > 0 for thing in profile.named_things} == {"Blue Lagoon": True, "Luigi's": False}


def test_an_unknown_reader_has_none(shop):
    with pytest.raises(RequestError, match="no review or tip"):
        shop.profile("nobody")


def test_the_command_shows_it(run, shop, shop_path):
    code, out, _ = run("profile", shop_path, "--user", "food-lover", "--cares", "noise, kippers")
    assert code == 0
    assert "Main category: food" in out
    assert "Stated interests: noise, kippers" in out
    assert shop.profile("food-lover").keywords[0].word in out
    as_json = run("profile", shop_path, "--user", "food-lover", "--json").out
    assert json.loads(as_json) == shop.profile("food-lover").to_dict()
