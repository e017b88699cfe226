"""Fetch one address politely, within limits of size and time."""

import gzip
import io
import time
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import httpx

from reviewpick.sources.crawl.addresses import host, resolve
from reviewpick.sources.crawl.outcomes import Outcome, PageError
from reviewpick.sources.crawl.pace import Pace, retry_after

ATTEMPTS = 4
MAX_REDIRECTS = 10
SILENCE_SECONDS = 30.0
BODY_SECONDS = 120.0
BUSY_SECONDS = 5.0  # the pause after a 429 that names none

_PASSING_TROUBLE = {408, 429, 500, 502, 503, 504}


@dataclass(frozen=True)
class Reply:
    url: str
    status: int
    headers: httpx.Headers
    charset: str | None
    body: bytes


# Media type to the most bytes to read of it; "*" stands for the rest. Other types are not downloaded.
Sizes = Mapping[str, int]


class Fetcher:
    def __init__(self, client: httpx.Client, pace: Pace) -> None:
        self._client, self._pace = client, pace

    def get(self, url: str, sizes: Sizes, check_redirect: Callable[[str], None]) -> Reply:
        """The reply at the end of any redirects. `check_redirect` sees each target first, and raises to refuse it."""
        self._client.cookies.clear()  # a page must not depend on which pages came before it
        for _ in range(MAX_REDIRECTS + 1):
            reply = self._with_retries(url, sizes)
            if not (300 <= reply.status < 400 and "location" in reply.headers):
                return reply
            target = resolve(reply.headers["location"], url)
            if target is None:
                raise PageError(Outcome.SKIPPED, "redirects to something that is no web address")
            check_redirect(target)
            url = target
        raise PageError(Outcome.FAILED, f"redirects more than {MAX_REDIRECTS} times")

    def _with_retries(self, url: str, sizes: Sizes) -> Reply:
        for _ in range(ATTEMPTS):
            self._pace.wait(host(url))
            cause = None
            try:
                reply = self._once(url, sizes)
                if reply.status not in _PASSING_TROUBLE:
                    return reply
                cause = f"gives HTTP {reply.status}"
            except httpx.HTTPError as error:
                cause = f"gives no answer ({str(error) or type(error).__name__})"
            except (httpx.InvalidURL, UnicodeError) as error:  # httpx parses Location even when it does not follow it
                raise PageError(Outcome.SKIPPED, "redirects to something that is no web address") from error
            finally:
                self._pace.answered(host(url), strained=cause is not None)
        raise PageError(Outcome.FAILED, str(cause), site_at_fault=True)

    def _once(self, url: str, sizes: Sizes) -> Reply:
        with self._client.stream("GET", url) as response:
            headers = response.headers
            pause = retry_after(headers.get("retry-after", ""), headers.get("date", ""))
            if pause is None and response.status_code == 429:
                pause = BUSY_SECONDS
            if pause and not response.is_success:
                self._pace.pause(host(url), pause)
            body = _body(response, sizes) if response.is_success else b""
            return Reply(url, response.status_code, headers, response.charset_encoding, body)


def new_client(user_agent: str) -> httpx.Client:
    return httpx.Client(headers={"User-Agent": user_agent, "Accept-Encoding": "gzip"}, timeout=SILENCE_SECONDS)


def gunzip(packed: bytes, limit: int) -> bytes:
    """Unpack no more than the limit: a few kilobytes of gzip can hold gigabytes."""
    try:
        body = gzip.GzipFile(fileobj=io.BytesIO(packed)).read(limit + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise PageError(Outcome.FAILED, "is damaged gzip") from error
    _check_size(len(body), limit)
    return body


def _body(response: httpx.Response, sizes: Sizes) -> bytes:
    media_type = response.headers.get("content-type", "text/html").partition(";")[0].strip().lower()
    limit = sizes.get(media_type, sizes.get("*"))
    if limit is None:
        raise PageError(Outcome.PASSED, "is not a web page")
    packing = response.headers.get("content-encoding", "identity").lower()
    if packing not in ("identity", "gzip"):
        raise PageError(Outcome.FAILED, f"is packed as {packing}, which was not asked for")
    body, deadline = bytearray(), time.monotonic() + BODY_SECONDS
    for chunk in response.iter_raw():
        body += chunk
        _check_size(len(body), limit)
        if time.monotonic() > deadline:
            raise PageError(Outcome.FAILED, f"takes more than {BODY_SECONDS:g} seconds", site_at_fault=True)
    return gunzip(bytes(body), limit) if packing == "gzip" else bytes(body)


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise PageError(Outcome.FAILED, f"is larger than the limit of {limit / 1e6:g} MB")
