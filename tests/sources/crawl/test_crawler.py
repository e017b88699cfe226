import gzip
import random
import sqlite3
import subprocess
import sys
import threading
from collections import Counter
from contextlib import closing
from datetime import date

import pytest

from reviewpick.errors import MissingExtraError, RequestError, SourceError, StoreError
from reviewpick.sources.crawl.crawler import collect
from reviewpick.sources.reading import read


def shop(site):
    """200 pages: 50 products with 4 pages of reviews each. Gives the (item, text, rating) of every review."""
    chance, expected = random.Random(1), []
    for product in range(50):
        for page in range(1, 5):
            reviews = [(f"Opinion {n} on page {page} of product {product}.", chance.randint(1, 5)) for n in range(3)]
            expected += [(f"SKU-{product}", *review) for review in reviews]
            reviews.append((f"Pinned on every page of product {product}.", 5))
            markup = as_microdata if product % 2 else lambda *given: site.jsonld(as_jsonld(*given))
            body = markup(f"Product {product}", f"SKU-{product}" if page == 1 else None, reviews)
            body += f'<a rel="next" href="?page={page + 1}">more</a>' if page < 4 else ""
            body += site.links(f"/p/{product}#top", f"/p/{product}?utm_source=self", f"/private/{product}", "/broken")
            if product < 40:  # a ring of links; the other products are in the sitemap alone
                body += site.links(f"/p/{(product + 1) % 40}", f"/p/{product}?print=1", "/cut-off")
            site.pages[f"/p/{product}" + (f"?page={page}" if page > 1 else "")] = body
        expected.append((f"SKU-{product}", *reviews[-1]))
    listed = "".join(f"<url><loc>{site.url}/p/{product}</loc></url>" for product in range(35, 50))
    site.pages |= {
        "/robots.txt": f"User-agent: *\nDisallow: /private/\nDisallow: /*print=\nSitemap: {site.url}/map.xml.gz",
        "/map.xml.gz": (
            200,
            {"Content-Type": "application/gzip"},
            gzip.compress(f"<urlset>{listed}</urlset>".encode()),
        ),
        "/broken": (500, {}, "Oops"),
        "/cut-off": '<div><script type="application/ld+json">{"@type": "Product", "review": [{',
        "/p/7?page=2": [(429, {"Retry-After": "1"}, ""), site.pages["/p/7?page=2"]],
    }
    return expected


def as_jsonld(name, sku, reviews):
    reviews = [{"@type": "Review", "reviewBody": text, "reviewRating": {"ratingValue": n}} for text, n in reviews]
    return {"@type": "Product", "name": name, "sku": sku, "review": reviews}


def as_microdata(name, sku, reviews):
    parts = [f'<h1 itemprop="name">{name}</h1>', f'<meta itemprop="sku" content="{sku}">' if sku else ""]
    parts += [
        f'<div itemprop="review" itemscope itemtype="https://schema.org/Review"><p itemprop="reviewBody">{text}</p>'
        f'<div itemprop="reviewRating" itemscope><meta itemprop="ratingValue" content="{stars}"></div></div>'
        for text, stars in reviews
    ]
    return f'<div itemscope itemtype="https://schema.org/Product">{"".join(parts)}</div>'


def test_every_review_of_a_troubled_site_is_collected_once_despite_a_kill(site, crawl):
    expected = shop(site)
    halfway, killed = threading.Event(), threading.Event()

    def hang(request):
        halfway.set()
        killed.wait(60)

    site.pages["/p/10?page=3"] = [hang, site.pages["/p/10?page=3"]]
    script = "import sys; from reviewpick.sources.crawl.crawler import collect; collect(*sys.argv[1:], delay=0)"
    with subprocess.Popen([sys.executable, "-c", script, f"{site.url}/p/0", crawl.output]) as process:
        reached = halfway.wait(60)
        process.kill()
    killed.set()
    assert reached
    assert 80 < sum(path.startswith("/p/") for path in site.asked) < 120

    rows = crawl("/p/0")

    assert sorted((row["item_id"], row["text"], row["rating"]) for row in rows) == sorted(expected)
    assert len({row["review_id"] for row in rows}) == len(rows) == 650
    assert not [path for path in site.asked if "private" in path or "print" in path]
    asked = Counter(path for path in site.asked if path.startswith("/p/"))
    assert len(asked) == 200
    assert {path for path, times in asked.items() if times > 1} == {"/p/7?page=2", "/p/10?page=3"}
    refused = site.asked.index("/p/7?page=2")
    assert site.times[refused + 1] - site.times[refused] >= 1
    assert crawl.causes["/broken"] == "gives HTTP 500"
    assert "not valid JSON" in crawl.causes["/cut-off"]
    assert sorted(read(crawl.output).select("item_id", "text", "rating").rows()) == sorted(expected)


def test_the_output_is_read_with_no_options_even_if_its_first_rows_are_sparse(site, crawl):
    full = {
        "@type": "Review",
        "name": "Très bon",
        "reviewBody": "Boils <b>fast</b> &amp; quietly.",
        "author": {"name": "tea-for-two", "url": "/people/9"},
        "datePublished": "2025-03-04",
        "reviewRating": {"ratingValue": 9, "bestRating": 10},
        "upvoteCount": 3,
        "image": ["a.jpg"],
    }
    site.pages["/"] = site.product("Mug", *(f"Remark {n}" for n in range(150)), sku="001") + site.links("/kettle")
    site.pages["/kettle"] = site.product("Kettle", sku="007", review=full)
    written = crawl()

    table = read(crawl.output)

    assert table["review_id"].to_list() == [row["review_id"] for row in written]
    expected = {
        "item_id": "007",
        "item_name": "Kettle",
        "user_id": f"{site.url}/people/9",
        "author": "tea-for-two",
        "title": "Très bon",
        "text": "Boils fast & quietly.",
        "rating": 4.5,
        "helpful_votes": 3,
        "date": date(2025, 3, 4),
        "photos": 1,
    }
    assert table.select(*expected).row(-1, named=True) == expected


