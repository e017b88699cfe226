"""Run the method that a request names on the reviews that it allows."""

from collections.abc import Sequence

import numpy as np

from reviewpick.arrays import Array
from reviewpick.index.choice import Choice
from reviewpick.index.excerpts import shortest_passages
from reviewpick.index.filters import passing
from reviewpick.index.interests import Interests, interests_of
from reviewpick.index.items import Item
from reviewpick.index.request import Request
from reviewpick.index.view import View
from reviewpick.selection import personal, top_reviews
from reviewpick.selection.shortlist import shortlist

_PREDICTORS = {"personal": "personal", "perview": "personal", "ptrs": "paid+ucf"}  # the others take no reader
_NO_MORE = "There are no more reviews."


def choose(view: View, item: Item, request: Request, reader: int, history: bytes | None) -> tuple[Choice, Interests]:
    if request.method not in _PREDICTORS:
        request = request._replace(user_id=None)
    interests = interests_of(view, item, request, history, _PREDICTORS.get(request.method, "item"))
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
        places, notes = personal_choice(offer, interests, reader, len(shown), request.k)
        return Choice(offer.rows[places].tolist(), notes), interests
    if request.method in ("perview", "effmaxcover"):
        from reviewpick.index.by_tips import choose_by_tips

        return choose_by_tips(view, item, request, interests, allowed, shown), interests
    return _top_reviews(item, request, interests, allowed, shown), interests


def personal_choice(
    offer: personal.Offer, interests: Interests, reader: int, given: int, k: int
) -> tuple[list[int], Sequence[str]]:
    """The picks' places in the offer, and any note."""
    k = min(k, len(offer.rows))
    places = personal.pick(offer, interests.weights[None], np.array([reader]), given, k)[0].tolist()
    places = places[: k - places.count(-1)]
    return places, () if places else [_NO_MORE]


def _offer(
    item: Item, request: Request, interests: Interests, passes: Array, allowed: Array, shown: Array
) -> personal.Offer:
    reviews, topics = item.reviews, interests.topics or item.topics
    eligible = reviews.promise[allowed[reviews.promise]]
    rows = np.concatenate([shown, shortlist(reviews, topics, eligible, interests.stated, request.k)])
    weights = personal.weights_for(stated=interests.stated is not None, excerpted=request.words is not None)
    return personal.make_offer(reviews, topics, rows, reviews.stars[passes], weights)


def _quotable(view: View, item: Item, interests: Interests, allowed: Array, words: int, k: int) -> Array:
    """Prefer the reviews that can be quoted in the room that there is, without losing those on a stated interest."""
    shortest, wanted = shortest_passages(item.reviews, view.passages(item), interests), allowed
    if interests.stated is not None:
        wanted = allowed & (interests.topics or item.topics).share[:, interests.stated > 0].any(axis=1)
    for room in (words // k, words // 2, words):
        quotable: Array = allowed & (shortest <= room)
        if (quotable & wanted).sum() >= min(2 * k, wanted.sum()) and quotable.sum() >= min(k, allowed.sum()):
            break
    return quotable if quotable.any() else allowed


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
