"""An index's own arrays, for what reads it in bulk: the experiments and the owner's report."""

from collections.abc import Iterator
from contextlib import contextmanager

from reviewpick.index.index import Index
from reviewpick.index.view import View


@contextmanager
def snapshot(index: Index) -> Iterator[View]:
    """One unchanging view of the index. Call none of the index's methods inside: in memory, they wait for it."""
    with index._database.reading() as session:
        yield index._view(session)
