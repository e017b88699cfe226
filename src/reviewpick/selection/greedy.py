"""The kernel of the `personal` method. One request runs it as it is, and a batch compiles it."""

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
    as picked already. A group is picked from once, and a reader's own review never.
    Returns requests x k candidates, the best by merit first, and -1 where they ran out.
    """
    picks = np.full((len(merits), k), -1)
    for request in range(len(merits)):
        alone = merits[request] - lean * lean
        alone[authors == readers[request]] = -np.inf
        worth = worths[request].copy()
        found = 0
        for step in range(given + k):
            pick = step
            if step >= given:
                gains = alone + np.dot(facets, worth)
                pick = int(gains.argmax())
                if gains[pick] == -np.inf:
                    break
                picks[request, found] = pick
                found += 1
            worth -= worth * facets[pick]
            alone -= 2 * lean[pick] * lean
            alone[groups == groups[pick]] = -np.inf
        chosen = picks[request, :found]
        chosen[:] = chosen[np.argsort(-merits[request][chosen], kind="mergesort")]
    return picks
