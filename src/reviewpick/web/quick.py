"""Answer the usual requests on the event loop, as handing one to a thread costs about as much as it takes."""

from contextlib import suppress
from dataclasses import dataclass

from anyio.lowlevel import checkpoint

from reviewpick.index.browsing import file_of
from reviewpick.index.index import Index
from reviewpick.index.results import Selection
from reviewpick.index.together import Ask, select_together

_MOST_PICKS = 10
_MOST_REVIEWS = 2_000
_MOST_ITEMS = 100_000


@dataclass(slots=True)
class _Waiting:
    ask: Ask
    selection: Selection | None = None


class QuickLane:
    def __init__(self, index: Index) -> None:
        self._index, self._items, self._waiting = index, set[str](), list[_Waiting]()

    def admit(self, item: str, selection: Selection) -> None:
        """Take the item from now on if it is of a modest size, and in a file, where no read has to wait."""
        if file_of(self._index) is not None and selection.review_count <= _MOST_REVIEWS:
            if len(self._items) >= _MOST_ITEMS:
                self._items.clear()
            self._items.add(item)

    async def select(self, item: str, user: str | None, k: int) -> Selection | None:
        """None for a request that must go to a thread. The first of those that arrive together answers for them all."""
        if item not in self._items or k > _MOST_PICKS:
            return None
        self._waiting.append(own := _Waiting((item, user, k)))
        await checkpoint()
        if self._waiting:
            self._answer_waiting()
        if own.selection is None or own.selection.review_count > _MOST_REVIEWS:
            self._items.discard(item)
        return own.selection

    def _answer_waiting(self) -> None:
        together, self._waiting = self._waiting, []
        with suppress(Exception):  # each then goes to a thread, where an error meets the request that caused it
            selections = select_together(self._index, [one.ask for one in together])
            for one, selection in zip(together, selections, strict=True):
                one.selection = selection
