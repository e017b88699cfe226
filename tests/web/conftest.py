"""Real servers on loopback, a shop's site on another origin, and Chromium."""

import os
import shutil
import socket
import ssl
import threading
import time
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest
import uvicorn
from fastapi import FastAPI
from fastapi.responses import HTMLResponse

import reviewpick
from reviewpick.web.app import app_for
from reviewpick.web.settings import Settings

NO_AUTHORITIES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # loading the usual ones takes longer than a test


@pytest.fixture
def key():
    return "an-invented-key-for-tests"


@pytest.fixture
def live(live_path):
    with reviewpick.open(live_path) as index:
        yield index


@pytest.fixture
def host():
    """Serve an app, and give a client for it."""

    with ExitStack() as stack:

        def host(app):
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=2))
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            while thread.is_alive() and not server.started:
                time.sleep(0.005)
            address = f"http://127.0.0.1:{listener.getsockname()[1]}"
            return stack.enter_context(
                httpx.Client(base_url=address, timeout=120, trust_env=False, verify=NO_AUTHORITIES)
            )

        yield host


@pytest.fixture
def serve(live, host):
    """Serve a copy of the example as `reviewpick serve` does on loopback."""
    return lambda **settings: host(app_for(live, Settings(**settings, loopback=True)))


@pytest.fixture
def staff(serve, key):
    """A client that sends the key."""
    client = serve(api_key=key)
    client.headers["Authorization"] = f"Bearer {key}"
    return client


@pytest.fixture
def site(host):
    """A shop's site, whose one page is whatever is put in `site.html`."""
    app, site = FastAPI(), SimpleNamespace(html="", headers={})
    head = '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
    app.get("/")(lambda: HTMLResponse(head + site.html, headers=site.headers))
    site.origin = f"http://localhost:{host(app).base_url.port}"
    return site


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    names = ("chromium", "chromium-browser", "google-chrome")
    program = os.environ.get("REVIEWPICK_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("There is no Chromium on PATH. Install it, or name it in REVIEWPICK_CHROMIUM.")
    playwright.expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def new_page(browser, host):
    """A page in a browser profile of its own. An uncaught error in it fails the test."""
    errors = []
    with ExitStack() as stack:

        def new_page(**options):
            page = stack.enter_context(browser.new_context(**options)).new_page()
            page.on("pageerror", lambda error: errors.append(error))
            return page

        yield new_page
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def hostile(live):
    """An item whose every shown field is HTML and script. Reading drops tags, so these go straight into the index."""
    from reviewpick.index import updating
    from reviewpick.store import texts

    markup = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>'
    item = f"a/b c?{markup}"
    text = f"😀😀 We came in May. The breakfast was delicious {markup} and hot. The bed was awful."
    live.add([{"item_id": "placeholder", "review_id": "x1", "user_id": "x-ray", "text": "Good.", "rating": 4}])
    with live._database.writing() as session:
        (plain,) = texts.find(session, "reviews", "review_id", ["x1"])
        marked_up = plain._replace(item_id=item, item_name=markup, title=markup, author=markup, text=text)
        updating.apply(live._view(session), {"reviews": updating.Change(edited=[(plain, marked_up)])})
    return SimpleNamespace(item=item, markup=markup, text=text)
