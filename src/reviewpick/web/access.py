"""The rules of access. Each route names one, and it is applied before the request's body is read."""

import base64
import hmac
import time
from collections.abc import Callable
from typing import NamedTuple

from fastapi import Request
from starlette.exceptions import HTTPException

from reviewpick.web import local, tokens
from reviewpick.web.settings import Settings

SCHEMES = {
    "key": {"type": "http", "scheme": "bearer", "description": "The API key. Never put it in a shop's page."},
    "token": {"type": "http", "scheme": "bearer", "description": "One reader's token, from `sign_reader`."},
}
_SET_A_KEY = "this server has no API key. Set REVIEWPICK_API_KEY (api_key=)."


class Rule(NamedTuple):
    check: Callable[[Request, Settings], None]
    accepts: tuple[str | None, ...]  # the schemes, for OpenAPI. None is no credential at all


def check_reader(request: Request, settings: Settings, user: str) -> None:
    """Staff, or the reader's own token."""
    token = _credential(request, "bearer")
    if settings.api_key is None or (expiry := tokens.expiry_of(token)) is None or _is_key(token, settings):
        _check_staff(request, settings, "the API key or this reader's token")
    elif not tokens.is_signed_for(token, expiry, user, settings.api_key):
        raise HTTPException(403, "The token was not signed for this reader with this server's key. Sign a new one.")
    elif expiry <= time.time():
        raise _unauthorised("The token has expired. Sign a new one.")


def _check_staff(request: Request, settings: Settings, needed: str = "the API key", ask: str = "Bearer") -> None:
    if settings.trusts_this_machine and local.is_direct(request.scope):
        return
    if settings.api_key is None:
        unless = "A proxy forwarded this request" if settings.trusts_this_machine else "This is not public"
        raise HTTPException(403, f"{unless}, and {_SET_A_KEY}")
    if not _is_key(_credential(request, "bearer") or _password(request), settings):
        raise _unauthorised(f"This needs {needed}. Send it as: Authorization: Bearer ...", ask)


def _check_writer(request: Request, settings: Settings) -> None:
    """Never the password, as a browser that knows it would send it on behalf of any page."""
    if settings.api_key is None:
        raise HTTPException(403, f"Writes are off, as {_SET_A_KEY}")
    if not _is_key(_credential(request, "bearer"), settings):
        raise _unauthorised("Writes need the API key. Send it as: Authorization: Bearer ...")


def _check_widget(request: Request, settings: Settings) -> None:
    if not settings.events:
        raise HTTPException(403, "Events are off. Start the server with --events (events=True).")
    if request.headers.get("origin") not in settings.origins:
        raise HTTPException(403, "Events are taken from listed origins only. List this one with --origin (origins=).")


def _check_named_reader(request: Request, settings: Settings) -> None:
    check_reader(request, settings, request.path_params["user"])


def _check_explorer(request: Request, settings: Settings) -> None:
    """The browser asks for the key in its own dialog and keeps it, so that no page ever holds it."""
    _check_staff(request, settings, "the API key, as the password", 'Basic realm="reviewpick"')


PUBLIC = Rule(lambda request, settings: None, ())
PUBLIC_OR_READER = Rule(PUBLIC.check, (None, "key", "token"))  # the route calls check_reader if it is given a `user`
READER = Rule(_check_named_reader, ("key", "token"))
STAFF = Rule(_check_staff, ("key",))
EXPLORER = Rule(_check_explorer, ("key",))
WRITER = Rule(_check_writer, ("key",))
WIDGET = Rule(_check_widget, ())


def _credential(request: Request, scheme: str) -> str:
    given, _, value = request.headers.get("authorization", "").partition(" ")
    return value.strip() if given.lower() == scheme else ""


def _password(request: Request) -> str:
    try:
        return base64.b64decode(_credential(request, "basic")).decode().partition(":")[2]
    except ValueError:
        return ""


def _is_key(given: str, settings: Settings) -> bool:
    return settings.api_key is not None and hmac.compare_digest(given.encode(), settings.api_key.encode())


def _unauthorised(message: str, ask: str = "Bearer") -> HTTPException:
    return HTTPException(401, message, {"WWW-Authenticate": ask})
