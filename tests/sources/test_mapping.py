import polars as pl
import pytest

from reviewpick.errors import SourceError
from reviewpick.sources.columns import SINGLE_ITEM
from reviewpick.sources.reading import Reading, read

ROWS = range(24)
TEXTS = [f"The handle came off after {row} days of use." for row in ROWS]
OTHERS = [f"We are sorry and will send you part {row} today." for row in ROWS]
ITEMS = [f"Kettle {row // 6}" for row in ROWS]
STARS = [row % 5 + 1 for row in ROWS]
AVERAGES = [3 + row % 7 / 10 for row in ROWS]
PAGES = [f"https://shop.test/{row // 6}?page={row % 2}" for row in ROWS]
NAMES = [f"Person {row}" for row in ROWS]


def roles(cells, **options):
    reading = Reading(pl.DataFrame(cells), **options)
    reading.whole()
    return reading.report.tables[0].roles.columns


def test_names_in_any_case_spacing_or_language():
    found = roles({"PRODUCT-ID": ITEMS, " Review Body ": TEXTS, "starRating": STARS})
    assert found == {"item_id": "PRODUCT-ID", "text": "Review Body", "rating": "starRating"}
    found = roles({"Artikelnummer": ITEMS, "Kommentar": TEXTS, "Bewertung": STARS, "Antwort": OTHERS})
    assert found == {"item_id": "Artikelnummer", "text": "Kommentar", "rating": "Bewertung"}


@pytest.mark.parametrize(
    "names",
    [
        ("Référence produit", "Commentaire", "Note", "Titre de l'avis"),
        ("Артикул", "Текст отзыва", "Рейтинг", "Заголовок"),
        ("商品番号", "レビュー本文", "評価", "レビュータイトル"),
        ("beer/beerId", "review_comment_message", "ratings.overall", "review_comment_title"),
        ("external_product_id", "product_review", "product_rating", "title_review"),
        ("Which product did you buy?", "Any comments?", "How satisfied were you?", "Subject"),
    ],
)
def test_names_as_exports_and_forms_spell_them(names):
    found = roles(dict(zip(names, [ITEMS, TEXTS, STARS, OTHERS], strict=True)))
    assert (found["item_id"], found["text"], found["rating"], found["title"]) == names


