"""Answer one request: choose, and then present."""

from dataclasses import replace

from reviewpick.index.choosing import choose
from reviewpick.index.presenting import present
from reviewpick.index.request import Request
from reviewpick.index.results import Selection
from reviewpick.index.view import Item, View

_MOST_KEPT_PICKS = 10
_BYTES_A_SELECTION = 4_000


def answer(view: View, item: Item, request: Request, reader: int, history: bytes | None) -> Selection:
    """Most visitors have written nothing and say nothing. They all get the same picks, so those are kept."""
    general = history is None and request.k <= _MOST_KEPT_PICKS and request == Request(request.user_id, k=request.k)
    if not general:
        return present(view, item, request, *choose(view, item, request, reader, history))
    key = "general", request.k, request.user_id is None
    if key not in item.memo:
        item.memo[key] = present(view, item, request, *choose(view, item, request, reader, history))
        view.cache.charge(item, _BYTES_A_SELECTION)
    kept: Selection = item.memo[key]
    return replace(kept, picks=[*kept.picks], overview=[*kept.overview], notes=[*kept.notes])
