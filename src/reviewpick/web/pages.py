"""The widget's script and the explorer, each put together from the files in static/."""

import gzip
import hashlib
import json
from functools import cache
from importlib.resources import files

from fastapi import Request, Response

from reviewpick.index.request import METHOD_OPTIONS
from reviewpick.web import access, limits
from reviewpick.web.routing import Routes

route = Routes("Pages")

_SHARED = ("dom.js", "labels.js", "excerpt.js", "card.js")
_SCRIPTS = {
    "widget": ("visitor.js", "controls.js", "box.js", "widget.js"),
    "explorer": ("finder.js", "chart.js", "explorer.js"),
}
_EXPLORER_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
}


@route("GET /", access.EXPLORER, include_in_schema=False)
async def explorer() -> Response:
    return Response(_static("explorer.html"), media_type="text/html", headers=_EXPLORER_HEADERS)


@route("GET /explorer.js", access.PUBLIC, include_in_schema=False)
async def explorer_script(request: Request) -> Response:
    return _script_reply(request, "explorer", "no-cache")


@route("GET /widget.js", access.PUBLIC, include_in_schema=False)
async def widget_script(request: Request) -> Response:
    return _script_reply(request, "widget", "public, max-age=3600")


def _script_reply(request: Request, name: str, caching: str) -> Response:
    plain, packed, tag = _script(name)
    headers = {"Cache-Control": caching, "ETag": tag, "Vary": "Accept-Encoding"}
    if tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(packed, media_type="text/javascript", headers=headers | {"Content-Encoding": "gzip"})
    return Response(plain, media_type="text/javascript", headers=headers)


@cache
def _script(name: str) -> tuple[bytes, bytes, str]:
    """The script, its gzipped form and its ETag. Its parts share one function, so a page gains no global name."""
    constants = {
        "STYLES": _static("card.css") + _static(f"{name}.css"),
        "METHODS": list(METHOD_OPTIONS),
        "LIMITS": {"k": limits.K, "shown": limits.SHOWN, "history": limits.HISTORY},
    }
    parts = [f"const {constant} = {json.dumps(value)};" for constant, value in constants.items()]
    parts += map(_static, _SHARED + _SCRIPTS[name])
    plain = "\n".join(['(() => {\n"use strict";', *parts, "})();\n"]).encode()
    return plain, gzip.compress(plain, mtime=0), f'W/"{hashlib.sha256(plain).hexdigest()[:16]}"'


def _static(name: str) -> str:
    return (files("reviewpick.web") / "static" / name).read_text(encoding="utf-8")
