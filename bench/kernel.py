"""The batch kernel, beside other libraries' selectors on the same candidates."""

from collections.abc import Callable
from contextlib import closing
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np

from bench import traffic
from bench.measuring import ROUNDS, K, Setup, each, seconds
from bench.tables import Comparison, Result
from reviewpick.arrays import Array
from reviewpick.compiling import expect_many_requests
from reviewpick.index.cache import Cache
from reviewpick.index.view import View
from reviewpick.readers.importance import to_unit
from reviewpick.selection import personal
from reviewpick.store import places, records


def against_peers(setup: Setup) -> list[Result]:
    with closing(places.open_index(setup.index_path)) as database, database.reading() as session:
        view = View(session, Cache(session, records.state(session).model_stamp))
        (known,) = view.revisions(traffic.usual_items(setup)[:1].to_list())
        item, offer, count = view.item(*known), view.shelf(*known).offer, setup.requests // 10
    vectors = to_unit(item.topics.share[offer.rows]).astype(np.float32)
    k = min(K, len(vectors))
    interests, readers = np.random.default_rng(0).dirichlet(np.ones(vectors.shape[1]), count), np.arange(1, count + 1)
    expect_many_requests()
    ours = seconds(lambda: personal.pick(offer, interests, readers, 0, k)) / count

    def theirs(package: str, selector: Callable[[Array, int], Callable[[Any], object]], inputs: Array) -> float | None:
        return each(selector(vectors, k), [list(inputs)] * ROUNDS) if find_spec(package) else None

    what, relevance = "batch kernel, a request", (interests @ vectors.T).astype(np.float32)
    return [
        Comparison(what, ours, "pyversity's MMR", theirs("pyversity", _mmr, relevance), faster=2),
        Comparison(what, ours, "apricot", theirs("apricot", _apricot, interests[: 1 + count // 20])),
        f"The kernel scores {len(vectors)} candidates for each reader and picks. MMR is handed their scores, and "
        "their aspect vectors as unit float32 rows. apricot's feature-based selection is compiled once, and weighs "
        "those vectors by the reader's interests.",
    ]


def _mmr(vectors: Array, k: int) -> Callable[[Array], object]:
    from pyversity import mmr

    return lambda relevance: mmr(vectors, relevance, k, normalize=False)


def _apricot(vectors: Array, k: int) -> Callable[[Array], object]:
    import numba
    from apricot.functions import featureBased  # type: ignore[import-untyped]

    numba.set_num_threads(1)  # on so few candidates, more threads only wait for each other
    for name in ("calculate_gains", "calculate_gains_sieve"):  # or every call would compile these anew, for seconds
        setattr(featureBased, name, cache(getattr(featureBased, name)))
    return lambda interests: featureBased.FeatureBasedSelection(k, optimizer="naive").fit(vectors * interests).ranking
