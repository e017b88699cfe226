"""Who may do what, checked before a server starts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from reviewpick.errors import RequestError
from reviewpick.web.tokens import check_key

_USUAL_PORTS = {"http": 80, "https": 443}


@dataclass
class Settings:
    api_key: str | None = field(default=None, repr=False)
    origins: Sequence[str] = ()
    events: bool = False
    loopback: bool = False  # only `reviewpick serve` can know this

    def __post_init__(self) -> None:
        if self.api_key is not None:
            check_key(self.api_key)
        self.origins = list(map(_origin, [self.origins] if isinstance(self.origins, str) else self.origins))
        if self.events and not self.origins:
            raise RequestError("Events are taken from listed origins only. List your shop's with --origin (origins=).")

    @property
    def trusts_this_machine(self) -> bool:
        return self.loopback and self.api_key is None


def _origin(address: str) -> str:
    """An origin as a browser sends it, from an address as a person types it."""
    try:
        parts = urlsplit(address.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        host = ""
    if not host or "*" in host or parts.scheme not in _USUAL_PORTS:
        raise RequestError(f"{address!r} is no origin. List each site in full, such as https://shop.example.")
    host = f"[{host}]" if ":" in host else host
    return f"{parts.scheme}://{host}" + ("" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}")
