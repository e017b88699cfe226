"""Look readers up by the start of their id."""

from typing import NamedTuple

from reviewpick.store.database import Session

_MOST_READ = 5_000  # reviews, so that a short prefix costs the same in an index of any size


class ReaderRow(NamedTuple):
    user_id: str
    author: str | None
    reviews: int


def find_readers(session: Session, prefix: str, limit: int, unlisted: str) -> list[ReaderRow]:
    """Of the first readers whose id begins with `prefix`, an exact match and then those who wrote most.

    An id that is LIKE `unlisted` is found only when it is given whole.
    """
    rows = session.rows(
        "SELECT user_id, MAX(author), COUNT(*) FROM ("
        " SELECT user_id, author FROM reviews WHERE user_id >= ? AND user_id < ?"
        " AND (user_id NOT LIKE ? OR user_id = ?) ORDER BY user_id LIMIT ?"
        ") AS matching GROUP BY user_id ORDER BY user_id = ? DESC, COUNT(*) DESC, user_id LIMIT ?",
        (prefix, prefix + "\U0010ffff", unlisted, prefix, _MOST_READ, prefix, limit),
    )
    return [ReaderRow(*row) for row in rows]
