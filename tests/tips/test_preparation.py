import polars as pl
import pytest

from reviewpick.tips.spelling import learn_preparation, word_uses


def terms(matcher, text):
    return matcher.whole([text]).ids.tolist()


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("gr8 brekkie", "great breakfast"),
        ("the aircon lol", "air conditioning"),
        ("breakfst was comfortible", "breakfast comfortable"),
        ("The rooms were cleaned", "room clean"),
    ],
)
def test_two_ways_to_write_it_are_prepared_alike(matcher, written, meant):
    assert terms(matcher, written) == terms(matcher, meant) != []


def test_rewriting_keeps_each_text_to_itself(matcher):
    texts = ["lol", "aircon broken", "", "quiet tv"]
    together = matcher.whole(texts)
    assert [together.between(at, at + 1).ids.tolist() for at in range(4)] == [terms(matcher, text) for text in texts]


@pytest.mark.parametrize(
    ("also", "word", "corrected"),
    [
        ([], "chickan", True),
        (["chickan and rice"] * 3, "chickan", False),
        (["We ate at Chickan twice."], "chickan", False),
        ([], "dessert", False),
    ],
)
def test_names_house_words_and_real_words_are_left_alone(matcher, also, word, corrected):
    vocabulary = matcher.model.vocabulary
    preparation = learn_preparation(vocabulary, word_uses(pl.Series(["chicken in the desert"] * 9 + also)))
    assert (vocabulary.words(word)[0][1] in preparation.written) == corrected
