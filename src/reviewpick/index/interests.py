"""What one reader cares about in one item, from all that a request says of them."""

from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array
from reviewpick.compiling import quickest
from reviewpick.errors import RequestError
from reviewpick.index.items import Decoded, Item, Tally
from reviewpick.index.request import PREDICTORS, Request, unknown
from reviewpick.index.view import View
from reviewpick.index.wishes import Wish, read_wish
from reviewpick.readers import collaborative, personal, profiles
from reviewpick.readers.history import Histories, row_type
from reviewpick.readers.importance import to_shares
from reviewpick.selection.item import Passages, Topics
from reviewpick.store import texts

_STATED_SHARE = 0.85  # the rest stays with the prediction, which breaks ties and fills the set


class Interests(NamedTuple):
    names: tuple[str, ...]  # the aspects, and then any phrases of free text that the item's reviews mention
    weights: Array
    basis: str
    tally: Tally
    notes: list[str]
    stated: Array | None = None  # the weights that the reader gave
    relevance: Array | None = None  # sentences x phrases
    history: Array | None = None  # the reader's rows
    topics: Topics | None = None  # where there are phrases: the item's topics, and then those


def asked_sentences(passages: Passages, stated: Array, relevance: Array | None) -> Array:
    """A mask of the item's sentences that are on a stated aspect, or on a phrase of free text."""
    aspects = stated if relevance is None else stated[: -relevance.shape[1]]
    asked = passages.aspects & np.uint64(sum(1 << aspect for aspect in np.flatnonzero(aspects).tolist())) > 0
    return np.asarray(asked if relevance is None else asked | relevance.any(axis=1))


def usual_interests(view: View, item: Decoded, request: Request, history: bytes | None) -> Interests:
    """Of a request that states none. `history` is the reader's record, or None for a reader who is not known."""
    return _noting_a_stranger(view, request, _predicted(view, item, request, history))


def interests_of(view: View, item: Item, request: Request, history: bytes | None, predictor: str) -> Interests:
    if predictor == "personal":
        interests = _predicted(view, item, request, history)
    else:
        weights, rows = paper_prediction(view, item, history, predictor), _rows(view, history)
        basis = "item" if rows is None or predictor == "item" else "reader"
        interests = Interests(view.aspects, weights, basis, item.tally, [], history=rows)
    if request.cares is not None:
        wish = read_wish(request.cares, view.aspects)
        if wish.free_text and predictor != "personal":
            raise RequestError(f"{wish.free_text[0]!r} is no aspect, and ptrs takes no free text. Use personal.")
        interests = _with_wish(view, item, interests, wish)
    return _noting_a_stranger(view, request, interests)


def paper_prediction(view: View, item: Item, history: bytes | None, predictor: str) -> Array:
    """The predictors of the PTRS paper's Table 2, and the item's plain mean, which a reader with no profile gets."""
    if predictor not in PREDICTORS:
        raise unknown("predictor", predictor, PREDICTORS)
    kind, _, ucf = predictor.partition("+")
    importance = item.reviews.importance
    if history and kind != "item":
        profile: Array = _profiles(view, Histories.from_blobs([history], len(view.aspects)), kind)[0]
        if profile.any() and not ucf:
            return profile
        if profile.any() and importance.any():
            return collaborative.similar_authors_mean(profile, _author_profiles(view, item, kind), importance)
    return collaborative.item_mean(importance if importance.any() else view.outline.everyone[None])


def _predicted(view: View, item: Decoded, request: Request, history: bytes | None) -> Interests:
    notes, rows = [], _rows(view, history)
    if rows is None:
        basis, taste = "item", np.zeros(len(view.aspects))
    else:
        evidence = np.add.reduce(rows["evidence"], dtype=np.float64)
        basis, taste = "reader", evidence.dot(view.cache.taste_matrix(int(evidence[0])))
    if request.history:
        if browsed := [view.shelf(*known).typical for known in view.revisions(list(dict.fromkeys(request.history)))]:
            taste = taste + personal.browsing_taste(np.array(browsed), view.outline.everyone)
            basis = "history" if rows is None else basis
        else:
            notes.append("None of the items in the history has reviews, so it was not used.")
    weights = quickest(personal.predict)(item.typical, taste)
    return Interests(view.aspects, weights, basis, item.tally, notes, history=rows)


def _rows(view: View, history: bytes | None) -> Array | None:
    return np.frombuffer(history, row_type(len(view.aspects))) if history else None


def _noting_a_stranger(view: View, request: Request, interests: Interests) -> Interests:
    if request.user_id is not None and interests.history is None and interests.basis == "item":
        if request.method == "perview" and texts.latest_by(view.session, "tips", request.user_id, 1):
            return interests._replace(basis="reader")
        interests.notes.append("This reader has no reviews here, so these are the item's general picks.")
    return interests


def _profiles(view: View, histories: Histories, kind: str) -> Array:
    if kind == "rating":
        return profiles.rating_profiles(histories, view.outline.sway)
    return profiles.paid_profiles(histories) if kind == "paid" else profiles.frequency_profiles(histories)


def _author_profiles(view: View, item: Item, kind: str) -> Array:
    """A profile for each review's author. An anonymous review is its own author."""
    if (item.row.item_id, kind) not in view.memo:
        anonymous = item.reviews.reader == 0
        found = _profiles(view, view.histories(item.reviews.reader), kind)
        if anonymous.any():
            found[anonymous] = _profiles(view, view.anonymous_histories(item), kind)
        view.memo = {(item.row.item_id, kind): found}  # a batch comes to each item once
    known: Array = view.memo[item.row.item_id, kind]
    return known


def _with_wish(view: View, item: Item, interests: Interests, wish: Wish) -> Interests:
    stated, missing = wish.weights, list[str]()
    if wish.free_text:
        interests, stated, missing = _with_free_text(view, item, interests, wish)
    unmentioned = (stated > 0) & np.equal(interests.tally.mentions, 0)
    missing += [interests.names[topic] for topic in np.flatnonzero(unmentioned)]
    if missing:
        interests.notes.append(f"No review of this item mentions {' or '.join(f'“{name}”' for name in missing)}.")
    if not stated[~unmentioned].any():
        return interests
    stated = to_shares(stated / stated.max())
    blended = _STATED_SHARE * stated + (1 - _STATED_SHARE) * interests.weights
    return interests._replace(weights=blended, basis="cares", stated=stated)


def _with_free_text(view: View, item: Item, interests: Interests, wish: Wish) -> tuple[Interests, Array, list[str]]:
    """The interests with a topic for each phrase that is found, the weights stated for all, and what is not found."""
    from reviewpick.index.free_text import find_phrases, topics_of

    reader, passages = view.phrase_reader(), view.passages(item)
    stated, phrases = wish.weights, []
    for part in wish.free_text:
        inside = reader.phrases_in(part)
        if not inside:
            interests.notes.append(f"“{part}” names no topic to look for, so it was not used.")
        for phrase in inside:
            if (aspect := reader.aspect_named(phrase)) is None:
                phrases.append(phrase)
            else:
                stated[aspect] += 1
    found = find_phrases(phrases, reader.meaning_of, passages)
    if found.names:
        topics = item.topics.beside(topics_of(found.relevance, item.reviews, passages))
        interests = interests._replace(
            names=(*view.aspects, *found.names),
            weights=np.append(interests.weights, np.zeros(len(found.names))),
            tally=Tally.of(topics),
            topics=topics,
            relevance=found.relevance,
        )
    return interests, np.append(stated, np.ones(len(found.names))), found.missing
