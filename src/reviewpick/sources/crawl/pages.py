"""Read one web page: its reviews, and where it leads."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser, LexborNode

from reviewpick.sources.crawl.addresses import host, is_home, listing, on_site, resolve, without_tracking
from reviewpick.sources.crawl.fetching import Reply
from reviewpick.sources.crawl.findings import Findings
from reviewpick.sources.crawl.jsonld import jsonld_nodes
from reviewpick.sources.crawl.microdata import microdata_nodes
from reviewpick.sources.crawl.outcomes import Outcome, PageError
from reviewpick.sources.crawl.robots import NAME
from reviewpick.sources.crawl.schema_org import reviews_in

MAX_OPEN_TAGS = 5_000

_NESTING_TAG = re.compile(
    rb"<(/?)(?!(?:area|br|col|d[dt]|hr|img|input|li|link|meta|option|p|path|source|t[dhr]|use|wbr)\b)([a-z][\w-]*+)"
    rb"(?![^<>]*/>)"
)
_NEXT_LABEL = re.compile(r"\W*(next( page)?|(more|older|next|load more|show more) reviews)\W*", re.I)
_NEXT_HEADER = re.compile(r'<([^<>]*)>[^<>]*\brel="?next\b', re.I)
_NOT_A_PAGE = re.compile(r"[^?]*\.(jpe?g|png|gif|webp|avif|svg|ico|css|js|pdf|zip|mp[34]|webm|woff2?)(\?|$)", re.I)


@dataclass(frozen=True)
class Page:
    findings: Findings
    same_list: list[str]  # other pages of the list that this page is part of
    links: list[str]
    fault: str | None


def read_page(reply: Reply) -> Page:
    _check_nesting(reply.body)
    document, url = _parse(reply), without_tracking(reply.url)
    base = resolve(_href(document.css_first("base[href]")), url) or url
    canonical = on_site(_href(document.css_first('link[rel~="canonical" i]')) or url, url, base)
    if not canonical or host(canonical) != host(url) or is_home(canonical):  # a common slip names the home page
        canonical = url

    nodes, broken = jsonld_nodes(document)
    mentions, reviews = reviews_in(nodes + microdata_nodes(document), url)

    next_pages, same_list, links = [], [], []
    own_list = listing(url)
    for href, is_next, discouraged in _links(document, reply):
        link = on_site(href, url, base)
        if link is None or link == url or _NOT_A_PAGE.match(link):
            continue
        if is_next:
            next_pages.append(link)
        if is_next or listing(link) == own_list:
            same_list.append(link)
        elif not discouraged:  # shops put nofollow on links that act, such as "add to basket"
            links.append(link)
    fault = "has JSON-LD that is not valid JSON" if broken else None
    return Page(Findings(canonical, url, next_pages, mentions, reviews), same_list, links, fault)


def _check_nesting(body: bytes) -> None:
    """Parsing HTML costs the square of its depth: a few megabytes of unclosed tags would take half an hour."""
    unclosed: Counter[bytes] = Counter()
    depth = 0
    for closing, name in _NESTING_TAG.findall(body.lower()):
        step = -min(1, unclosed[name]) if closing else 1
        unclosed[name] += step
        depth += step
        if depth > MAX_OPEN_TAGS:
            raise PageError(Outcome.FAILED, f"has more than {MAX_OPEN_TAGS:,} tags open at once")


def _parse(reply: Reply) -> LexborHTMLParser:
    if reply.charset:
        with suppress(LookupError, ValueError):  # as in a browser, an unknown name leaves it to the page
            charset = "cp1252" if reply.charset in ("iso-8859-1", "latin1", "us-ascii") else reply.charset
            return LexborHTMLParser(reply.body.decode(charset, errors="replace"))
    return LexborHTMLParser(reply.body, encoding=True)


def _links(document: LexborHTMLParser, reply: Reply) -> list[tuple[str, bool, bool]]:
    """Each link, whether it leads to the next page, and whether it is marked nofollow."""
    tags = document.css(f'meta[name="robots" i], meta[name="{NAME}" i]')
    headers = [value for value in reply.headers.get_list("x-robots-tag") if _speaks_to_us(value)]
    orders = ",".join([*headers, *(tag.attrs.sget("content") for tag in tags)]).lower()
    if {"nofollow", "none"} & set(re.split(r"[,\s]+", orders.replace(f"{NAME}:", ""))):
        return []
    links = [(href, True, False) for href in _NEXT_HEADER.findall(reply.headers.get("link", ""))]
    for element in document.css('a[href], area[href], link[rel~="next" i]'):
        relations = element.attrs.sget("rel").lower().split()
        label = element.attrs.sget("aria-label") or element.text(separator=" ", strip=True)
        is_next = "next" in relations or bool(_NEXT_LABEL.fullmatch(label[:100]))
        links.append((_href(element), is_next, "nofollow" in relations))
    return list(dict.fromkeys(links))


def _speaks_to_us(header: str) -> bool:
    """X-Robots-Tag may start with the name of the one crawler that it is for."""
    addressee = re.match(r"(?!max-|unavailable_after)([\w-]+):", header.lower())
    return addressee is None or addressee[1] == NAME


def _href(element: LexborNode | None) -> str:
    return "" if element is None else element.attrs.sget("href")
