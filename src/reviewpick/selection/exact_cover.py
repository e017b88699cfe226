"""The best possible cover, by integer programming: a yardstick for the greedy one."""

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp

from reviewpick.arrays import Array
from reviewpick.errors import RequestError
from reviewpick.selection.efficient_cover import ALPHA

MOST_PAIRS = 200_000
MOST_SECONDS = 30.0


def exact_cover(
    covers: Array, efficiency: Array, k: int, alpha: float = ALPHA, weights: Array | None = None
) -> list[int]:
    """The at most k rows, of mean efficiency `alpha` or more, that cover the most weight (PeRView Eq. 21 to 25).

    `covers` is reviews x tips. The problem is NP-hard, so a case that is large or slow is refused.
    """
    reviews, tips = covers.shape
    too_hard = RequestError(f"{reviews} reviews by {tips} tips is too much to solve exactly. Use the greedy cover.")
    if covers.size > MOST_PAIRS:
        raise too_hard
    if not covers.any():
        return []
    chosen = np.concatenate([np.ones(reviews), np.zeros(tips)])  # the variables: a review chosen, a tip covered
    solution = milp(
        -np.concatenate([np.zeros(reviews), np.ones(tips) if weights is None else weights]),  # Eq. 21
        constraints=[
            LinearConstraint(chosen, ub=k),  # Eq. 22
            LinearConstraint(sparse.hstack([sparse.csr_array(covers.T, dtype=float), -sparse.eye(tips)]), lb=0),  # 23
            LinearConstraint(np.concatenate([efficiency - alpha, np.zeros(tips)]), lb=0),
        ],
        integrality=chosen,  # Eq. 24; Eq. 25 follows from it at the optimum
        bounds=Bounds(0, 1),
        options={"time_limit": MOST_SECONDS, "mip_rel_gap": 0},
    )
    if not solution.success:
        raise too_hard
    return [int(row) for row in np.flatnonzero(solution.x[:reviews] > 0.5)]