def test_what_describes_the_item_is_not_the_reviews():
    numbers = [row // 6 + 1 for row in ROWS]
    cells = {"book": ITEMS, "author": [f"Writer {n}" for n in numbers], "stars": numbers, "votes": numbers}
    found = roles(cells | {"body": TEXTS, "reviewer": NAMES, "score": STARS})
    assert found == {"text": "body", "item_id": "book", "item_name": "book", "author": "reviewer", "rating": "score"}


def test_a_title_that_sorts_the_file_names_the_item_and_an_empty_one_does_not():
    assert roles({"title": ITEMS, "body": TEXTS})["item_id"] == "title"
    assert "item_id" not in roles({"title": "", "body": TEXTS})


def test_the_pages_of_one_list_are_one_item():
    assert roles({"body": TEXTS, "url": [f"https://shop.test/a?page={row // 6}" for row in ROWS]}) == {"text": "body"}


def test_a_stock_remark_is_not_the_review():
    assert roles({"Remarks": "checked", "Thoughts": TEXTS}) == {"text": "Thoughts"}


def test_unknown_names_are_worked_out_from_values():
    cells = {"campsite_id": ITEMS, "Thoughts": TEXTS, "Owner says": OTHERS, "Verdict": [f"{n}/5" for n in STARS]}
    assert roles(cells) == {"item_id": "campsite_id", "text": "Thoughts", "rating": "Verdict"}


def test_a_reply_is_never_the_review():
    with pytest.raises(SourceError, match=r'No column holds review text among "sku", "owner_reply".*--column text='):
        roles({"sku": ITEMS, "owner_reply": OTHERS})


def test_a_row_number_is_neither_an_item_nor_a_review_id():
    assert roles({"id": ROWS, "comment": TEXTS}) == {"text": "comment"}
    assert roles({"id": [*ROWS, *ROWS], "comment": TEXTS * 2}) == {"text": "comment"}
    assert roles({"id": [row + 1 for row in ROWS], "comment": TEXTS}) == {"text": "comment", "review_id": "id"}
    assert set(read(pl.DataFrame({"id": ROWS, "comment": TEXTS}))["item_id"]) == {SINGLE_ITEM}


def test_an_items_overall_score_is_not_a_rating():
    overall = [4.1 + row // 6 / 10 for row in ROWS]
    assert roles({"company": ITEMS, "body": TEXTS, "rating": overall, "score": STARS})["rating"] == "score"
    reading = Reading(pl.DataFrame({"company": ITEMS, "body": TEXTS, "rating": overall}))
    assert "rating" not in reading.whole()
    assert any('"rating" is not used' in line for line in reading.report.summary())


@pytest.mark.parametrize("name", ["user", "username", "Reviewer", "name"])
def test_a_display_name_is_not_an_identity(name):
    assert roles({"body": TEXTS, name: NAMES}) == {"text": "body", "author": name}


def test_a_shops_name_and_a_parent_id_say_nothing_about_items():
    assert roles({"sku": ITEMS, "shop": "Kettles", "body": TEXTS}) == {"text": "body", "item_id": "sku"}
    assert roles({"parent_id": STARS, "body": TEXTS}) == {"text": "body"}


def test_a_bare_name_that_follows_the_items_is_the_items():
    found = roles({"sku": [row // 6 for row in ROWS], "name": ITEMS, "body": TEXTS})
    assert found == {"text": "body", "item_id": "sku", "item_name": "name"}


@pytest.mark.parametrize(
    ("cells", "message", "answer"),
    [
        ({"body": TEXTS, "comment": OTHERS}, "--column text=body or --column text=comment", {"text": "body"}),
        ({"First box": TEXTS, "Second box": OTHERS}, '--column "text=First box" or', {"text": "first_box"}),
        ({"review": ["Super!"] * 24, "summary": TEXTS}, "--column text=summary", {"text": "summary"}),
        ({"body": TEXTS, "stars": STARS, "rating": STARS[::-1]}, "--column rating=stars", {"rating": "stars"}),
        ({"notes": OTHERS, "thoughts": TEXTS}, "--column text=notes or --column text=thoughts", {"text": "thoughts"}),
        ({"body": TEXTS, "stars": 4, "score": STARS}, "rating=stars or --column rating=score", {"rating": "score"}),
        ({"body": TEXTS, "rating": AVERAGES, "score": STARS}, "--column rating=score", {"rating": "score"}),
        ({"body": TEXTS, "source": PAGES}, "--column item_id=source, or", {"item_id": "source"}),
        ({"body": TEXTS, "place": ITEMS}, "--column item_id=place, or", {"item_id": ""}),
        ({"body": TEXTS, "firm": ITEMS, "branch": STARS}, "item_id=branch or", {"item_id": "firm"}),
        ({"body": TEXTS, "name": ITEMS}, "--column item_id=name or --column author=name", {"item_id": "name"}),
        ({"body": TEXTS, "id": ITEMS}, "--column item_id=id, or --column item_id= for none", {"item_id": ""}),
        ({"body": TEXTS, "hotel_id": ITEMS, "book_id": STARS}, "--column item_id=book_id", {"item_id": "book_id"}),
    ],
)
def test_two_plausible_readings_stop_until_one_is_named(cells, message, answer):
    with pytest.raises(SourceError, match=message):
        roles(cells)
    assert read(pl.DataFrame(cells), columns=answer)["text"].to_list() == TEXTS


def test_wrong_column_options():
    with pytest.raises(SourceError, match=r'no column "Bdy"\. Did you mean "Body"'):
        roles({"Body": TEXTS}, columns={"text": "Bdy"})
    with pytest.raises(SourceError, match='"Body" is not a standard column'):
        roles({"Body": TEXTS}, columns={"Body": "text"})


def test_pros_and_cons_become_one_text():
    cells = {"Positive_Review": ["Big bed", "No Positive", None], "Negative_Review": ["Thin walls", "Cold", "n/a"]}
    assert read(pl.DataFrame(cells))["text"].to_list() == ["Pros: Big bed\nCons: Thin walls", "Cons: Cold"]
    assert read([{"text": "Fine.", "pros": "Cheap", "cons": None}])["text"][0] == "Fine.\nPros: Cheap"


@pytest.mark.parametrize(
    ("name", "shown", "withheld"),
    [
        ("Status", "Approved", "SPAM"),
        ("published", "true", "false"),
        ("status", "1", "0"),
        ("Statut", "Publié", "Refusé"),
        ("May we publish your review?", "Yes", "No"),
        ("is_hidden", "0", "1"),
        ("deleted_at", None, "2024-01-01"),
    ],
)
def test_withheld_rows_are_left_out_unless_asked_for(name, shown, withheld):
    rows = [{"text": "Shown", name: shown}, {"text": "Withheld", name: withheld}]
    assert read(rows)["text"].to_list() == ["Shown"]
    assert read(rows, columns={"status": ""}).height == 2