def chain(site, length):
    for n in range(length):
        site.pages[f"/{n}"] = site.product(f"Thing {n}", f"Review {n}") + site.links(f"/{(n + 1) % length}")


def test_a_crawl_in_short_runs_writes_what_one_long_run_does(site, crawl, tmp_path):
    chain(site, 7)
    crawl("/0", max_pages=3)
    assert (crawl.report.pages_fetched, crawl.report.pages_waiting) == (3, 1)
    while crawl.report.pages_waiting:
        crawl("/0", max_pages=3)
    assert [site.asked.count(f"/{n}") for n in range(7)] == [1] * 7

    collect(f"{site.url}/0", tmp_path / "whole.jsonl", delay=0)
    assert crawl.output.read_bytes() == (tmp_path / "whole.jsonl").read_bytes()


def test_ctrl_c_leaves_a_file_of_what_was_found(site, crawl):
    chain(site, 7)

    def interrupt(fetched, url):
        if url.endswith("/2"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        crawl("/0", progress=interrupt)
    assert [row["text"] for row in crawl.rows()] == ["Review 0", "Review 1"]
    assert len(crawl("/0")) == 7


def test_a_failed_page_is_tried_again_by_the_next_run(site, crawl):
    chain(site, 3)
    site.pages["/1"] = [(403, {}, ""), site.pages["/1"]]
    assert crawl.texts("/0") == ["Review 0"]
    assert len(crawl("/0")) == 3
    assert crawl.causes == {}


def test_refresh_follows_the_site_but_keeps_what_is_only_out_of_reach(site, crawl):
    chain(site, 3)
    before = crawl("/0")
    site.pages |= {"/0": site.product("Thing 0", "Review 0", "New"), "/1": (410, {}, ""), "/2": (503, {}, "")}
    assert crawl("/0") == before
    after = crawl("/0", refresh=True)
    assert [row["text"] for row in after] == ["Review 0", "New", "Review 2"]
    assert after[0]["review_id"] == before[0]["review_id"]


def test_a_file_of_another_origin_is_never_overwritten(site, crawl):
    crawl.output.write_text("mine")
    with pytest.raises(RequestError, match="exists"):
        crawl()
    assert [path.read_text() for path in crawl.output.parent.iterdir()] == ["mine"]
    assert site.asked == []


@pytest.mark.parametrize("is_database", [False, True])
def test_a_foreign_state_file_is_left_alone(crawl, is_database):
    path = crawl.output.with_name("reviews.jsonl.crawl")
    if is_database:
        with closing(sqlite3.connect(path)) as database:
            database.execute("CREATE TABLE notes (text)")
    else:
        path.write_text("My notes on the crawl. " * 20)
    before = path.read_bytes()
    with pytest.raises(StoreError, match="not a crawl"):
        crawl()
    assert path.read_bytes() == before


def test_two_collectors_cannot_share_an_output(site, crawl):
    chain(site, 2)

    def start_another(fetched, url):
        with pytest.raises(StoreError, match="Another collector"):
            crawl("/0")

    assert len(crawl("/0", progress=start_another)) == 2
    assert len(crawl("/0", progress=start_another, refresh=True)) == 2


@pytest.mark.parametrize(
    ("page", "message"), [("<p>Five stars!</p>", "schema.org markup"), ((404, {}, ""), "check the address.*HTTP 404")]
)
def test_finding_nothing_is_an_error_that_says_why(site, crawl, page, message):
    site.pages["/"] = page
    with pytest.raises(SourceError, match=message):
        crawl()
    assert not crawl.output.exists()


@pytest.mark.parametrize(
    "options",
    [{"delay": -1}, {"delay": float("nan")}, {"max_pages": -1}, {"max_page_mb": 0}, {"contact": "me\r\nCookie: x"}],
)
def test_senseless_options_are_refused_before_any_request(site, crawl, options):
    with pytest.raises(RequestError):
        crawl(**options)
    assert site.asked == []


@pytest.mark.parametrize("form", ["{}", "ftp://{}", "http://me:secret@{}", "http://", ""])
def test_a_seed_must_be_a_plain_web_address(site, crawl, form):
    with pytest.raises(RequestError, match="https://") as refusal:
        crawl(form.format(site.url.removeprefix("http://")))
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(("name", "message"), [("reviews.csv", "JSON Lines"), ("absent/reviews.jsonl", "no folder")])
def test_the_output_must_be_json_lines_in_a_folder_that_exists(site, tmp_path, name, message):
    with pytest.raises(RequestError, match=message):
        collect(site.url, tmp_path / name)


def test_without_the_extra_the_install_command_is_given(crawl, monkeypatch):
    monkeypatch.setitem(sys.modules, "selectolax", None)
    with pytest.raises(MissingExtraError, match=r"reviewpick\[collect\]"):
        crawl()
