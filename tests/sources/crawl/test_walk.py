"""Where the collector goes, and where it does not."""

import gzip

import pytest

from reviewpick.errors import SourceError
from reviewpick.sources.crawl import walk


def xml(body):
    return 200, {"Content-Type": "application/xml"}, body


def test_nothing_leads_to_another_host(site, other_site, crawl):
    away = other_site.url
    other_site.otherwise = site.product("Elsewhere", "Not ours")
    site.pages = {
        "/robots.txt": f"Sitemap: {away}/map.xml\nSitemap: {site.url}/map.xml",
        "/map.xml": xml(f"<urlset><url><loc>{away}/a</loc></url><sitemap><loc>{away}/b</loc></sitemap></urlset>"),
        "/": site.product("Mug", "Ours") + site.links(away, away[5:], "/out", "/based") + f"<a href={away}/2>Next</a>",
        "/out": site.redirect("/further"),
        "/further": site.redirect(f"{away}/c"),
        "/based": f'<base href="{away}"><link rel="canonical" href="{away}/d">' + site.links("e"),
    }
    assert crawl.texts() == ["Ours"]
    assert other_site.asked == []
    assert away in crawl.causes["/out"]


def test_a_second_seed_opens_its_host_under_its_own_robots_file(site, other_site, crawl):
    site.pages = {"/": site.links("/a", "/b"), **{f"/{p}": site.redirect(f"{other_site.url}/{p}") for p in "ab"}}
    other_site.pages = {"/robots.txt": "User-agent: *\nDisallow: /b", "/a": site.product("Mug", "Allowed")}
    assert crawl.texts("/", other_site.url) == ["Allowed"]
    assert "/b" not in other_site.asked


def test_one_hosts_trouble_does_not_stop_another(site, other_site, crawl):
    site.pages = {"/": site.redirect(other_site.url), "/mug": site.product("Mug", "Fine")}
    other_site.otherwise = (500, {}, "")
    assert crawl.texts("/", "/mug", other_site.url) == ["Fine"]
    assert list(crawl.report.stopped) == [other_site.url]
    assert set(other_site.asked) == {"/robots.txt"}


def test_robots_rules_hold_for_wildcards_longest_match_redirects_and_other_spellings(site, crawl):
    rules = "\ufeffUser-agent: ReviewPick\nDisallow: /a/\nAllow: /a/open\nDisallow: /*.php$\nUser-agent: *\nDisallow: /"
    tempting = ["/a/shut", "/x.php", "/%61/shut", "/b/../a/shut", "/b/%2E%2e/a/shut", "/hop"]
    site.pages = {"/robots.txt": rules, "/": site.links("/a/open", *tempting), "/hop": site.redirect("/a/shut")}
    site.pages["/a/open"] = site.product("Mug", "Open")
    assert crawl.texts() == ["Open"]
    assert sorted(site.asked) == ["/", "/a/open", "/hop", "/robots.txt", "/sitemap.xml"]


def test_a_forbidden_seed_is_not_fetched(site, crawl):
    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /"
    with pytest.raises(SourceError, match="forbidden by robots"):
        crawl()
    assert site.asked == ["/robots.txt"]


@pytest.mark.parametrize("trouble", ["error", "silence", "elsewhere", "loop"])
def test_a_site_whose_robots_file_cannot_be_had_is_left_alone(site, other_site, crawl, trouble):
    site.pages["/robots.txt"] = {
        "error": (503, {}, ""),
        "silence": None,
        "elsewhere": site.redirect(f"{other_site.url}/robots.txt"),
        "loop": site.redirect("/robots.txt"),
    }[trouble]
    with pytest.raises(SourceError, match=r"its robots\.txt"):
        crawl()
    assert set(site.asked + other_site.asked) == {"/robots.txt"}
    assert other_site.asked == []


@pytest.mark.parametrize(
    ("headers", "markup", "followed"),
    [
        ({}, '<meta name="ROBOTS" content="noindex, NOFOLLOW">', False),
        ({}, '<meta name="robots" content="noindex, max-image-preview:none">', True),
        ({"X-Robots-Tag": "reviewpick: none"}, "", False),
        ({"X-Robots-Tag": "otherbot: nofollow"}, "", True),
    ],
)
def test_a_page_may_forbid_following_its_links(site, crawl, headers, markup, followed):
    body = markup + site.product("Mug", "Fine") + site.links("/on") + '<a rel="nofollow" href="/buy">Buy</a>'
    site.pages["/"] = (200, headers, body)
    crawl()
    assert ("/on" in site.asked) == followed
    assert "/buy" not in site.asked


