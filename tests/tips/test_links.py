from dataclasses import replace

import numpy as np
import polars as pl
import pytest

import reviewpick
from reviewpick import example
from reviewpick.arrays import json_value, owners_of, pack
from reviewpick.tips import links as links_module
from reviewpick.tips.links import link_tips
from reviewpick.tips.stored import Links

PADDING = " We drove down on a Tuesday with my sister, her husband and their two boys." * 2


def link(matcher, reviews, tips=None):
    reviews = reviews.sort("item_id", maintain_order=True)
    runs = reviews["item_id"].rle_id().to_numpy()
    offsets = np.searchsorted(runs, np.arange(runs[-1] + 2))
    tips = pl.DataFrame() if tips is None else tips.with_row_index("seq")
    return link_tips(matcher, reviews, matcher.model.analyse(reviews["text"]), offsets, tips)


def tips_of(links):
    return json_value(links.texts)[: links.tip_count]


def stand_ins(matcher, rows):
    reviews = pl.DataFrame(rows, schema={"title": pl.String, "text": pl.String}, orient="row")
    [arrays] = link(replace(matcher, stand_ins=True), reviews.with_columns(item_id=pl.lit("inn")))
    return Links(**arrays) if arrays else None


@pytest.fixture(scope="module")
def tips():
    return reviewpick.read(example.TIPS)


def test_the_stored_matches_are_those_of_match(matcher, reviews, tips):
    own = reviews.filter(item_id="harbour-view")
    links = Links(**link(matcher, own, tips)[0])
    found, texts = matcher.model.analyse(own["text"]).sentences, own["text"].to_list()
    owners = owners_of(found.offsets)
    sentences = [texts[at][start:end] for at, start, end in zip(owners, found.start, found.end, strict=True)]
    expected = matcher.match(sentences, tips_of(links))
    matches = links.matches(np.arange(links.tip_count))
    assert tips_of(links) == tips.filter(item_id="harbour-view")["text"].to_list()
    assert len(matches.tip) == (expected >= 0.5).sum() > 0
    assert matches.percent == pytest.approx(100 * expected[matches.sentence, matches.tip], abs=0.51)
    assert links.efficiency == pytest.approx(np.bincount(owners, (expected >= 0.5).any(axis=1)) / np.bincount(owners))


def test_an_item_does_not_depend_on_its_batch(matcher, reviews, tips):
    matcher, some = replace(matcher, stand_ins=True), tips.filter(pl.col("item_id") != "old-mill")
    alone = [
        link(matcher, own, some)[0] for own in reviews.sort("item_id", maintain_order=True).partition_by("item_id")
    ]
    assert list(map(pack, link(matcher, reviews, some))) == list(map(pack, alone))


def test_titles_and_short_reviews_stand_in_but_ratings_in_words_do_not(matcher):
    titles = ["Five Stars", "4/5", "3 out of 5 stars!", "***", "Quiet garden", "quiet garden!", "Five star breakfast"]
    links = stand_ins(matcher, [(title, PADDING) for title in titles] + [(None, "Lovely pool.")])
    assert tips_of(links) == ["Quiet garden", "Five star breakfast", "Lovely pool."]
    assert stand_ins(matcher, [("Five Stars", PADDING)]) is None


def test_a_review_bears_out_neither_itself_nor_its_own_title(matcher):
    praise = "The breakfast was wonderful." + PADDING
    rows = [("Wonderful breakfast", praise), ("Wonderful breakfast!", praise), (None, praise), (None, "Lovely pool.")]
    links = stand_ins(matcher, rows)
    assert links.covers(links.matches(np.arange(2)), 2).T.tolist() == [[False, False, True, False], [False] * 4]


def test_fifty_stand_ins_are_informative_and_spread(matcher):
    rows = [(None, f"Wonderful breakfast on day {day}.") for day in range(80)] + [("Wow", "Just wow, really!")]
    links = stand_ins(matcher, [*rows, (None, "The pool was cold."), (None, "Rude staff."), (None, "Noisy at night.")])
    assert links.tip_count == 50
    assert {"The pool was cold.", "Rude staff.", "Noisy at night."} <= set(tips_of(links))
    assert "Wow" not in tips_of(links)


def test_given_tips_are_bounded_too(matcher, reviews, tips, monkeypatch):
    monkeypatch.setattr(links_module, "MOST_TIPS", 7)
    links = Links(**link(matcher, reviews.filter(item_id="harbour-view"), tips)[0])
    assert (links.tip_count, links.offered[0]) == (7, tips.filter(item_id="harbour-view").height)


def test_reviews_with_no_words_match_nothing(matcher):
    links = stand_ins(matcher, [("Quiet garden", "!!!")])
    assert (tips_of(links), len(links.match_sentences), len(links.subset)) == (["Quiet garden"], 0, 0)
