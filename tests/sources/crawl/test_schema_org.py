"""Markup as sites write it, from a page's text to rows. Nothing here is fetched."""

import json

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewpick.sources.crawl import microdata
from reviewpick.sources.crawl.fetching import Reply
from reviewpick.sources.crawl.findings import Findings
from reviewpick.sources.crawl.outcomes import PageError
from reviewpick.sources.crawl.pages import read_page
from reviewpick.sources.crawl.rows import review_rows

SHOP = "https://shop.example"
LONG = "It has boiled water every morning for a year without complaint."


def script(value):
    return f'<script type="application/ld+json">{value if isinstance(value, str) else json.dumps(value)}</script>'


def rows(pages):
    """Each page is HTML, or a value to write as JSON-LD."""
    found = []
    for path, page in pages.items():
        body = page if isinstance(page, str) else script(page)
        findings = read_page(Reply(SHOP + path, 200, httpx.Headers(), None, body.encode())).findings
        found.append(Findings.from_json(findings.to_json()))
    return review_rows(found)


def items(pages):
    return sorted((row["item_id"].removeprefix(SHOP), row["text"]) for row in rows(pages))


def review(text="Fine", **properties):
    return {"@type": "Review", "reviewBody": text, **properties}


def product(name, *reviews, **properties):
    reviews = [review(given) if isinstance(given, str) else given for given in reviews]
    return {"@type": "Product", "name": name, "review": reviews, **properties}


def row(**properties):
    (only,) = rows({"/mug": product("Mug", review(**properties))})
    return only


@pytest.mark.parametrize(
    "page",
    [
        product("Mug", "Fine", sku="M"),
        [{"@type": "WebPage", "mainEntity": {"@type": ["Thing", "Hotel"], "identifier": "M", "reviews": review()}}],
        review(itemReviewed={"@type": "Product", "sku": "M"}),
        {"@graph": [review(itemReviewed={"@id": "#p"}), {"@id": "#p", "@type": "Product", "sku": "M"}]},
        {"@graph": [{"sku": "M", "review": {"@id": "#r"}}, review(**{"@id": "#r"})]},
        {"schema:sku": "M", "schema:review": {"@type": "http://schema.org/Review", "description": {"@value": "Fine"}}},
        {"sku": "M", "review": [{"reviewBody": "Fine", "comment": {"@type": "Comment", "text": "Thanks!"}}]},
        product("Mug", review(itemReviewed="Mug"), sku="M"),
        product("Shop", review(itemReviewed={"name": "Mug", "sku": "M"}), sku="S"),
        [
            product("Mug", sku="M", isRelatedTo=product("Jug")),
            {"@type": "Store", "name": "Us", "address": "x"},
            review(),
        ],
        script(f"//<![CDATA[\n{json.dumps([product('Mug', 'Fine', sku='M')])};\n//]]>"),
        script("{broken") + script("[" * 100_000) + script(product("Mug", "Fine", sku="M")),
        [product("Mug", "Fine", sku="M"), {"@type": "ClaimReview", "description": "False"}],
    ],
    ids=range(13),
)
def test_the_shapes_of_json_ld(page):
    assert items({"/mug": page}) == [("M", "Fine")]


def test_one_id_stamped_on_every_review_does_not_merge_them():
    said = [("Fine", "a"), ("Fine", "b"), ("Poor", "c")]
    reviews = [review(text, author={"@id": "#who", "name": name}, **{"@id": "#review"}) for text, name in said]
    assert [(found["text"], found["author"]) for found in rows({"/mug": product("Mug", *reviews)})] == said


def test_a_numeric_code_keeps_every_digit():
    assert items({"/mug": product("Mug", "Fine", sku=1234567890123456789)}) == [("1234567890123456789", "Fine")]


def test_microdata():
    page = """
    <div itemscope itemtype="http://schema.org/Product" itemref="code">
      <span itemprop="brand" itemscope><b itemprop="name">Brand</b></span>
      <a itemprop="name" href="/mug">Big   mug</a>
      <div itemprop="aggregateRating" itemscope><meta itemprop="ratingValue" content="4.9"></div>
      <article itemscope itemtype="http://schema.org/Review">
        <h3 itemprop="name headline">Holds a lot</h3>
        <a itemprop="author" href="/people/4">tea-for-two</a>
        <time itemprop="datePublished" datetime="2024-05-06T23:00:00-08:00">Last May</time>
        <p itemprop="reviewRating" itemscope><i itemprop="ratingValue">2</i></p>
        <div itemprop="reviewBody"><p>Large and
           <b>heavy</b>.</p>Chips<br>easily<button>Read more</button><script>go()</script><!-- note -->
          <div itemprop="comment" itemscope><p itemprop="text">Sorry!</p></div></div>
        <img itemprop="image" src="1.jpg"><img itemprop="image" src="2.jpg">
      </article>
    </div>
    <p id="code" itemprop="sku">M</p>"""
    (found,) = rows({"/mug": page})
    del found["review_id"]
    assert found == {
        "item_id": "M",
        "item_name": "Big mug",
        "user_id": f"{SHOP}/people/4",
        "author": "tea-for-two",
        "title": "Holds a lot",
        "text": "Large and heavy.\nChips\neasily",
        "rating": 2,
        "helpful_votes": None,
        "date": "2024-05-06",
        "photos": 2,
        "source_url": f"{SHOP}/mug",
    }


