"""Web addresses in one spelling, so that a page is fetched once and a host is recognised."""

import re
from urllib.parse import urlsplit, urlunsplit

import httpx

MAX_LENGTH = 2_000

_TRACKING = re.compile(r"utm_\w+|gclid|fbclid|msclkid|srsltid|mc_[ce]id|phpsessid|jsessionid", re.I)
_VIEW = re.compile(r"(reviews?[_-]?)?(page([_-]?(no|num|number))?|paged|pg|offset|start|cursor|sort([_-]?by)?)", re.I)
_VIEW_PATH = re.compile(r"(?<=[^/])/reviews(/page[/-]\d+)?/?$|/(comment-)?page[/-]\d+/?$|/$")


def resolve(link: str, base: str = "") -> str | None:
    """The absolute address without its fragment, or None for what is no plain web address."""
    try:
        url = httpx.URL(base).join(link.strip())
        if url.scheme not in ("http", "https") or not url.host or url.userinfo or not 0 <= (url.port or 0) < 2**16:
            return None
        # Servers read %2e as a dot, so /a/%2e%2e/b must meet robots.txt as /b.
        path = re.sub("%2e", ".", url.raw_path.decode(), flags=re.I)
        address = str(httpx.URL(f"{url.scheme}://{url.netloc.decode()}{path}"))
    except (httpx.InvalidURL, ValueError):
        return None
    return address if len(address) <= MAX_LENGTH else None


def on_site(link: str, page: str, base: str | None = None) -> str | None:
    """A link of `page` as the frontier holds it: no tracking parameters, and no step down from https."""
    url = resolve(link, base or page)
    if url is None:
        return None
    if page.startswith("https:") and host(url) == host(page):
        url = "https:" + url.partition(":")[2]
    return without_tracking(url)


def without_tracking(url: str) -> str:
    return _without_parameters(url, _TRACKING)


def host(url: str) -> str:
    """The name, and the port unless it is the usual one. So http and https are one host."""
    return urlsplit(url).netloc


def origin(url: str) -> str:
    """The scheme and host, which one robots.txt governs."""
    return f"{urlsplit(url).scheme}://{host(url)}"


def is_home(url: str) -> bool:
    return url == origin(url) + "/"


def listing(url: str) -> str:
    """What all pages of one list of reviews share: the address without page number or sort order."""
    parts = urlsplit(_without_parameters(url, _VIEW))
    return f"{parts.netloc}{_VIEW_PATH.sub('', parts.path)}?{parts.query}"


def _without_parameters(url: str, names: re.Pattern[str]) -> str:
    parts = urlsplit(url)
    kept = [pair for pair in parts.query.split("&") if not names.fullmatch(pair.partition("=")[0])]
    return urlunsplit(parts._replace(query="&".join(kept)))
