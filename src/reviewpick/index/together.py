"""Several readers' selections in one transaction."""

from collections.abc import Sequence
from typing import TypeAlias

from reviewpick.index.answering import answer
from reviewpick.index.index import Index
from reviewpick.index.request import Request, user_id_of
from reviewpick.index.results import Selection
from reviewpick.readers.history import reader_key

Ask: TypeAlias = tuple[str, str | None, int]  # an item, a user, and a k that has been checked


def select_together(index: Index, asks: Sequence[Ask]) -> list[Selection | None]:
    """What `select` gives for each, or None where there is no such item."""
    selections: list[Selection | None] = []
    with index._database.reading() as session:
        for item, user, k in asks:
            request = Request(user_id_of(user), k=k)
            view, item_id, revision, record = index._head(session, item, reader := reader_key(request.user_id))
            selections.append(None if revision is None else answer(view, item_id, revision, request, reader, record))
    return selections
