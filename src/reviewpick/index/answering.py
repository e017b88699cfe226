"""Answer one request: choose, and then present."""

from dataclasses import replace

from reviewpick.index.cards import shelf_cards
from reviewpick.index.choosing import choose, personal_choice
from reviewpick.index.interests import usual_interests
from reviewpick.index.items import Shelf
from reviewpick.index.presenting import present, selection_of
from reviewpick.index.reasons import explained
from reviewpick.index.request import Request
from reviewpick.index.results import Selection
from reviewpick.index.view import View

_MOST_KEPT_PICKS = 10
_BYTES_A_PICK, _BYTES_A_TOPIC = 500, 150


def answer(
    view: View, item_id: str, revision: int | None, request: Request, reader: int, history: bytes | None
) -> Selection:
    """Most visitors have written nothing and say nothing. They all get the same picks, so those are kept."""
    if not (request.is_usual and (shelf := view.shelf(item_id, revision)).serves(request.k)):
        item = view.item(item_id, revision)
        return present(view, item, request, *choose(view, item, request, reader, history))
    if history or request.history or request.k > _MOST_KEPT_PICKS:
        return _from_shelf(view, shelf, request, reader, history)
    key = "general", request.k, request.user_id is None
    if key not in shelf.memo:
        shelf.memo[key] = _from_shelf(view, shelf, request, reader, history)
        view.cache.charge(shelf, _BYTES_A_PICK * request.k + _BYTES_A_TOPIC * len(view.aspects))
    kept: Selection = shelf.memo[key]
    return replace(kept, picks=[*kept.picks], overview=[*kept.overview], notes=[*kept.notes])


def _from_shelf(view: View, shelf: Shelf, request: Request, reader: int, history: bytes | None) -> Selection:
    interests = usual_interests(view, shelf, request, history)
    places, notes = personal_choice(shelf.offer, interests, reader, 0, request.k)
    picks = explained(shelf_cards(view, shelf, places), interests, shelf.general)
    return selection_of(shelf, request, interests, picks, [*interests.notes, *notes])
