"""A reader's profile for PeRView, worked out from what they wrote and what they say that they care about."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from reviewpick.arrays import offsets_of
from reviewpick.errors import RequestError
from reviewpick.index.request import Cares
from reviewpick.index.view import View
from reviewpick.index.wishes import read_wish
from reviewpick.store.texts import texts_by
from reviewpick.tips.fit import Preferences, keyword_weights, preferences_of
from reviewpick.tips.preparation import Preparation
from reviewpick.tips.snippets import sentence_snippets

if TYPE_CHECKING:
    from reviewpick.tips.profiles import Profile

MOST_TEXTS = 500  # a reader's latest


def profile_of(view: View, user_id: str, cares: Cares | None = None) -> Profile:
    """`user_id` is as stored."""
    from reviewpick.tips.profiles import build_profile

    texts, stated = texts_by(view.session, user_id)[-MOST_TEXTS:], []
    if not texts:
        raise RequestError("This reader has written no review or tip in the index. Check the id against your user_id.")
    if cares is not None:
        wish = read_wish(cares, view.aspects)
        stated = [view.aspects[aspect] for aspect in np.flatnonzero(wish.weights)] + wish.free_text
    return build_profile(view.learned().matcher, texts, stated)


def reader_preferences(view: View, user_id: str) -> Preferences | None:
    """None for a reader who has written nothing."""
    if not (texts := texts_by(view.session, user_id)[-MOST_TEXTS:]):
        return None
    matcher = view.learned().matcher
    return preferences_of(matcher.prepared(sentence_snippets(matcher.model.analyse(texts))), matcher.model.vocabulary)


def stated_preferences(view: View, cares: Cares) -> Preferences:
    """The words of free text are keywords, and named aspects are aspects."""
    wish, vocabulary = read_wish(cares, view.aspects), view.vocabulary()
    ids = np.array([term for text in wish.free_text for _, term in vocabulary.words(text)], np.uint32)
    if "preparation" not in view.cache.memo:
        view.cache.memo["preparation"] = Preparation.from_arrays(view.model_arrays("matcher"))
    _, ids = view.cache.memo["preparation"].apply(offsets_of(np.array([len(ids)])), ids)
    aspects = wish.weights
    for number, name in enumerate(view.aspects):  # "prices" names the aspect price
        own = [term for _, term in vocabulary.words(name)]
        aspects[number] += bool(own) and np.isin(own, ids).all()
    return Preferences(*keyword_weights(ids, vocabulary), aspects)
