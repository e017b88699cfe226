"""The `personal` method: its objective, set out as the arrays that the greedy kernel takes.

docs/methods.md states the objective. Every number that is summed lies on a binary grid, so sums are exact in any
order, and a compiled batch picks just what a single request does.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array
from reviewpick.readers.importance import to_unit
from reviewpick.selection.greedy import greedy_sets
from reviewpick.selection.item import CRITICAL_STARS, INCENTIVISED, Reviews, Topics

MATCH = 1.0
STATED_MATCH = 1.5  # added when the reader has said what they care about, which is surer than a prediction
STATED_MENTION = 1.0
COVERAGE = 2.0
PRAISE = 0.15
CRITICISM = 0.4
QUALITY = 0.4
LENGTH = 0.1  # for each hundred words
EXCERPTED_LENGTH = 0.03
BALANCE = 0.08
INCENTIVE = 0.1
CRITICAL_REVIEW = 32.0  # outweighs all else
CANDIDATES = 160
_NOBODY = -1  # a reader key that no reader has: an anonymous reader does not own the anonymous reviews


class Offer(NamedTuple):
    """An item's candidates, with all that the objective needs of them that is the same for every reader."""

    rows: Array
    given: int  # the first rows, which the reader has been shown already
    appeal: Array  # topics x candidates: merit for each unit of interest
    merit: Array  # quality less length
    facets: Array  # candidates x (mentions each topic, praises each, faults each, is critical)
    facet_worth: Array  # topics x facets, for each unit of interest
    critical_share: float
    lean: Array  # stars above the item's mean, scaled
    authors: Array
    groups: Array


def make_offer(
    reviews: Reviews, topics: Topics, rows: Array, given: int, stars: Array, *, stated: bool, excerpted: bool
) -> Offer:
    """`rows` are the candidates, after `given` that were shown already. `stars` are those that the picks track."""
    rated = stars[~np.isnan(stars)].astype(np.float64)
    own_stars, share = reviews.stars[rows], topics.share[rows].astype(np.float64)
    lean = np.nan_to_num(own_stars - rated.mean()) if len(rated) else np.zeros(len(rows))
    appeal = (MATCH + stated * STATED_MATCH) * to_unit(share) + stated * STATED_MENTION * (share > 0)
    each = np.eye(share.shape[1])
    worth = [COVERAGE * each, PRAISE * topics.real_praise * each, CRITICISM * topics.real_fault * each, 0 * each[0]]
    facets = [share > 0, topics.praises[rows], topics.faults[rows], own_stars <= CRITICAL_STARS]
    return Offer(
        rows=rows,
        given=given,
        appeal=_on_grid(np.ascontiguousarray(appeal.T)),
        merit=_on_grid(own_merit(reviews, rows, excerpted=excerpted)),
        facets=np.column_stack(facets).astype(np.float32),
        facet_worth=_on_grid(np.column_stack(worth)),
        critical_share=float((rated <= CRITICAL_STARS).mean()) if len(rated) else 0.0,
        lean=_on_grid(np.sqrt(BALANCE) * lean),
        authors=np.where(reviews.reader[rows] == 0, _NOBODY, reviews.reader[rows]),
        groups=reviews.duplicate_group[rows],
    )


def pick(offer: Offer, interests: Array, readers: Array, k: int, kernel: Callable[..., Array] = greedy_sets) -> Array:
    """Requests x k rows of the item, or -1 where it has too few, for a row of `interests` and a reader each."""
    merits = _on_grid(to_unit(interests)) @ offer.appeal + offer.merit
    worths = _on_grid(_on_grid(interests) @ offer.facet_worth).astype(np.float32)
    if offer.critical_share * (offer.given + k) >= 1 - 1e-9:  # the critics have earned a whole place
        worths[:, -1] = CRITICAL_REVIEW
    picks = kernel(merits, worths, readers, offer.facets, offer.lean, offer.authors, offer.groups, offer.given, k)
    return np.where(picks < 0, -1, offer.rows[picks])


def own_merit(reviews: Reviews, rows: Array | slice, *, excerpted: bool = False) -> Array:
    """What a review is worth whoever reads it. Length costs little where only an excerpt will be read."""
    length = (EXCERPTED_LENGTH if excerpted else LENGTH) * reviews.words[rows] / 100
    merit: Array = QUALITY * reviews.quality[rows] - length - INCENTIVE * (reviews.flags[rows] & INCENTIVISED > 0)
    return merit


def _on_grid(values: Array) -> Array:
    rounded: Array = np.rint(values * 4096.0) / 4096.0
    return rounded
