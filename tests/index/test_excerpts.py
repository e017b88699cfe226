from hypothesis import given
from hypothesis import strategies as st

from reviewpick.index.excerpts import GAP

FILLER = "We drove up on the Friday after work and it took us rather longer than it usually does on that road."


@given(
    item=st.sampled_from(["harbour-view", "old-mill", "alpine-hut"]),
    words=st.integers(1, 250),
    cares=st.sampled_from([None, "noise", "parking for a van"]),
)
def test_excerpts_fit_and_are_whole_sentences_in_order(shop, reviews, item, words, cares):
    picks = shop.select(item, words=words, cares=cares).picks
    assert sum(len(pick.text.replace(GAP, " ").split()) for pick in picks) <= words
    for pick in picks:
        whole = reviews.filter(review_id=pick.review_id)["text"].item()
        assert pick.excerpted == (pick.text != whole) == (GAP in pick.text)
        sentences, at = shop.analyze([whole]), 0
        for run in filter(None, map(str.strip, pick.text.split(GAP))):
            at = whole.index(run, at)
            assert at in sentences["start"]
            assert at + len(run) in sentences["end"]


def test_a_fair_budget_keeps_every_pick(shop):
    assert len(shop.select("harbour-view", words=150).picks) == 5


def test_the_but_stays_with_what_it_qualifies(build_plainly):
    index = build_plainly(
        [{"text": f"{FILLER} The pool looks wonderful. But it is closed all winter. {FILLER}", "rating": 3}]
    )
    assert index.select(words=12).picks[0].text == f"{GAP} The pool looks wonderful. But it is closed all winter. {GAP}"
    assert not index.select(words=5).picks


def test_a_critical_review_is_not_cut_down_to_its_praise(build_plainly):
    text = "The pool, view and staff were wonderful. Our stay was horrible and terrible."
    assert "horrible" in build_plainly([{"text": text, "rating": 1}]).select(words=8).picks[0].text


def test_it_says_when_the_budget_is_too_small(build_plainly):
    selection = build_plainly([{"text": FILLER}]).select(words=3)
    assert not selection.picks
    assert "3 words" in selection.notes[0]


def test_spare_room_is_not_filled_with_fragments(build_plainly):
    index = build_plainly([{"text": f"The pool was wonderful. {FILLER} Not once. {FILLER}", "rating": 5}])
    assert index.select(words=10).picks[0].text == f"The pool was wonderful. {GAP}"


def test_what_was_asked_about_is_what_is_quoted(build_plainly):
    text = f"The staff, pool and view were wonderful. {FILLER} They lend out kayaks by the hour."
    assert "kayaks" in build_plainly([{"text": text, "rating": 5}]).select(cares="kayak", words=9).picks[0].text


def test_text_without_spaces_counts_about_two_characters_a_word(build_plainly):
    text = "房间很干净，床也很舒服。早餐种类丰富，咖啡尤其好喝。前台的服务员非常热情，帮我们订了出租车。"
    index = build_plainly([{"text": text, "rating": 5}], aspects={"房间": [], "早餐": [], "服务": []})
    pick = index.select(words=12).picks[0]
    assert pick.excerpted
    assert 8 <= len(pick.text.replace(GAP, "").strip()) <= 30
    assert index.select(words=40).picks[0].text == text
    assert index.analyze([text])["words"].to_list() == [1, 1, 1]
