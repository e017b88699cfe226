"""Greedy coverage under a floor on efficiency: PeRView's Algorithm 1, and EffMaxCover."""

import numpy as np

from reviewpick.arrays import Array

ALPHA = 0.5
BETA = 0.9


def efficient_cover(
    covers: Array, efficiency: Array, k: int, alpha: float = ALPHA, beta: float = BETA, weights: Array | None = None
) -> list[int]:
    """At most k rows of `covers` (candidates x targets), in the order chosen (PeRView Alg. 1).

    Each step adds the candidate with the best gain in coverage (Eq. 12) for its cost, among those that keep
    the set's mean efficiency (Eq. 15) at `alpha` or above. `weights` gives the targets unequal worth.
    Ties go to the more efficient candidate, which leaves later picks more room above the floor, then to the earlier.
    """
    cost = np.maximum(beta * (1 - efficiency) + 1 - beta, 1e-9)
    uncovered = np.ones(covers.shape[1]) if weights is None else np.array(weights, np.float64)
    picks: list[int] = []
    total = 0.0  # of the picks' efficiency
    while len(picks) < min(k, len(covers)):
        allowed = (total + efficiency) / (len(picks) + 1) >= alpha
        gains = np.einsum("ij,j->i", covers, uncovered) * allowed  # unlike `@`, makes no float copy of `covers`
        worth = gains / cost
        best = int(np.where(worth == worth.max(), efficiency, -1).argmax())
        if not gains[best]:
            break
        picks.append(best)
        total += efficiency[best]
        uncovered[covers[best]] = 0
    return picks


def coverage(covers: Array, picks: list[int], weights: Array | None = None) -> float:
    """The share of the targets, or of their weight, that the picks cover (PeRView Eq. 12)."""
    weights = np.ones(covers.shape[1]) if weights is None else weights
    return float(covers[picks].any(axis=0) @ weights / weights.sum()) if picks else 0.0
