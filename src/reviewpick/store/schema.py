"""The tables of an index, the same in SQLite and PostgreSQL, and their format version."""

from reviewpick.errors import StoreError
from reviewpick.store.database import Session

FORMAT = 1

# SEQ is a 64-bit key that SQLite uses as the row's address. BYTES is a blob.
TABLES = {
    "reviewpick": {  # one row
        "format": "INTEGER NOT NULL",  # the first column in every format
        "model_stamp": "BIGINT NOT NULL",  # random, and new with each model: it empties caches
        "revision": "BIGINT NOT NULL",  # counts write transactions
        "last_seq": "BIGINT NOT NULL",
        "changed": "BIGINT NOT NULL",  # reviews added, edited or removed since the model was learned
        "rating_scale": "TEXT",  # of the build's source, in words, unless that was five stars
    },
    "reviews": {
        "seq": "SEQ PRIMARY KEY",  # the order of input, which settles ties
        "item_id": "TEXT NOT NULL",
        "item_name": "TEXT",
        "review_id": "TEXT NOT NULL",
        "user_id": "TEXT",
        "author": "TEXT",
        "title": "TEXT",
        "rating": "DOUBLE PRECISION",
        "helpful_votes": "INTEGER",
        "date": "INTEGER",  # days since 1970
        "verified": "SMALLINT",
        "incentivised": "SMALLINT",
        "photos": "INTEGER",
        "text": "TEXT NOT NULL",
    },
    "tips": {
        "seq": "SEQ PRIMARY KEY",
        "item_id": "TEXT NOT NULL",
        "review_id": "TEXT NOT NULL",
        "user_id": "TEXT",
        "text": "TEXT NOT NULL",
    },
    "models": {"part": "TEXT PRIMARY KEY", "arrays": "BYTES NOT NULL"},
    "baselines": {"item_id": "TEXT PRIMARY KEY", "baseline": "BYTES NOT NULL"},  # frozen with the model
    "items": {
        "item_id": "TEXT PRIMARY KEY",
        "name": "TEXT",
        "search_text": "TEXT NOT NULL",  # id and name, case-folded
        "reviews": "INTEGER NOT NULL",
        "stars": "DOUBLE PRECISION",
        "revision": "BIGINT NOT NULL",  # of the write that last changed it: it tells caches
    },
    "item_arrays": {"item_id": "TEXT NOT NULL", "part": "TEXT NOT NULL", "arrays": "BYTES NOT NULL"},
    "readers": {"reader": "SEQ PRIMARY KEY", "history": "BYTES NOT NULL"},
    "forgotten": {"digest": "TEXT PRIMARY KEY"},
    "writes": {  # the latest update of each review and tip. Id and reader are null once it is forgotten
        "digest": "TEXT PRIMARY KEY",
        "review_id": "TEXT",
        "reader": "BIGINT",
        "revision": "BIGINT NOT NULL",
    },
    "events": {
        "visitor": "TEXT NOT NULL",
        "item_id": "TEXT NOT NULL",
        "kind": "TEXT NOT NULL",
        "day": "INTEGER NOT NULL",
        "arm": "TEXT NOT NULL",
    },
}
SOURCE_TABLES = ("reviews", "tips")
LEARNED_TABLES = ("models", "baselines", "items", "item_arrays", "readers")
LASTING_TABLES = ("forgotten", "writes", "events")  # no export holds these, so a new build leaves them be

_LOOKUPS = (
    "UNIQUE INDEX reviews_by_id ON reviews (review_id)",
    "INDEX reviews_by_item ON reviews (item_id)",
    "INDEX reviews_by_user ON reviews (user_id)",
    "UNIQUE INDEX tips_by_id ON tips (review_id)",
    "INDEX tips_by_item ON tips (item_id)",
    "INDEX tips_by_user ON tips (user_id)",
    "UNIQUE INDEX item_arrays_by_item ON item_arrays (item_id, part)",
    "UNIQUE INDEX events_once_a_day ON events (visitor, item_id, kind, day)",
)


def create_tables(session: Session) -> None:
    for table, columns in TABLES.items():
        definitions = ", ".join(f"{name} {kind}" for name, kind in columns.items())
        definitions = (
            definitions.replace("SEQ", session.SEQ).replace("BYTES", session.BYTES).replace("TEXT", session.TEXT)
        )
        session.run(f"CREATE TABLE {table} ({definitions})")
    session.insert("reviewpick", list(TABLES["reviewpick"]), [(FORMAT, 0, 0, 0, 0, None)])


def create_lookups(session: Session) -> None:
    """Apart from the tables, as it is quicker to index rows after loading them."""
    for lookup in _LOOKUPS:
        session.run(f"CREATE {lookup}")


def holds_index(session: Session, name: str) -> bool:
    """False for an empty database. Somebody else's, or one of a newer format, is an error."""
    tables = session.tables()
    if not tables:
        return False
    state = session.rows("SELECT * FROM reviewpick LIMIT 2") if "reviewpick" in tables else []
    if len(state) != 1 or not isinstance(found := state[0][0], int):
        raise StoreError(f"{name} is not a reviewpick index, and was left as it is. {session.ELSEWHERE}")
    check_format(found, name)
    return True


def check_format(found: int, name: str) -> None:
    if found > FORMAT:
        raise StoreError(f"{name} has format {found}, and this reviewpick reads up to {FORMAT}. Upgrade reviewpick.")
