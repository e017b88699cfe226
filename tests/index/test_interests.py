import pytest

import reviewpick


@pytest.mark.parametrize("cares", [["noise"], {"noise": 3}, "noise", " Noise ", "noise=2", "noise: 1"])
def test_ways_to_name_an_aspect_agree(shop, cares):
    selection = shop.select("harbour-view", cares=cares)
    assert selection == shop.select("harbour-view", cares=["noise"])
    assert selection.basis == "cares"
    assert all(pick.reason.startswith("Covers noise, which you asked about") for pick in selection.picks)


def test_weights_order_the_overview(shop):
    overview = shop.select("harbour-view", cares={"price": 1, "view": 3}).overview
    assert [topic.aspect for topic in overview[:2]] == ["view", "price"]


def test_free_text_finds_what_no_aspect_names(shop):
    selection = shop.select("harbour-view", cares="I want somewhere good for toddlers")
    found = [pick.text[h.start : h.end] for pick in selection.picks for h in pick.highlights if "toddlers" in h.aspects]
    assert any("toddler" in sentence for sentence in found)
    assert "toddlers, which you asked about" in selection.picks[0].reason


def test_free_text_finds_a_word_that_the_model_never_saw(build_plainly):
    index = build_plainly([{"text": "Kind staff."}, {"text": "Warm pool."}])
    index.add([{"item_id": "inn", "review_id": "new", "text": "They lend out kayaks."}])
    assert index.select(cares="kayak", k=1).picks[0].review_id == "new"


def test_free_text_says_when_nothing_mentions_it(shop):
    selection = shop.select("harbour-view", cares="helicopter")
    assert selection.notes == ["No review of this item mentions “helicopter”."]
    assert selection.picks == shop.select("harbour-view").picks


def test_ptrs_takes_aspects_but_no_free_text(shop):
    assert "pool" in shop.select("palm-court", cares=["pool"], method="ptrs", k=1).picks[0].covers
    with pytest.raises(reviewpick.RequestError, match="no free text"):
        shop.select("palm-court", cares="toddler", method="ptrs")


def test_browsing_history_pulls_toward_what_those_items_are_known_for(build_plainly):
    rows = [{"item_id": "lido", "text": f"The pool is {length} metres long."} for length in range(20, 40)]
    rows += [{"text": f"The {topic} gets {marks} marks."} for topic in ("pool", "staff", "view") for marks in range(9)]
    index = build_plainly(rows)

    def pool(**options):
        return next(topic.interest for topic in index.select("inn", **options).overview if topic.aspect == "pool")

    assert pool(history=["lido", "unreviewed"]) > pool()
    assert index.select("inn", history=["lido"]).basis == "history"
    assert "not used" in index.select("inn", history=["unreviewed"]).notes[0]


def test_a_first_review_takes_effect_at_once(live_path):
    with reviewpick.open(live_path) as index:
        before = index.interests("harbour-view", "newcomer")
        index.add(
            [{"item_id": "old-mill", "user_id": "newcomer", "text": "The pool was lovely. We swam in the pool daily."}]
        )
        assert index.interests("palm-court", "newcomer")["pool"] > 1.1 * index.interests("palm-court")["pool"]
        assert before == index.interests("harbour-view")


def test_half_a_phrase_is_not_the_phrase(build_plainly):
    index = build_plainly([{"text": f"Easy access to platform {number}."} for number in range(5)])
    selection = index.select(cares="wheelchair access")
    assert (selection.basis, selection.notes) == ("item", ["No review of this item mentions “wheelchair access”."])


def test_words_typed_as_a_list_are_found_apart(build_plainly):
    texts = ["Kind staff.", "Warm pool.", *(f"The sauna holds {number} people." for number in range(3))]
    selection = build_plainly([{"text": text} for text in texts]).select(cares="pool sauna", k=2)
    assert {topic for pick in selection.picks for topic in pick.covers} == {"pool", "sauna"}


def test_free_text_finds_another_word_for_the_same_thing(build_plainly):
    index = build_plainly([{"text": "Kind staff."}, {"text": "They put up a cot for our baby."}])
    assert "baby" in index.select(cares="toddler", k=1).picks[0].text


def test_parking_is_not_a_park(live_path):
    with reviewpick.open(live_path) as index:
        index.add([{"item_id": "new", "text": "We walked in the park."}])
        assert index.select("new", cares="cheap parking, parking").basis == "item"


def test_an_everyday_word_gives_way_to_a_specific_one(build_plainly):
    texts = [*(f"This inn has {number} floors." for number in range(200)), "They lend out kayaks."]
    overview = build_plainly([{"text": text} for text in texts]).select(cares="an inn with kayaks").overview
    assert [topic.aspect for topic in overview] == ["kayaks"]


@pytest.mark.parametrize("typed", ["noise=1.5 bed=1", "noise=1,5; bed=1", "noise: 60%, bed: 40%"])
def test_weights_are_read_as_people_type_them(shop, typed):
    expected = shop.select("harbour-view", cares={"noise": 3, "bed": 2})
    assert shop.select("harbour-view", cares=typed).overview == expected.overview


def test_a_weight_that_is_no_number_is_not_taken_for_free_text(shop):
    with pytest.raises(reviewpick.RequestError, match="no clear weight"):
        shop.select("harbour-view", cares="noise=high")


def test_words_that_name_no_topic_are_not_said_to_be_unmentioned(shop):
    assert shop.select("harbour-view", cares="good").notes == ["“good” names no topic to look for, so it was not used."]


def test_only_perview_knows_a_reader_by_tips_alone(live_path):
    with reviewpick.open(live_path) as index:
        index.add(tips=[{"item_id": "old-mill", "user_id": "tipper", "text": "Ask for a quiet room at the back."}])
        by_tips, personal = (index.select("harbour-view", "tipper", method=name) for name in ("perview", "personal"))
    assert (by_tips.basis, "general picks" in "".join(by_tips.notes)) == ("reader", False)
    assert (personal.basis, "general picks" in "".join(personal.notes)) == ("item", True)


@pytest.mark.parametrize(
    ("cares", "topics"),
    [
        ("gluten free", set()),
        ("close to the metro", set()),
        ("24 hour staff", {"staff"}),
        ("I don't care about the pool, only the view", {"view"}),
        ("the pool does not matter but the view does", {"view"}),
        ("check-in", {"check-in"}),
        ("A/C", {"a/c"}),
    ],
)
def test_a_reason_credits_the_reader_only_with_what_they_asked(build_plainly, cares, topics):
    texts = ["Free tea.", "Close to the sea.", "A 24 hour shop.", "Kind staff.", "Warm pool.", "Fine view."]
    texts += ["Slow check-in.", "The a/c hums."]
    index = build_plainly([{"text": f"{text} Room {number}."} for text in texts for number in range(3)])
    asked = [pick.covers for pick in index.select(cares=cares).picks if "asked about" in pick.reason]
    assert {topic for covers in asked for topic in covers} == topics
