"""The kernel of the `personal` method. One request runs it as it is, and a batch or a server compiles it."""

import numpy as np

from reviewpick.arrays import Array

GRID = 1024  # steps in a unit of interest, or of appeal


def greedy_sets(
    interests: Array,
    readers: Array,
    appeal: Array,
    merit: Array,
    facets: Array,
    facet_worth: Array,
    critical_worth: float,
    lean: Array,
    authors: Array,
    groups: Array,
    given: int,
    k: int,
) -> Array:
    """For each request, greedily maximise: sum of merits + worth of the facets covered - (sum of lean) ** 2.

    `interests` and `readers` have a row a request, and the arrays after them are those of `personal.Offer`. The first
    `given` candidates count as picked already. A group is picked from once, and a reader's own review never.
    Returns requests x k candidates, the best by merit first, and -1 where they ran out.
    """
    picks = np.full((len(interests), k), -1)
    appeals, covers, common = appeal.astype(np.float32), facets.astype(np.float32), merit - lean * lean
    for request in range(len(interests)):
        weights = interests[request]
        direction = np.rint(weights * (GRID / np.sqrt(np.dot(weights, weights)))).astype(np.float32)
        merits = common + np.dot(direction, appeals) / GRID**2
        worth = np.full(covers.shape[1], critical_worth, np.float32)
        worth[:-1] = (facet_worth * np.rint(weights * GRID)).ravel()
        alone, leaning, found = np.where(authors == readers[request], -np.inf, merits), 0.0, 0
        for step in range(given + k):
            pick = step
            if step >= given:
                gains = np.dot(covers, worth) + alone - 2 * leaning * lean
                pick = int(gains.argmax())
                if gains[pick] == -np.inf:
                    break
                picks[request, found] = pick
                found += 1
                if found == k:
                    break
            worth = worth - worth * covers[pick]
            leaning += lean[pick]
            alone[pick] = -np.inf
            if groups[pick] >= 0:
                alone[groups == groups[pick]] = -np.inf
        chosen = picks[request, :found]
        chosen[:] = chosen[(-merits[chosen]).argsort(kind="mergesort")]
    return picks
