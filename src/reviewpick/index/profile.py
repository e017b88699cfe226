"""A reader's profile for PeRView, worked out from what they wrote and what they say that they care about."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from reviewpick.arrays import Array
from reviewpick.errors import RequestError
from reviewpick.index.arguments import cares_of
from reviewpick.index.interests import Interests
from reviewpick.index.request import Cares
from reviewpick.index.view import View
from reviewpick.index.wishes import read_wish
from reviewpick.store import texts
from reviewpick.tips.fit import Preferences, idf_of, keyword_weights
from reviewpick.tips.preparation import Preparation

if TYPE_CHECKING:
    from reviewpick.tips.profiles import Profile

MOST_TEXTS = 500  # a reader's latest, for the profile that is shown
_TEXTS_A_REQUEST = 10  # of each kind: the latest reviews, and the latest tips
_CHARACTERS_A_REQUEST = 3000  # shared among those, so that a request costs no more for one who has written much


def profile_of(view: View, user_id: str, cares: Cares | None = None) -> Profile:
    """`user_id` is as stored."""
    from reviewpick.tips.profiles import build_profile

    latest = [text for table in texts.BOTH for text in texts.latest_by(view.session, table, user_id, MOST_TEXTS)]
    written, stated = latest[-MOST_TEXTS:], []
    if not written:
        raise RequestError("This reader has written no review or tip in the index. Check the id against your user_id.")
    if cares := cares_of(cares):
        wish = read_wish(cares, view.aspects)
        stated = [view.aspects[aspect] for aspect in np.flatnonzero(wish.weights)] + wish.free_text
    return build_profile(view.learned().matcher, written, stated)


def reader_preferences(view: View, user_id: str, history: Array | None) -> Preferences | None:
    """The aspects of all a reader's reviews, and the keywords of their latest reviews and tips.

    `history` is the reader's rows. None for a reader who has written nothing.
    """
    latest = texts.latest_by(view.session, "tips", user_id, _TEXTS_A_REQUEST)
    if history is not None:
        latest += texts.latest_by(view.session, "reviews", user_id, _TEXTS_A_REQUEST)
    if not latest:
        return None
    vocabulary = view.vocabulary()
    ids = _prepared_terms(view, " ".join(text[: _CHARACTERS_A_REQUEST // len(latest)] for text in latest))
    rows = vocabulary.rows(ids)
    aspects = vocabulary.aspect_weights[rows[rows >= 0]].sum(axis=0)
    if history is not None:  # the keywords count as one more review
        aspects = aspects / max(aspects.sum(), 1) + history["importance"].sum(axis=0)
    return Preferences(*keyword_weights(ids, vocabulary), aspects)


def stated_preferences(view: View, interests: Interests, stated: Array) -> Preferences:
    """A phrase counts by its rarest word, as a tip on "bread" is none on "bread pudding"."""
    vocabulary, width = view.vocabulary(), len(view.aspects)
    phrases = [_prepared_terms(view, phrase) for phrase in interests.names[width:]]
    rarest = np.array([ids[idf_of(ids, vocabulary).argmax()] for ids in phrases if len(ids)], np.uint32)
    return Preferences(*keyword_weights(rarest, vocabulary), stated[:width])


def _prepared_terms(view: View, text: str) -> Array:
    if "preparation" not in view.cache.memo:
        view.cache.memo["preparation"] = Preparation.from_arrays(view.model_arrays("matcher"))
    preparation: Preparation = view.cache.memo["preparation"]
    ids = np.array([term for _, term in view.vocabulary().words(text)], np.uint32)
    return preparation.apply(np.array([0, len(ids)]), ids)[1]
