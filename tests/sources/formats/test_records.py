import io
import json

import polars as pl
import pytest

from reviewpick.errors import SourceError
from reviewpick.sources.reading import read

A, B = {"text": "First", "rating": 4}, {"text": "Second", "rating": 2}


def from_json(value):
    return read(io.StringIO(value if isinstance(value, str) else json.dumps(value, indent=1)))


@pytest.mark.parametrize(
    "document",
    [
        [A, B],
        f"{json.dumps(A)}\r\n\r\n{json.dumps(B)}",
        json.dumps(A, indent=1) + json.dumps(B, indent=1),
        {"message": "ok", "rating": 3.3, "data": {"results": [A, B], "filters": [{"by": "date"}] * 5}},
        {"data": {"reviews": {"edges": [{"node": A}, {"node": B}]}}},
        [{"page": 1, "reviews": [A]}, {"page": 2, "reviews": [B]}, {"page": 3, "reviews": []}],
        [A | {"comments": [{"text": "Thanks"}]}, B | {"replies": [{"text": "Sorry"}]}],
        [["text", "rating"], ["First", 4], ["Second", 2]],
        {"r1": A, "r2": B},
        {"text": {"0": "First", "1": "Second"}, "rating": {"0": 4, "1": 2}},
        {"text": ["First", "Second"], "rating": [4, 2]},
        {"columns": ["text", "rating"], "data": [["First", 4], ["Second", 2]]},
    ],
)
def test_shapes(document):
    assert from_json(document).drop("review_id").rows() == [("item", "First", 4), ("item", "Second", 2)]


def test_reviews_inside_their_products():
    products = [
        {"id": 1, "name": "Mug", "rating": 4.4, "description": "A mug", "reviews": [A | {"id": "a"}]},
        {"id": 2, "name": "Jug", "rating": 3.1, "description": "A jug", "reviews": [B | {"id": "b"}]},
    ]
    expected = [("1", "Mug", "a", "First", 4), ("2", "Jug", "b", "Second", 2)]
    assert from_json({"products": products}).rows() == expected
    assert read(pl.DataFrame(products)).rows() == expected
    assert from_json({"mug": [A], "jug": [B]})["item_id"].to_list() == ["mug", "jug"]


def test_half_an_emoji_and_nul_are_dropped():
    assert from_json('[{"text": "Nice\\u0000 \\ud83d\\ude00 \\ud83d"}]')["text"][0] == "Nice 😀"


def test_broken_json_names_the_line():
    with pytest.raises(SourceError, match="broken at line 2"):
        from_json('{"text": "Fine"}\n{"text": "Cut')


@pytest.mark.parametrize("depth", [70, 100_000])
@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"a":', "}")])
def test_nesting_is_limited(opening, closing, depth):
    with pytest.raises(SourceError, match="nested over 64"):
        from_json('{"text": "Fine", "a": ' + opening * depth + "1" + closing * depth + "}")
