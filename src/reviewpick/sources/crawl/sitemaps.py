"""Read a sitemap: XML, an index of sitemaps, or a list of addresses."""

import io
import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import ParseError, iterparse

from reviewpick.sources.crawl.outcomes import Outcome, PageError

MAX_BYTES = 52_428_800  # the sitemap protocol's own limit

_START = re.compile(rb"<(urlset|sitemapindex)[\s>]|\A(\xef\xbb\xbf)?\s*https?://")


@dataclass
class Sitemap:
    pages: list[str] = field(default_factory=list)
    sitemaps: list[str] = field(default_factory=list)
    fault: str | None = None


def is_sitemap(body: bytes) -> bool:
    return _START.search(body[:2048]) is not None


def read_sitemap(body: bytes) -> Sitemap:
    """The addresses in a sitemap. A damaged one gives those before the damage."""
    text = body.decode("utf-8-sig", errors="replace").lstrip()
    if not text.startswith("<"):
        return Sitemap(pages=text.split())
    if "<!ENTITY" in text:
        raise PageError(Outcome.FAILED, "is a sitemap that defines XML entities")
    sitemap = Sitemap()
    lists = {"url": sitemap.pages, "sitemap": sitemap.sitemaps}
    try:
        for _, element in iterparse(io.StringIO(text)):
            name = element.tag.rpartition("}")[2]
            if name in lists:
                lists[name] += [address.text.strip() for address in element.findall("{*}loc") if address.text]
                element.clear()
    except ParseError as error:
        sitemap.fault = f"is a damaged sitemap ({error})"
    return sitemap
