import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx
import pytest

from reviewpick import example

KEY = "an-invented-key-for-tests"
PERSONAL = "/v1/items/harbour-view/reviews?user=light-sleeper"


@pytest.fixture(autouse=True)
def no_key(monkeypatch):
    monkeypatch.delenv("REVIEWPICK_API_KEY", raising=False)


@contextmanager
def serving(*arguments, **environment):
    command = [sys.executable, "-m", "reviewpick", "serve", *map(str, arguments), "--port", "0"]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=os.environ | environment, **output) as server:
        try:
            address = next(found[1] for line in server.stdout if (found := re.match(r"Serving at (\S+)", line)))
            fresh = {"Connection": "close"}  # so that requests spread over the workers
            with httpx.Client(base_url=address, headers=fresh, timeout=120, trust_env=False) as client:
                while server.poll() is None and not answers(client):
                    time.sleep(0.05)
                yield client
        finally:
            server.send_signal(signal.SIGINT)
        said = server.stdout.read()
    assert server.returncode == 0
    assert not any(private in said for private in (KEY, "light-sleeper", "Traceback"))


def answers(client):
    try:
        return client.get("/health").is_success
    except httpx.ConnectError:
        return False


def test_with_no_options_it_answers_this_machine(shop_path, shop):
    with serving(shop_path) as client:
        assert client.base_url.host == "127.0.0.1"
        assert client.get(PERSONAL).json() == shop.select("harbour-view", "light-sleeper").to_dict()
        assert client.delete("/v1/reviews/r001").status_code == 403


def test_it_serves_a_reviews_file():
    with serving(example.REVIEWS, "--encoder", "none") as client:
        assert client.get(PERSONAL).json()["basis"] == "reader"


def test_workers_share_settings_writes_and_metrics(live_path):
    with serving(live_path, "--workers", 2, "--origin", "https://shop.example", REVIEWPICK_API_KEY=KEY) as client:
        assert {client.get(PERSONAL).status_code for _ in range(20)} == {401}
        client.headers.update({"Authorization": f"Bearer {KEY}", "Origin": "https://shop.example"})
        before = client.get(PERSONAL)
        assert before.headers["access-control-allow-origin"] == "https://shop.example"
        assert client.delete("/v1/reviews/r001").json()["removed"] == 1
        assert {client.get(PERSONAL).json()["review_count"] for _ in range(20)} == {before.json()["review_count"] - 1}
        assert 'reviewpick_request_seconds_count{route="picks",status="401"} 20.0' in client.get("/metrics").text


def test_a_mistake_is_one_line_before_anything_starts(run, shop_path, monkeypatch):
    def refusal(*arguments):
        code, _, err = run("serve", "--port", 0, *arguments)
        assert code in (1, 2)
        return err.splitlines()[-1]

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another --host or --port" in refusal(shop_path, "--port", taken.getsockname()[1])
    assert "does not exist" in refusal(shop_path.with_name("none.db"))
    assert "no origin" in refusal(shop_path, "--origin", "*")
    assert "listed origins" in refusal(shop_path, "--events")
    monkeypatch.setenv("REVIEWPICK_API_KEY", KEY)
    assert "would be lost" in refusal(example.REVIEWS, "--encoder", "none")
    monkeypatch.setenv("REVIEWPICK_API_KEY", "")
    assert "16 or more" in refusal(shop_path)