@pytest.mark.parametrize(
    ("headers", "markup", "second"),
    [
        ({}, '<link rel="next" href="/x2">', "/x2"),
        ({}, '<a href="/x2">Next »</a>', "/x2"),
        ({}, '<a href="/x2" aria-label="Next page"><svg></svg></a>', "/x2"),
        ({"Link": '</x0>; rel="prev", </x2>; rel="next"'}, "", "/x2"),
        ({}, '<a rel="nofollow" href="?page=2">2</a>', "/mug?page=2"),
        ({}, '<a href="/mug/reviews">All 40</a>', "/mug/reviews"),
        ({}, '<a href="/mug/comment-page-2/#comments">2</a>', "/mug/comment-page-2/"),
    ],
)
def test_seeds_only_follows_pagination_and_nothing_else(site, crawl, headers, markup, second):
    site.pages["/mug"] = (200, headers, site.product("Mug", "One", sku="M") + markup + site.links("/kettle"))
    site.pages[second] = site.jsonld({"@type": "Review", "reviewBody": "Two"})
    rows = crawl("/mug", whole_site=False)
    assert sorted((row["item_id"], row["text"]) for row in rows) == [("M", "One"), ("M", "Two")]
    assert site.asked == ["/robots.txt", "/mug", second]


def test_a_limit_on_pages_is_spent_on_the_seeds_reviews_first(site, crawl):
    site.pages["/mug"] = site.links("/about", "/jobs", "?page=2") + site.product("Mug", "One")
    site.pages["/mug?page=2"] = site.product("Mug", "Two")
    assert crawl.texts("/mug", max_pages=2) == ["One", "Two"]


def test_an_endless_next_page_is_dropped(site, crawl):
    site.otherwise = lambda request: site.product("Mug", "Same") + f'<a href="?page={len(site.asked)}">Next</a>'
    assert crawl.texts() == ["Same"]
    assert crawl.report.pages_waiting == 0
    assert len(site.asked) < 3 * walk.MAX_REPEATS


def test_only_and_skip_narrow_a_run_and_the_next_run_may_widen_it(site, crawl):
    paths = ["/shop/mug", "/shop/old/jug", "/blog/post"]
    site.pages = {"/": site.links(*paths), **{path: site.product(path, path) for path in paths}}
    assert crawl.texts(only="/shop/", skip=["/old/"]) == ["/shop/mug"]
    assert crawl.texts() == sorted(paths)


def test_sitemaps_of_every_kind_are_followed(site, crawl):
    space = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:i="urn:image"'
    maps = "".join(f"<sitemap><loc>{site.url}/{name}</loc></sitemap>" for name in ["sitemap.xml", "1.gz", "2", "3"])
    image = f"<i:image><i:loc>{site.url}/photo</i:loc></i:image>"
    first = f"<urlset {space}><url><loc><![CDATA[ {site.url}/a?x=1&y=2 ]]></loc>{image}</url></urlset>"
    site.pages = {
        "/sitemap.xml": xml(f'\n<?xml version="1.0" encoding="UTF-8"?><sitemapindex {space}>{maps}</sitemapindex>'),
        "/1.gz": xml(gzip.compress(first.encode())),
        "/2": (200, {"Content-Type": "text/plain"}, f"{site.url}/b\r\n"),
        "/3": xml(f"<urlset><url><loc>{site.url}/c</loc></url><url><lo"),
        **{path: site.product(path, path) for path in ["/a?x=1&y=2", "/b", "/c"]},
    }
    assert crawl.texts("/sitemap.xml", whole_site=False) == ["/a?x=1&y=2", "/b", "/c"]
    assert "/photo" not in site.asked
    assert "damaged sitemap" in crawl.causes["/3"]


def test_a_sitemap_that_defines_entities_is_refused(site, crawl):
    site.pages["/map"] = xml('<!DOCTYPE urlset [<!ENTITY a "aa">]><urlset><url><loc>&a;</loc></url></urlset>')
    with pytest.raises(SourceError, match="XML entities"):
        crawl("/map")


def test_a_site_that_refuses_everything_is_given_up_and_later_finished(site, crawl):
    site.pages["/"] = site.product("Mug", "Fine") + site.links(*(f"/{n}" for n in range(30)), "/last")
    site.pages["/last"] = site.product("Jug", "Late")
    site.otherwise = (403, {}, "")
    crawl()
    assert "in a row" in crawl.report.stopped[site.url]
    assert crawl.report.pages_waiting == 31 - walk.MAX_FAILURES_IN_A_ROW
    assert crawl.texts() == ["Fine", "Late"]


def test_odd_links_are_passed_over(site, crawl):
    odd = ["mailto:a@b.example", "javascript:go()", "http://[", "http://:80", "/photo.JPG?v=2", "/" + "x" * 3000, ""]
    site.pages["/"] = site.product("Mug", "Fine") + site.links(*odd, "/caf\u00e9 bar") + "<a href>here</a>"
    crawl()
    assert site.asked == ["/robots.txt", "/", "/sitemap.xml", "/caf%C3%A9%20bar"]
