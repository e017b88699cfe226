"""Every feature that `reviewpick serve` has, over loopback."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from urllib.parse import quote, urlencode

from bench import calls, traffic
from bench.measuring import REVIEWPICK, Setup, each, peak
from bench.tables import Result, Timing, size
from bench.traffic import Ask
from reviewpick.web import limits


def every_feature(setup: Setup) -> list[Result]:
    rounds, text = traffic.usual_asks(setup, 1 + setup.requests // 100), traffic.some_texts(setup, 1)[0]
    count = min(limits.BATCH, setup.requests)
    batches = [[{"pairs": pairs.to_dicts()}] for pairs in traffic.page_views(setup.table, count)]
    with _serving(setup) as (send, process):

        def select(feature: str, ask: Ask) -> None:
            query = traffic.variants(ask)[feature] | ({"user": ask.user} if ask.user else {})
            send(f"/v1/items/{quote(ask.item, safe='')}/reviews?{urlencode(query)}")

        timings = {feature: each(partial(select, feature), rounds) for feature in traffic.variants(rounds[0][0])}
        timings[calls.BATCH] = each(partial(send, "/v1/batch"), batches * 2) / count
        serving_peak = peak(process)
        few = [asks[:20] for asks in rounds]
        timings[calls.ADD] = each(lambda ask: send("/v1/reviews", {"reviews": [ask.review(text)]}), few)
        peaks = f"{size(serving_peak)} before the first write and {size(peak(process))} after"
    return [
        *(Timing(feature, "HTTP", time) for feature, time in timings.items()),
        f"HTTP: one worker, one request at a time on one connection, the client's time included. A batch has {count:,} "
        f"requests. The server's peak memory was {peaks}.",
    ]


@contextmanager
def _serving(setup: Setup) -> Iterator[tuple[Callable[..., None], int]]:
    """A function that sends a request, and the server's process id."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port, key = probe.getsockname()[1], secrets.token_hex(16)
    index, log = shutil.copyfile(setup.index_path, setup.folder / "served.db"), setup.folder / "served.log"
    connection = HTTPConnection("127.0.0.1", port)

    def send(path: str, body: object = None) -> None:
        headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        connection.request("POST" if body else "GET", path, json.dumps(body).encode() if body else None, headers)
        reply = connection.getresponse()
        content = reply.read()
        if reply.status != 200:
            raise RuntimeError(f"{path} gave {reply.status}: {content!r}")

    serve, environment = [*REVIEWPICK, "serve", str(index), f"--port={port}"], os.environ | {"REVIEWPICK_API_KEY": key}
    with log.open("w") as out, subprocess.Popen(serve, env=environment, stdout=out, stderr=out) as server:
        try:
            while not _connects(connection):
                if server.poll() is not None:
                    raise RuntimeError(f"The server did not start: {log.read_text()}")
                time.sleep(0.1)
            with closing(connection):
                yield send, server.pid
        finally:
            server.terminate()


def _connects(connection: HTTPConnection) -> bool:
    try:
        connection.connect()
    except ConnectionRefusedError:
        return False
    return True