def test_a_long_page_is_not_taken_for_a_deep_one():
    filler = "<div><p>text<br><img src=x><svg><circle r='1'/></svg></DIV>" * 6_000
    assert len(rows({"/mug": filler + script(product("Mug", "Fine"))})) == 1


def test_tangled_microdata_is_refused(monkeypatch):
    monkeypatch.setattr(microdata, "MAX_STEPS", 10_000)
    with pytest.raises(PageError, match="tangled"):
        rows({"/": "<div itemscope>" + '<div itemprop="text">word' * 200})


@pytest.mark.parametrize(
    ("rating", "stars"),
    [
        ({"ratingValue": "4,5"}, 4.5),
        (3, 3),
        ("4 out of 10", 2),
        ("80%", 4),
        ({"ratingValue": 8, "bestRating": 10}, 4),
        ({"ratingValue": 0, "worstRating": 0}, 1),
        ({"ratingValue": 1, "bestRating": 1}, 5),
        ({"ratingValue": 0, "worstRating": -2, "bestRating": 2}, 3),
        ({"ratingValue": 0}, None),
        ({"ratingValue": 8}, None),
        ({"ratingValue": 6, "bestRating": 5}, None),
        ({"ratingValue": "superb"}, None),
    ],
)
def test_ratings_are_put_on_five_stars_or_left_empty(rating, stars):
    assert row(reviewRating=rating)["rating"] == stars


def test_an_unstated_scale_is_judged_over_all_pages_of_the_item():
    first = product("Inn", review("Good", reviewRating=9), aggregateRating={"ratingValue": 7, "bestRating": 10})
    found = rows({"/inn": first, "/inn?page=2": product("Inn", review("Poor", reviewRating=4))})
    assert [each["rating"] for each in found] == [4.5, 2]


@pytest.mark.parametrize(
    ("written", "day"),
    [
        *((form, "2024-03-25") for form in ["2024-03-25T10:00:00Z", "March 25th, 2024", "25 Mar 2024", "25.03.2024"]),
        *((form, None) for form in ["03/04/2024", "last week", "2024-13-45"]),
    ],
)
def test_dates_are_read_unless_ambiguous(written, day):
    assert row(datePublished=written)["date"] == day


def test_a_sites_other_dates_settle_the_order_of_day_and_month():
    pages = {
        f"/{n}": product(f"Mug {n}", review(datePublished=day)) for n, day in enumerate(["03/04/2024", "25/04/2024"])
    }
    assert [each["date"] for each in rows(pages)] == ["2024-04-03", "2024-04-25"]


def test_pros_cons_and_likes():
    found = row(
        positiveNotes={"itemListElement": [{"name": "Large"}, {"name": "Cheap"}]},
        negativeNotes="Heavy",
        interactionStatistic=[
            {"interactionType": "https://schema.org/DislikeAction", "userInteractionCount": 9},
            {"interactionType": {"@type": "LikeAction"}, "userInteractionCount": "1,234"},
        ],
    )
    assert (found["text"], found["helpful_votes"]) == ("Fine\nPros: Large; Cheap\nCons: Heavy", 1234)


def test_an_email_is_never_kept():
    assert "@" not in json.dumps(row(author={"name": "me@mail.example", "url": "/people/me@mail.example"}))


def test_only_a_page_of_the_authors_own_is_an_identity():
    authors = ["a", {"name": "b", "@id": f"{SHOP}/mug#b"}, *({"name": name, "url": "/guest"} for name in "cd")]
    found = rows({"/mug": product("Mug", *(review(author=author) for author in authors))})
    assert [each["user_id"] for each in found] == [None] * 4


