"""Web sites served on loopback, which note every request that they get."""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from reviewpick.sources.crawl.crawler import collect


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.asked.append(self.path)
        site.times.append(time.monotonic())
        site.headers.append(self.headers)
        reply = site.pages.get(self.path, site.otherwise)
        if isinstance(reply, list):  # one reply after another, and then the last for ever
            reply = reply.pop(0) if len(reply) > 1 else reply[0]
        if callable(reply):
            reply = reply(self)
        if reply is None:
            return
        status, headers, body = reply if isinstance(reply, tuple) else (200, {}, reply)
        body = body.encode() if isinstance(body, str) else body
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in {"Content-Type": "text/html", "Content-Length": len(body), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class Site(ThreadingHTTPServer):
    """`pages` maps a path to a body, to (status, headers, body), to a function giving one, or to a list of these."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages, self.otherwise = {}, (404, {}, "")
        self.asked, self.times, self.headers = [], [], []

    @staticmethod
    def jsonld(value):
        return f'<script type="application/ld+json">{json.dumps(value)}</script>'

    @classmethod
    def product(cls, name, *texts, **properties):
        reviews = [{"@type": "Review", "reviewBody": text} for text in texts]
        return cls.jsonld({"@type": "Product", "name": name, "review": reviews, **properties})

    @staticmethod
    def links(*paths):
        return "".join(f'<a href="{path}">link</a>' for path in paths)

    @staticmethod
    def redirect(target):
        return 302, {"Location": target}, ""


def serve(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with Site() as site:
        threading.Thread(target=site.serve_forever, args=[0.005], daemon=True).start()
        yield site
        site.shutdown()


@pytest.fixture
def site(monkeypatch):
    yield from serve(monkeypatch)


@pytest.fixture
def other_site(monkeypatch):
    yield from serve(monkeypatch)


class Collector:
    """Collects from the site with no delay, and gives the rows written."""

    def __init__(self, site, output):
        self.site, self.output = site, output

    def __call__(self, *seeds, **options):
        seeds = [self.site.url + seed if seed.startswith("/") else seed for seed in seeds or ["/"]]
        self.report = collect(seeds, self.output, **{"delay": 0, **options})
        self.causes = {problem.url.removeprefix(self.site.url): problem.cause for problem in self.report.problems}
        return self.rows()

    def rows(self):
        return [json.loads(line) for line in self.output.read_text().splitlines()]

    def texts(self, *seeds, **options):
        return sorted(row["text"] for row in self(*seeds, **options))


@pytest.fixture
def crawl(site, tmp_path):
    return Collector(site, tmp_path / "reviews.jsonl")
