"""The PTRS paper's three selectors. Ties go to the higher quality, and then to the earlier review."""

import numpy as np

from reviewpick.arrays import Array

DELTA = 1e-4


def vote_quality(votes: Array) -> Array:
    """The paper's q: helpful votes, or 1 for all where no review has one."""
    return votes.astype(np.float64) if votes.any() else np.ones(len(votes))


def qtrs(quality: Array, k: int) -> list[int]:
    """The k reviews of highest quality."""
    return [int(row) for row in np.argsort(-quality, kind="stable")[:k]]


def weighted_coverage(quality: Array, mentions: Array, weights: Array, k: int, given: int = 0) -> list[int]:
    """Greedily maximise the weighted sum, over aspects, of the best quality among the picks that mention each.

    With equal weights this is CTRS (Eq. 2 and 3, Alg. 1); with predicted importance plus delta, PTRS (Eq. 7, Alg. 2).
    The first `given` rows count as picked already.
    """
    order = given + np.argsort(-quality[given:], kind="stable")
    offers = np.ascontiguousarray((quality[:, None] * mentions).T)
    covered = offers[:, :given].max(axis=1, initial=0, keepdims=True)
    offers = offers[:, order]
    picks: list[int] = []
    for _ in range(min(k, len(order))):
        # Summed down the columns and not by BLAS, whose rounding varies by row and so breaks ties at random.
        gains = (np.maximum(offers - covered, 0) * weights[:, None]).sum(axis=0)
        gains[picks] = -1
        picks.append(int(gains.argmax()))
        covered = np.maximum(covered, offers[:, picks[-1], None])
    return [int(row) for row in order[picks]]
