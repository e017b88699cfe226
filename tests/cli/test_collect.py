import json
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from reviewpick.sources.crawl import walk


class Files(SimpleHTTPRequestHandler):
    def send_error(self, code, *arguments):
        super().send_error(403 if "members" in self.path else code)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def shop(tmp_path, monkeypatch):
    """The address of a shop of two products, with the working folder set to an empty one."""
    pages = {"index.html": "".join(f'<a href="/{name}.html">go</a>' for name in ["mug", "jug", "gone", "members"])}
    for name in ("mug", "jug"):
        reviews = [{"@type": "Review", "reviewBody": text} for text in (f"A good {name}.", f"A poor {name}.", "")]
        pages[f"{name}.html"] = (
            f'<script type="application/ld+json">{json.dumps({"sku": name, "review": reviews})}</script>'
        )
    for folder in ("site", "work"):
        (tmp_path / folder).mkdir()
    for name, page in pages.items():
        (tmp_path / "site" / name).write_text(page)
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=tmp_path / "site")) as server:
        threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def collect(run):
    return lambda *arguments: run("collect", *arguments, "--delay", "0")


def test_it_says_what_it_got_and_what_it_missed(shop, collect):
    code, out, err = collect(shop, "-o", "shop.jsonl")
    assert (code, out) == (0, "shop.jsonl holds 4 reviews of 2 items.\n")
    assert "Left out 2 ratings with no text." in err
    assert f"{shop}/gone.html gives HTTP 404" in err


def test_select_takes_the_collected_file(shop, collect, run):
    collect(shop)
    code, out, _ = run("select", "reviews.jsonl", "--item", "mug", "--aspects", "hotel", "--encoder", "none", "--json")
    assert code == 0
    assert {pick["text"] for pick in json.loads(out)["picks"]} == {"A good mug.", "A poor mug."}


def test_a_run_that_meets_its_limit_says_how_to_go_on(shop, collect):
    code, out, err = collect(shop, "--max-pages", "3")
    assert (code, out) == (0, "reviews.jsonl holds 2 reviews of 1 item.\n")
    assert "3 pages still to fetch. Run the same command to go on." in err
    assert "4 reviews" in collect(shop, "--max-pages", "3")[1]


@pytest.mark.parametrize(
    ("path", "options", "fetched"),
    [("/mug.html", ["--seeds-only"], 1), ("/", ["--only", "mug"], 3), ("/", ["--skip", "jug", "--skip", "gone"], 4)],
)
def test_options_narrow_the_crawl_and_json_reports_it(shop, collect, path, options, fetched):
    report = json.loads(collect(shop + path, *options, "--json")[1])
    assert (report["reviews"], report["pages_fetched"]) == (2, fetched)


def test_giving_up_on_a_site_is_a_failure_that_keeps_the_reviews(shop, collect, monkeypatch):
    monkeypatch.setattr(walk, "MAX_FAILURES_IN_A_ROW", 1)
    code, out, err = collect(shop)
    assert code == 1
    assert "4 reviews" in out
    assert f"Gave up on {shop}" in err


def test_errors_are_one_line(shop, collect):
    for seed, expected in [(f"{shop}/gone.html", 1), (shop.removeprefix("http://"), 2)]:
        code, out, err = collect(seed)
        assert (code, out, err.count("\n")) == (expected, "", 1)


def test_the_command_can_be_listed_without_its_extra():
    script = "import sys, reviewpick.cli.collect; print({'httpx', 'selectolax', 'protego'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
