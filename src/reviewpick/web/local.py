"""A server on loopback with no key trusts this machine. These checks tell its requests from those that only pass by."""

import ipaddress
import re
from collections.abc import Sequence
from functools import lru_cache

from starlette.types import Scope

_PROXY_HEADER = re.compile(rb"forwarded|via$|x-forwarded|x-original|x-envoy|.*-ip$")
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([^:]+))(?::[0-9]+)?")


def stranger(scope: Scope, origins: Sequence[str]) -> str | None:
    """Why this request may be from a page on another site, or None if it is not."""
    headers = dict(scope["headers"])
    host, origin = (headers.get(name, b"").decode("latin-1").lower() for name in (b"host", b"origin"))
    if not _names_loopback(host) and not any(host == listed.partition("://")[2] for listed in origins):
        return "With no API key, this server answers only to localhost. Set REVIEWPICK_API_KEY to use another name."
    if origin and origin not in origins and origin != f"http://{host}":
        return "This page's origin is not listed. Start the server with --origin and the address of the page's site."
    # An image, a script or a frame on another site sends no Origin. Following a link is harmless.
    elsewhere = not origin and headers.get(b"sec-fetch-site") in (b"cross-site", b"same-site")
    if elsewhere and headers.get(b"sec-fetch-dest") != b"document" and scope["path"] != "/widget.js":
        return "A page on another site may load only /widget.js from here."
    return None


def is_direct(scope: Scope) -> bool:
    """Whether a program on this machine sent the request itself, and not a proxy on behalf of somebody else."""
    headers = dict(scope["headers"])
    return (
        scope["http_version"] != "1.0"  # the only sign that a plainly configured nginx gives
        and not any(map(_PROXY_HEADER.match, headers))
        and _names_loopback(headers.get(b"host", b"").decode("latin-1").lower())
    )


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


@lru_cache(16)
def _names_loopback(host_header: str) -> bool:
    found = _HOST.fullmatch(host_header)
    return found is not None and is_loopback(found[1] or found[2])
