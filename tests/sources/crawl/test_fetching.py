"""Manners and limits."""

import gzip
import time
from contextlib import suppress
from itertools import pairwise

import pytest

from reviewpick.errors import SourceError
from reviewpick.sources.crawl import fetching
from reviewpick.sources.crawl.pace import retry_after


def gaps(site):
    return [later - earlier for earlier, later in pairwise(site.times)]


def test_every_request_names_the_collector(site, crawl):
    site.pages["/"] = site.product("Mug", "Fine")
    crawl(contact="data@shop.example")
    (agent,) = {headers["User-Agent"] for headers in site.headers}
    assert agent.startswith("reviewpick/")
    assert "data@shop.example" in agent


@pytest.mark.parametrize(("rule", "delay"), [("", 0.1), ("Crawl-delay: 0.1", 0.01), ("Request-rate: 10/1s", 0)])
def test_requests_are_spaced_by_the_longer_of_our_delay_and_the_sites(site, crawl, rule, delay):
    site.pages = {"/robots.txt": f"User-agent: *\n{rule}", "/": site.redirect("/a"), "/a": site.product("Mug", "Fine")}
    crawl(delay=delay)
    assert len(site.asked) == 4
    assert min(gaps(site)) >= 0.1


def test_an_extreme_crawl_delay_is_not_sat_through_unasked(site, crawl):
    site.pages["/robots.txt"] = "User-agent: *\nCrawl-delay: 3600"
    with pytest.raises(SourceError, match="--delay 3600"):
        crawl()


def test_retries_back_off(site, crawl):
    site.pages["/"] = [(502, {}, ""), None, site.product("Mug", "Fine")]
    assert crawl.texts(delay=0.03, whole_site=False) == ["Fine"]
    assert gaps(site)[1] >= 0.06
    assert gaps(site)[2] >= 0.12


def test_a_429_that_names_no_pause_still_gets_one(site, crawl, monkeypatch):
    monkeypatch.setattr(fetching, "BUSY_SECONDS", 0.2)
    site.pages["/"] = [(429, {}, ""), site.product("Mug", "Fine")]
    crawl()
    assert gaps(site)[1] >= 0.19


def test_a_long_retry_after_ends_the_run_and_binds_the_next(site, crawl):
    site.pages = {"/": site.product("Mug", "Fine") + site.links("/a"), "/a": (503, {"Retry-After": "3600"}, "")}
    crawl()
    asked = len(site.asked)
    assert crawl.texts() == ["Fine"]
    assert len(site.asked) == asked
    assert "60 minutes" in crawl.report.stopped[site.url]
    assert crawl.report.pages_waiting == 1


@pytest.mark.parametrize(
    ("value", "seconds"),
    [("120", 120), ("Mon, 01 Jan 2001 00:01:30 GMT", 90), ("Sun, 31 Dec 2000 00:00:00 GMT", 0), ("soon", None)],
)
def test_retry_after_is_seconds_or_a_date_on_the_servers_clock(value, seconds):
    assert retry_after(value, "Mon, 01 Jan 2001 00:00:00 GMT") == seconds


def endless(pause):
    def reply(request):
        with suppress(ConnectionError):
            request.send_response(200)
            request.end_headers()
            while True:
                request.wfile.write(b" " * 1000)
                time.sleep(pause)

    return reply


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("x" * 200_000, "larger than the limit of 0.1 MB"),
        (endless(0), "larger than the limit"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 5_000_000)), "larger than the limit"),
        ((200, {"Content-Encoding": "gzip"}, "not gzip"), "damaged gzip"),
        ((200, {"Content-Length": 999}, "cut short"), "no answer"),
        ("<div>" * 6_000, "tags open at once"),
        ((302, {"Location": "/bad"}, ""), "redirects more than"),
        ((302, {"Location": "mailto:a@shop.example"}, ""), "no web address"),
    ],
    ids=["large", "endless", "packed", "damaged", "cut", "deep", "loop", "mailto"],
)
def test_a_bad_page_is_reported_and_the_crawl_goes_on(site, crawl, reply, cause):
    site.pages = {"/": site.links("/bad", "/good"), "/bad": reply, "/good": site.product("Mug", "Fine")}
    assert crawl.texts(max_page_mb=0.1) == ["Fine"]
    assert cause in crawl.causes["/bad"]


def test_a_page_that_trickles_is_dropped(site, crawl, monkeypatch):
    monkeypatch.setattr(fetching, "BODY_SECONDS", 0.2)
    site.pages["/"] = endless(0.02)
    with pytest.raises(SourceError, match="takes more than"):
        crawl()


def test_other_files_are_not_read(site, crawl):
    site.pages["/"] = site.product("Mug", "Fine") + site.links("/manual")
    site.pages["/manual"] = (200, {"Content-Type": "application/pdf"}, site.product("Jug", "In a file"))
    assert crawl.texts() == ["Fine"]
    assert crawl.causes == {}


def test_a_cookie_lasts_through_a_redirect_and_no_further(site, crawl):
    page = site.product("Mug", "Fine") + site.links("/next")
    site.pages["/"] = lambda request: (
        page if request.headers["Cookie"] else (302, {"Location": "/", "Set-Cookie": "a=1"}, "")
    )
    assert crawl.texts() == ["Fine"]
    assert site.headers[site.asked.index("/next")]["Cookie"] is None


@pytest.mark.parametrize(
    ("headers", "meta", "encoding"),
    [
        ({"Content-Type": "text/html; charset=ISO-8859-1"}, "", "cp1252"),
        ({}, '<meta charset="windows-1252">', "cp1252"),
        ({"Content-Type": "text/html; charset=nonsense"}, "", "utf-8"),
        ({"Content-Encoding": "gzip"}, "", "utf-16"),
    ],
)
def test_a_page_is_decoded_as_it_declares(site, crawl, headers, meta, encoding):
    body = f'{meta}<p itemscope itemtype="http://schema.org/Review"><i itemprop="reviewBody">Café’s fine'.encode(
        encoding
    )
    site.pages["/"] = (200, headers, gzip.compress(body) if "Content-Encoding" in headers else body)
    assert crawl.texts() == ["Café’s fine"]
