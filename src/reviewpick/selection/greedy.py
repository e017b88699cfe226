"""The kernel of the `personal` method. One request runs it as it is, and a batch or a server compiles it."""

from collections.abc import Callable
from functools import cache

import numpy as np

from reviewpick.arrays import Array


def greedy_sets(
    merits: Array,
    worths: Array,
    readers: Array,
    facets: Array,
    lean: Array,
    authors: Array,
    groups: Array,
    given: int,
    k: int,
) -> Array:
    """For each request, greedily maximise: sum of merits + worth of the facets covered - (sum of lean) ** 2.

    `merits` (requests x candidates), `worths` (requests x facets) and `readers` have a row a request. `facets`
    (candidates x facets), `lean`, `authors` and `groups` have a row a candidate. The first `given` candidates count
    as picked already. A group is picked from once (-1 is no group), and a reader's own review never.
    Returns requests x k candidates, the best by merit first, and -1 where they ran out.
    """
    picks = np.full((len(merits), k), -1)
    for request in range(len(merits)):
        merit = merits[request] - lean * lean
        alone = np.where(authors == readers[request], -np.inf, merit)
        worth, leaning, found = worths[request], 0.0, 0
        for step in range(given + k):
            pick = step
            if step >= given:
                gains = np.dot(facets, worth) + alone - 2 * leaning * lean
                pick = int(gains.argmax())
                if gains[pick] == -np.inf:
                    break
                picks[request, found] = pick
                found += 1
                if found == k:
                    break
            worth = worth - worth * facets[pick]
            leaning += lean[pick]
            alone[pick] = -np.inf
            if groups[pick] >= 0:
                alone[groups == groups[pick]] = -np.inf
        chosen = picks[request, :found]
        chosen[:] = chosen[(-merit[chosen]).argsort(kind="mergesort")]
    return picks


@cache
def compiled() -> Callable[..., Array]:
    """Loading numba takes about a second, which only thousands of requests repay."""
    from numba import njit

    kernel: Callable[..., Array] = njit(cache=True, nogil=True)(greedy_sets)
    return kernel


def quickest() -> Callable[..., Array]:
    """The compiled kernel, if this process has paid for it. Both give the same picks."""
    return compiled() if compiled.cache_info().currsize else greedy_sets
