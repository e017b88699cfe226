"""Run the method that a request names on the reviews that it allows."""

import numpy as np

from reviewpick.arrays import Array
from reviewpick.index.choice import Choice
from reviewpick.index.excerpts import shortest_passages
from reviewpick.index.filters import passing
from reviewpick.index.interests import Interests, interests_of
from reviewpick.index.request import NO_FILTERS, Request
from reviewpick.index.view import Item, View
from reviewpick.selection import personal, top_reviews
from reviewpick.selection.shortlist import shortlist

_PREDICTORS = {"personal": "personal", "perview": "personal", "ptrs": "paid+ucf"}  # the others take no reader
_NO_MORE = "There are no more reviews."
_USUAL_K = personal.CANDIDATES // 8  # up to here, every k has the same shortlist


def choose(view: View, item: Item, request: Request, reader: int, history: bytes | None) -> tuple[Choice, Interests]:
    if request.method not in _PREDICTORS:
        request = request._replace(user_id=None)
    interests = interests_of(view, item, request, history, _PREDICTORS.get(request.method, "item"))
    k = min(request.k, item.row.reviews)
    unrestricted = request.filters == NO_FILTERS and not request.shown and request.words is None
    if request.method == "personal" and unrestricted and interests.stated is None:
        return _personal(usual_offer(item, k), interests, reader, k), interests

    passes = passing(item.reviews, request.filters, view.aspects)
    shown = np.array([item.row_of[key] for key in dict.fromkeys(request.shown) if key in item.row_of], np.int32)
    allowed = passes.copy()
    allowed[shown] = False
    if not allowed.any():
        return Choice([], [_NO_MORE if passes.any() else "No review passes the filters."]), interests
    if request.method == "personal":
        if request.words is not None:
            allowed = _quotable(view, item, interests, allowed, request.words, request.k)
        offer = _offer(item, request, interests, passes, allowed, shown)
        return _personal(offer, interests, reader, k), interests
    if request.method in ("perview", "effmaxcover"):
        from reviewpick.index.by_tips import choose_by_tips

        return choose_by_tips(view, item, request, interests, allowed, shown), interests
    return _top_reviews(item, request, interests, allowed, shown), interests


def usual_offer(item: Item, k: int) -> personal.Offer:
    """The offer for a request that says nothing but who is reading. Nearly all do, so it is kept."""
    if k <= _USUAL_K and "offer" in item.memo:
        kept: personal.Offer = item.memo["offer"]
        return kept
    rows = shortlist(item.reviews, item.topics, item.reviews.promise, None, k)
    offer = personal.make_offer(item.reviews, item.topics, rows, 0, item.reviews.stars, personal.PREDICTED)
    if k <= _USUAL_K:
        item.memo["offer"] = offer
    return offer


def _offer(
    item: Item, request: Request, interests: Interests, passes: Array, allowed: Array, shown: Array
) -> personal.Offer:
    reviews = item.reviews
    eligible = reviews.promise[allowed[reviews.promise]]
    rows = np.concatenate([shown, shortlist(reviews, interests.topics, eligible, interests.stated, request.k)])
    weights = personal.weights_for(stated=interests.stated is not None, excerpted=request.words is not None)
    return personal.make_offer(reviews, interests.topics, rows, len(shown), reviews.stars[passes], weights)


def _quotable(view: View, item: Item, interests: Interests, allowed: Array, words: int, k: int) -> Array:
    """Prefer the reviews that can be quoted in the room that there is, without losing those on a stated interest."""
    shortest, wanted = shortest_passages(item.reviews, view.passages(item), interests), allowed
    if interests.stated is not None:
        wanted = allowed & interests.topics.share[:, interests.stated > 0].any(axis=1)
    for room in (words // k, words // 2, words):
        quotable: Array = allowed & (shortest <= room)
        if (quotable & wanted).sum() >= min(2 * k, wanted.sum()) and quotable.sum() >= min(k, allowed.sum()):
            break
    return quotable if quotable.any() else allowed


def _personal(offer: personal.Offer, interests: Interests, reader: int, k: int) -> Choice:
    rows = personal.pick(offer, interests.weights[None], np.array([reader]), k)[0].tolist()
    rows = [row for row in rows if row >= 0]
    return Choice(rows, () if rows else [_NO_MORE])


def _top_reviews(item: Item, request: Request, interests: Interests, allowed: Array, shown: Array) -> Choice:
    quality = top_reviews.vote_quality(item.reviews.votes)
    if request.method == "qtrs":
        rows = np.flatnonzero(allowed)
        rows = rows[top_reviews.qtrs(quality[rows], request.k)]
        return Choice(rows.tolist(), reasons=[_votes_reason(votes) for votes in item.reviews.votes[rows].tolist()])
    rows = np.concatenate([shown, np.flatnonzero(allowed)])
    weights = np.ones(len(interests.weights))
    if request.method == "ptrs":
        weights = interests.weights + (top_reviews.DELTA if request.delta is None else request.delta)
    picks = top_reviews.weighted_coverage(
        quality[rows], item.reviews.importance[rows] > 0, weights, request.k, len(shown)
    )
    return Choice(rows[picks].tolist())


def _votes_reason(votes: int) -> str:
    if votes < 1:
        return "Next in order, as no review that is left has a helpful vote."
    return f"Among the most helpful, with {votes:,} {'vote' if votes == 1 else 'votes'}."
