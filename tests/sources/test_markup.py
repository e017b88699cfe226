import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewpick.sources.cells import FEW
from reviewpick.sources.markup import plain_text

CHANGED = [
    ("Fish &amp; chips &#8211; caf&eacute;", "Fish & chips – café"),
    ("5 &amp;amp;amp; 6", "5 & 6"),
    ("One.<br /><br/>Two.", "One.\nTwo."),
    ('<p class="a">One <b>bold</b></p><ul><li>two</li><li>three</li></ul>', "One bold\ntwo\nthree"),
    ("&lt;b&gt;escaped&lt;/b&gt;", "escaped"),
    ("Nice<script>alert(1)</script><!-- x --> room<img src=x onerror=alert(1)>", "Nice room"),
    ("[h1]Pros[/h1][list][*][b]Fun[/b][*][url=http://a.test]Cheap[/url][/list]", "Pros\nFun\nCheap"),
    ("Like [[ASIN:B000123 this cable]] a lot", "Like this cable a lot"),
    ("(Translated by Google) Good bread\n\n(Original)\nBuen pan", "Good bread"),
    ("Buen pan\n\n(Translated by Google)\nGood bread", "Good bread"),
    ("  a\r\nb\rc\x00 \x1b[31mred\x1b[0m\u202e ", "a\nb\nc red"),
    ("cafe\u0301\xa0noir", "café noir"),
    ("&#0;x&#xD800;", "\ufffdx\ufffd"),
    ("<br> ", None),
    ("NaN", None),
]
KEPT = [
    "a<b and c>d",
    "I <3 it <grin>",
    "[very] good game[s]",
    "R&D; &notes; AT&T",
    "👨\u200d🔬 ok",
    "two  spaces\n\nhere",
]


@pytest.mark.parametrize("copies", [1, FEW + 1])
@pytest.mark.parametrize(("text", "plain"), CHANGED + [(text, text) for text in KEPT])
def test_markup_goes_and_prose_stays(text, plain, copies):
    assert plain_text(pl.Series([text] * copies)).to_list() == [plain] * copies


PIECES = [
    *"<>[]&;/#= \n\r\x00\x1c\xa0\u0301\u2003eb",
    "amp;",
    "lt;",
    "br",
    "<b>",
    "[/b]",
    "&#60;",
    "(Translated by Google)",
    "nan",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), min_size=FEW + 1, max_size=80))
def test_a_second_pass_changes_nothing_and_batch_size_does_not_matter(texts):
    once = plain_text(pl.Series(texts))
    assert plain_text(once).equals(once)
    assert plain_text(pl.Series(texts[:FEW])).equals(once[:FEW])


def test_markup_nested_without_end_is_settled():
    once = plain_text(pl.Series(["<" * 3000 + "b>" * 3000 + " fine"]))
    assert once[0].endswith("fine")
    assert plain_text(once).equals(once)


def test_the_callers_column_is_not_changed():
    texts = pl.Series(["<b>a</b>"])
    plain_text(texts)
    assert texts[0] == "<b>a</b>"