def test_copies_of_a_review_are_merged_and_lookalikes_are_not():
    whole = review(f"<p>{LONG}</p>", author="a", reviewRating=5)
    copies = [review(LONG.upper(), author="a", datePublished="2024-01-02"), review(LONG[:45] + "…", author="a")]
    others = [review("Good", author="a"), review("Good", author="b"), *(review("Hm", reviewRating=n) for n in (1, 2))]
    found = rows({"/mug": product("Mug", copies[1], whole, copies[0], *others, review("Good value", author="a"))})
    assert len({each["review_id"] for each in found}) == len(found) == 6
    assert (found[0]["text"], found[0]["rating"], found[0]["date"]) == (f"<p>{LONG}</p>", 5, "2024-01-02")


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        pytest.param(
            {"/": review("A", itemReviewed="Mug"), "/mug": product("Mug", "A", "B", sku="M")},
            [("M", "A"), ("M", "B")],
            id="featured on the home page",
        ),
        pytest.param(
            {"/": review("A", itemReviewed={"@id": f"{SHOP}/mug#product"}), "/mug": product("Mug", "B", sku="M")},
            [("M", "A"), ("M", "B")],
            id="referred to by address",
        ),
        pytest.param(
            {"/north": product("Cafe", "Good", url=SHOP), "/south": product("Cafe", "Good", url=SHOP)},
            [("/north", "Good"), ("/south", "Good")],
            id="branches of one name",
        ),
        pytest.param(
            {"/mug": product("Mug", "A", sku="123"), "/jug": product("Jug", "B", sku="123")},
            [("/jug", "B"), ("/mug", "A")],
            id="one sample code everywhere",
        ),
        pytest.param(
            {"/all": [product("Mug", "A"), product("Jug", "B")]},
            [("/all#Jug", "B"), ("/all#Mug", "A")],
            id="several on a page",
        ),
        pytest.param(
            {"/all": [product("Card", "A", sku="1"), product("Card", "B", sku="2")]},
            [("1", "A"), ("2", "B")],
            id="namesakes on a page",
        ),
        pytest.param(
            {path: {"@type": "Organization", "name": "Shop", "review": review(LONG)} for path in ["/", "/a", "/b"]},
            [("/", LONG)],
            id="a testimonial in every footer",
        ),
        pytest.param(
            {
                "/mug": product("Mug", "A"),
                "/sale/mug": '<link rel="canonical" href="/mug">' + script(product("Mug", "A")),
            },
            [("/mug", "A")],
            id="canonical address",
        ),
        pytest.param(
            {"/mug": review("A"), "/mug?page=2": review("B"), "/jug": review("C")},
            [("/jug", "C"), ("/mug", "A"), ("/mug", "B")],
            id="no item named",
        ),
        pytest.param(
            {"/mug": [product("Mug", "A"), review(LONG)], "/jug": [product("Jug", "B"), review(LONG)]},
            [("/jug", "B"), ("/mug#Mug", "A"), ("/mug#unnamed", LONG)],
            id="a footer review that names no item",
        ),
        pytest.param(
            {
                path: product("Mug", "Holds a lot of tea", "Chipped within a week", "Nice colour")
                for path in ["/m", "/m?a"]
            },
            [("/m", "Chipped within a week"), ("/m", "Holds a lot of tea"), ("/m", "Nice colour")],
            id="one page at two addresses",
        ),
        pytest.param(
            {f"/{n}": script(review(n)) + f'<a rel="next" href="/{m}">' for n, m in ["ab", "ba"]},
            [("/a", "a"), ("/a", "b")],
            id="a ring of next pages",
        ),
    ],
)
def test_which_mentions_are_one_item(pages, expected):
    assert items(pages) == expected


KEYS = [
    "@id",
    "@type",
    "@value",
    "name",
    "url",
    "sku",
    "review",
    "itemReviewed",
    "author",
    "reviewBody",
    "reviewRating",
    "ratingValue",
    "bestRating",
]
LEAVES = st.sampled_from(["Review", "Product", "#a", "/b", "//[", "", "0", "-1", "7", "\ud800", "…", None, True, 1e999])
VALUES = st.recursive(
    LEAVES, lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(KEYS), inner), max_leaves=8
)


@given(st.dictionaries(st.sampled_from(KEYS[3:]), VALUES), VALUES)
def test_any_json_gives_sound_rows(properties, other):
    found = rows({"/a": [review(**properties), other], "/b": product("Mug", "Fine")})
    json.dumps(found, ensure_ascii=False, allow_nan=False).encode()
    assert len({each["review_id"] for each in found}) == len(found) >= 2
    assert all(each["item_id"] and (each["rating"] is None or 1 <= each["rating"] <= 5) for each in found)
