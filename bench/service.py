"""`reviewpick serve` over loopback: its rate beside an empty route's, and the time of each feature."""

import json
import sys
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from typing import Any
from urllib.parse import quote, urlencode

import numpy as np

from bench import calls, servers, traffic
from bench.load import CONNECTIONS, Load, get, load
from bench.measuring import ROUNDS, K, Setup, each, peak
from bench.tables import Comparison, Result, Timing, duration, size
from bench.traffic import Ask
from reviewpick.web import limits, sign_reader

_LEAST_SHARE = 0.4  # of the empty route's rate
_EMPTY = "an empty FastAPI route"
_WITH_KEY = {"Authorization": f"Bearer {servers.KEY}"}


def under_load(setup: Setup) -> list[Result]:
    """The two servers take turns, so that a busy moment does not fall on one alone."""
    warming, *rounds = traffic.asks(traffic.page_views(setup.table, setup.requests, rounds=1 + ROUNDS))
    with servers.service(setup) as service, servers.serving(sys.executable, "-m", "bench.empty") as empty:

        def race(asks: list[Ask]) -> tuple[Load, Load]:
            return load(service, list(map(_as_the_widget, asks))), load(empty, [get("/", {})] * len(asks))

        cold = race(warming)
        ours, theirs = zip(*map(race, rounds), strict=True)
        usual = traffic.asks(traffic.page_views(setup.table, setup.requests, traffic.usual_items(setup)))
        few, few_floor = zip(*map(race, usual), strict=True)
    if errors := sum(one.errors for one in (*cold, *ours, *theirs, *few, *few_floor)):
        raise RuntimeError(f"{errors:,} replies were errors.")
    best, floor = min(ours), min(theirs)
    cpu, floor_cpu = (min(one.cpu_seconds for one in loads) for loads in (ours, theirs))
    pairs = {ask for asks in rounds for ask in asks}
    return [
        Comparison("HTTP, a personalised request", best.seconds, _EMPTY, floor.seconds, at_most=1 / _LEAST_SHARE),
        Comparison("the same, for just the 20 usual items", min(few).seconds, _EMPTY, min(few_floor).seconds),
        f"HTTP under load: one worker and {CONNECTIONS} connections. Each request has an origin and its reader's "
        f"token, as the widget's do. The rounds hold {len(pairs):,} different pairs of item and reader, of "
        f"{len({ask.item for ask in pairs}):,} items, and no reply was an error.",
        f"The service answers {_figures(ours, cpu)}, and {_EMPTY} {_figures(theirs, floor_cpu)}. That is "
        f"{floor.seconds / best.seconds:.0%} of its rate. A first round, which fills the service's cache and is not "
        f"counted, ran at {1 / cold[0].seconds:,.0f} a second.",
    ]


def every_feature(setup: Setup) -> list[Result]:
    rounds, text = traffic.usual_asks(setup, 1 + setup.requests // 100), traffic.some_texts(setup, 1)[0]
    count = min(limits.BATCH, setup.requests)
    batches = [[{"pairs": pairs.to_dicts()}] for pairs in traffic.page_views(setup.table, count)]
    with servers.service(setup) as server, closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        send = partial(_send, connection)

        def select(feature: str, ask: Ask) -> None:
            send(_path(ask, traffic.variants(ask)[feature]))

        timings = {feature: each(partial(select, feature), rounds) for feature in traffic.variants(rounds[0][0])}
        timings[calls.BATCH] = each(partial(send, "/v1/batch"), batches * 2) / count
        serving_peak = peak(server.process)
        few = [asks[:20] for asks in rounds]
        timings[calls.ADD] = each(lambda ask: send("/v1/reviews", {"reviews": [ask.review(text)]}), few)
        peaks = f"{size(serving_peak)} before the first write and {size(peak(server.process))} after"
    return [
        *(Timing(feature, "HTTP", time) for feature, time in timings.items()),
        f"HTTP: one worker, one request at a time on one connection, the client's time included. A batch has {count:,} "
        f"requests. The server's peak memory was {peaks}.",
    ]


def _path(ask: Ask, options: dict[str, Any]) -> str:
    query = options | ({"user": ask.user} if ask.user else {})
    return f"/v1/items/{quote(ask.item, safe='')}/reviews?{urlencode(query)}"


def _as_the_widget(ask: Ask) -> bytes:
    token = {"Authorization": f"Bearer {sign_reader(ask.user, servers.KEY)}"} if ask.user else {}
    return get(_path(ask, {"k": K}), {"Origin": servers.ORIGIN} | token)


def _figures(loads: tuple[Load, ...], cpu: float) -> str:
    """The rate is the best round's, and the waits are of every round."""
    p50, p99 = map(duration, np.percentile([one.waits for one in loads], [50, 99]))
    return f"{1 / min(loads).seconds:,.0f} a second (p50 {p50}, p99 {p99}, {duration(cpu)} of server CPU each)"


def _send(connection: HTTPConnection, path: str, body: object = None) -> None:
    headers = _WITH_KEY | {"Content-Type": "application/json"}
    connection.request("POST" if body else "GET", path, json.dumps(body).encode() if body else None, headers)
    reply = connection.getresponse()
    content = reply.read()
    if reply.status != 200:
        raise RuntimeError(f"{path} gave {reply.status}: {content!r}")
