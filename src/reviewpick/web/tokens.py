"""Tokens that let a browser ask for one reader's picks, for a while, without the API key."""

import hmac
import re
import time
from functools import lru_cache

from reviewpick.errors import RequestError

_KEY = re.compile(r"[!-~]{16,}")  # every token is a chance to guess the key offline
_TOKEN = re.compile(r"([0-9]{1,12})\.[0-9a-f]{64}")


def sign_reader(user: str | int, api_key: str, *, seconds: int = 3600) -> str:
    """A token for the widget's `token` attribute, good for this reader alone until `seconds` from now."""
    check_key(api_key)
    return _token(str(user), api_key, int(time.time() + seconds))


def expiry_of(token: str) -> int | None:
    """When a token runs out, in Unix seconds, or None if it is not in the form of one."""
    form = _TOKEN.fullmatch(token)
    return int(form[1]) if form else None


def is_signed_for(token: str, expiry: int, user: str, api_key: str) -> bool:
    """`expiry` is the token's own, from `expiry_of`."""
    return hmac.compare_digest(token, _token(user, api_key, expiry))


def check_key(api_key: str) -> None:
    if not isinstance(api_key, str) or not _KEY.fullmatch(api_key):
        raise RequestError(
            "An API key is 16 or more ASCII characters with no spaces. Make one with: openssl rand -hex 32"
        )


def _token(user: str, api_key: str, expiry: int) -> str:
    signature = _keyed(api_key).copy()
    signature.update(f"reader:{expiry}:{user}".encode(errors="surrogatepass"))
    return f"{expiry}.{signature.hexdigest()}"


@lru_cache(8)
def _keyed(api_key: str) -> hmac.HMAC:
    """Setting up takes longer than signing."""
    return hmac.new(api_key.encode(), digestmod="sha256")
