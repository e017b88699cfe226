"""The `personal` method: its objective, set out as the arrays that the greedy kernel takes.

docs/methods.md states the objective. Every number that is summed lies on a binary grid, so sums are exact in any
order, and a compiled batch picks just what a single request does.
"""

from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array
from reviewpick.compiling import quickest
from reviewpick.readers.importance import to_unit
from reviewpick.selection.greedy import GRID, greedy_sets
from reviewpick.selection.item import CRITICAL_STARS, INCENTIVISED, Reviews, Topics


class Weights(NamedTuple):
    """What each term is worth, where a perfect match with the reader's interests is worth 1."""

    mention: float = 0.0  # for each review that is on a topic at all
    coverage: float = 1.45
    praise: float = 0.05
    criticism: float = 0.2
    quality: float = 0.12
    votes: float = 0.08
    length: float = 0.07  # for each hundred words
    balance: float = 0.024


PREDICTED = Weights()
# Reviews differ far more in how well they match one stated topic, so the other terms must grow to keep their say.
STATED = Weights(
    mention=0.8, coverage=1.2, praise=0.4, criticism=0.6, quality=0.9, votes=0.15, length=0.15, balance=0.04
)
_INCENTIVE = 0.05
_CRITICAL_REVIEW = 32.0  # outweighs all else
_ROSINESS = 0.04  # in stars: short reviews are the kinder ones, so the picks aim just under the item's mean
CANDIDATES = 160
_NOBODY = -1  # a reader key that no reader has: an anonymous reader does not own the anonymous reviews


class Offer(NamedTuple):
    """An item's candidates, with all that the objective needs of them that is the same for every reader."""

    rows: Array  # of the item
    appeal: Array  # topics x candidates: merit for a unit of interest, in steps of the grid
    merit: Array  # quality less length
    facets: Array  # candidates x (mentions each topic, praises each, faults each, is critical)
    facet_worth: Array  # (mentioned, praised, faulted) x topics, for each step of interest
    lean: Array  # stars above the item's mean, scaled
    authors: Array
    groups: Array  # of near-duplicates, or -1
    critical_share: float


def weights_for(*, stated: bool, excerpted: bool) -> Weights:
    """Where only excerpts will be read, length costs little, and a broad review gives more to quote."""
    weights = STATED if stated else PREDICTED
    return weights._replace(length=weights.length / 3, coverage=2 * weights.coverage) if excerpted else weights


def make_offer(reviews: Reviews, topics: Topics, rows: Array, stars: Array, weights: Weights) -> Offer:
    """`rows` are the candidates, and `stars` those that the picks track."""
    rated = stars[~np.isnan(stars)].astype(np.float64)
    own_stars, share = reviews.stars[rows], topics.share[rows].astype(np.float64)
    lean = np.nan_to_num(own_stars - rated.mean() + _ROSINESS) if len(rated) else np.zeros(len(rows))
    appeal = to_unit(share) + weights.mention * (share > 0)
    rarity = (1 - (share > 0).mean(axis=0)) ** 2  # what most reviews mention gets covered with no help
    sides = weights.coverage * rarity, weights.praise * topics.real_praise, weights.criticism * topics.real_fault
    facets = [share > 0, topics.praises[rows], topics.faults[rows], own_stars <= CRITICAL_STARS]
    groups = reviews.duplicate_group[rows]
    return Offer(
        rows=rows.astype(np.int32),
        appeal=np.rint(appeal.T * GRID).astype(np.uint16, "C"),
        merit=_on_grid(own_merit(reviews, rows, weights)),
        facets=np.column_stack(facets),
        facet_worth=_on_grid(np.array(sides), 256) / GRID,  # 18 bits, of float32's 24
        lean=_on_grid(np.sqrt(weights.balance) * lean),
        authors=np.where(reviews.reader[rows] == 0, _NOBODY, reviews.reader[rows]),
        groups=np.where(np.bincount(groups, minlength=1)[groups] > 1, groups, -1),
        critical_share=float((rated <= CRITICAL_STARS).mean()) if len(rated) else 0.0,
    )


def pick(offer: Offer, interests: Array, readers: Array, given: int, k: int) -> Array:
    """Requests x k places in the offer, or -1 where it has too few, for a row of `interests` and a reader each.

    The first `given` candidates have been shown already.
    """
    _, appeal, merit, facets, facet_worth, lean, authors, groups, critical_share = offer
    earned = critical_share * (given + k) >= 1 - 1e-9  # by the critics: a whole place
    worths = facet_worth, _CRITICAL_REVIEW * earned
    return quickest(greedy_sets)(interests, readers, appeal, merit, facets, *worths, lean, authors, groups, given, k)


def own_merit(reviews: Reviews, rows: Array | slice, weights: Weights) -> Array:
    """What a review is worth whoever reads it."""
    worth = weights.quality * reviews.quality[rows] + weights.votes * reviews.vote_rank[rows]
    cost = weights.length * reviews.words[rows] / 100 + _INCENTIVE * (reviews.flags[rows] & INCENTIVISED > 0)
    merit: Array = worth - cost
    return merit


def _on_grid(values: Array, steps: int = GRID) -> Array:
    rounded: Array = np.rint(values * steps).astype(np.float64) / steps
    return rounded
