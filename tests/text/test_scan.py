import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewpick.text.detect import code_number, language_codes
from reviewpick.text.scan import scan
from reviewpick.text.words import stems_of, word_keys, words_of

TEXTS = st.lists(st.text() | st.text("ab A.!?,'’-\n1$房。İΣé\u0301😀", max_size=60), max_size=5)


def sentences(text):
    found = scan([text])
    return [text[start:end] for start, end in zip(found.start, found.end, strict=True)]


@pytest.mark.parametrize(
    "marked",
    [
        "Good bed. |Bad view! |Why? |no idea. |oh well",
        "Mr. Ito and Dr. Bell met us at 9 a.m. on Monday. |They left at 5 p.m. |We stayed.",
        "It is near St. Mark's. |We were on Main St. |The tram stops there.",
        "Bring soap, towels, etc. and a plug, e.g. Type C. is rare",
        "It cost $4.50 a day. |Version 2.1.3 is on shop.com now.",
        "Room no. 12 was fine. |I said no. |They left.",
        "Well... it was fine... |The pool was not.",
        "The room was clean.|The staff were kind!|We paid 90.|It was fair.",
        "Pros:\n|1. Quiet\n|2. Cheap\r\n|- big bed |• good light",
        'She said "never again." |We had a "wow!" moment (really). |Done',
        "J. R. Hartley runs it. |So would I. |Truly",
        "房间很干净。|服务很好！|位置也不错",
        "😀😀 Lovely. |Très élégant. |Да.",
    ],
)
def test_sentences_end_at_the_bars(marked):
    assert sentences(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


def test_a_stretch_with_no_word_is_no_sentence():
    assert sentences("*****\nGood.\n-----\n") == ["Good."]
    assert sentences("") == sentences(" \n") == []


def test_a_run_on_text_is_cut_and_loses_no_word():
    found = scan(["and so on " * 500])
    assert found.words.max() <= 120
    assert found.words.sum() == 1500


@given(TEXTS)
def test_sentences_are_ordered_trimmed_and_counted(texts):
    found = scan(texts)
    for number, text in enumerate(texts):
        reached = 0
        for row in range(*found.sentence_offsets[number : number + 2]):
            sentence = text[found.start[row] : found.end[row]]
            assert found.start[row] >= reached
            assert sentence == sentence.strip() != ""
            assert found.words[row] == len(sentence.split())
            reached = found.end[row]


@given(TEXTS)
def test_the_scanner_and_the_plain_splitter_find_the_same_words(texts):
    found = scan(texts)
    words = [word for text in texts for word in words_of(text)]
    assert found.spell(found.forms) == words
    assert np.array_equal(found.keys[found.forms], word_keys(words))


def test_words_and_stems():
    assert words_of("Didn’t like the Wi-Fi ($5)") == ["didn't", "like", "the", "wi", "fi", "$", "5"]
    assert stems_of(["hotel's", "running", "friendly", "friends"], "english") == ["hotel", "run", "friendly", "friend"]
    assert stems_of(["generously", "ponies"], "porter") == ["gener", "poni"]


def test_languages_are_told_by_their_stop_words():
    texts = {
        "en": "The room was clean and we slept well.",
        "es": "La habitación estaba muy limpia y el personal fue amable.",
        "de": "Das Zimmer war sehr sauber und ruhig.",
        "fr": "La chambre était très propre et le lit est bon.",
        "ru": "Номер был очень чистый, но шумный.",
        "zh": "我们的房间很干净。",
        "": "Fantastico!",
    }
    assert language_codes(scan(list(texts.values())), "en").tolist() == [code_number(code) for code in texts]


def test_a_run_on_text_without_spaces_is_cut_at_its_commas():
    text = "房间很干净，床也很舒服，" * 30
    parts = sentences(text)
    assert "".join(parts) == text
    assert all(len(part) < 90 and part.endswith("，") for part in parts)
