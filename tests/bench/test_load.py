import sys

import pytest

from bench import servers
from bench.load import get, load


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmark reads CPU time from /proc")
def test_every_reply_is_waited_for_and_errors_are_counted(monkeypatch, pytestconfig):
    monkeypatch.chdir(pytestconfig.rootpath)
    with servers.serving(sys.executable, "-m", "bench.empty") as server:
        for requests, errors in ([get("/", {})] * 30 + [get("/none", {})] * 7, 7), ([get("/", {})], 0):
            done = load(server, requests)
            assert (len(done.waits), done.errors) == (len(requests), errors)
