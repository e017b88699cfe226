"""Read and write what is learned and derived: the model, and the packed records of items and readers."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from reviewpick.store.database import Session, rows_with, run_with
from reviewpick.store.schema import TABLES, check_format


class State(NamedTuple):
    format: int
    model_stamp: int
    revision: int
    last_seq: int
    changed: int


class ItemRow(NamedTuple):
    item_id: str
    name: str | None
    reviews: int
    stars: float | None


class ItemRecord(NamedTuple):
    row: ItemRow
    parts: dict[str, bytes]


_ITEM_ROWS = "SELECT item_id, name, reviews, stars FROM items"


def state(session: Session) -> State:
    return State(*session.rows(f"SELECT {','.join(State._fields)} FROM reviewpick")[0])


def put_state(session: Session, new: State) -> None:
    session.run(f"UPDATE reviewpick SET {', '.join(f'{name} = ?' for name in State._fields)}", new)


def begin_revision(session: Session, changed: int) -> int:
    session.run("UPDATE reviewpick SET revision = revision + 1, changed = changed + ?", (changed,))
    now = state(session)
    check_format(now.format, "The index")  # a newer release may have upgraded it since it was opened
    return now.revision


def rating_scale(session: Session) -> str | None:
    scale: str | None = session.rows("SELECT rating_scale FROM reviewpick")[0][0]
    return scale


def put_rating_scale(session: Session, scale: str | None) -> None:
    session.run("UPDATE reviewpick SET rating_scale = ?", (scale,))


def counts(session: Session) -> dict[str, int]:
    tables = ("reviews", "tips", "items", "readers", "forgotten", "events")
    return {table: session.rows(f"SELECT COUNT(*) FROM {table}")[0][0] for table in tables}


def model_part(session: Session, part: str) -> bytes:
    blob: bytes = session.rows("SELECT arrays FROM models WHERE part = ?", (part,))[0][0]
    return blob


def put_model(session: Session, parts: Mapping[str, bytes]) -> None:
    run_with(session, "DELETE FROM models WHERE part IN", list(parts))
    session.insert("models", ("part", "arrays"), parts.items())
    session.run("UPDATE reviewpick SET model_stamp = ?, changed = 0", (secrets.randbits(62),))


def baselines(session: Session, item_ids: Sequence[str]) -> dict[str, bytes]:
    return dict(rows_with(session, "SELECT item_id, baseline FROM baselines WHERE item_id IN", item_ids))


def put_baselines(session: Session, rows: Iterable[tuple[str, bytes]]) -> None:
    session.insert("baselines", ("item_id", "baseline"), rows)


def request_head(session: Session, item_id: str, reader: int) -> tuple[int, int | None, bytes | None]:
    """All that a request must ask before it can trust its cache: model stamp, item revision, reader history."""
    return session.rows(
        "SELECT model_stamp, (SELECT revision FROM items WHERE item_id = ?),"
        " (SELECT history FROM readers WHERE reader = ?) FROM reviewpick",
        (item_id, reader),
    )[0]


def item_revisions(session: Session, item_ids: Sequence[str] | None = None) -> dict[str, int]:
    select = "SELECT item_id, revision FROM items"
    return dict(
        session.rows(select) if item_ids is None else rows_with(session, f"{select} WHERE item_id IN", item_ids)
    )


def item_part(session: Session, item_id: str, part: str) -> bytes | None:
    found = session.rows("SELECT arrays FROM item_arrays WHERE item_id = ? AND part = ?", (item_id, part))
    return found[0][0] if found else None


def item_parts(session: Session, item_ids: Sequence[str]) -> list[dict[str, bytes]]:
    """Every part of each of these items that has a record."""
    found: dict[str, dict[str, bytes]] = {}
    for item_id, part, blob in rows_with(
        session, "SELECT item_id, part, arrays FROM item_arrays WHERE item_id IN", item_ids
    ):
        found.setdefault(item_id, {})[part] = blob
    return list(found.values())


def find_items(session: Session, words: Sequence[str], limit: int | None) -> list[ItemRow]:
    """The items whose id or name holds every word, exact ids first and then the most reviewed."""
    patterns = ["%" + word.casefold().translate({33: "!!", 37: "!%", 95: "!_"}) + "%" for word in words]
    where = " AND ".join(["1 = 1", *["search_text LIKE ? ESCAPE '!'"] * len(words)])
    sql = f"{_ITEM_ROWS} WHERE {where} ORDER BY item_id = ? DESC, reviews DESC, item_id LIMIT ?"
    return [ItemRow(*row) for row in session.rows(sql, [*patterns, " ".join(words), 2**62 if limit is None else limit])]


def drop_items(session: Session, item_ids: Sequence[str]) -> None:
    for table in ("items", "item_arrays"):
        run_with(session, f"DELETE FROM {table} WHERE item_id IN", item_ids)


def put_items(session: Session, records: Sequence[ItemRecord], revision: int) -> None:
    rows = [(id_, name, f"{id_} {name or ''}".casefold(), *sizes, revision) for (id_, name, *sizes), _ in records]
    session.insert("items", list(TABLES["items"]), rows)
    parts = ((row.item_id, *part) for row, parts in records for part in parts.items())
    session.insert("item_arrays", list(TABLES["item_arrays"]), parts)


def histories(session: Session, readers: Sequence[int]) -> dict[int, bytes]:
    return dict(rows_with(session, "SELECT reader, history FROM readers WHERE reader IN", readers))


def some_histories(session: Session, longer_than: int, limit: int) -> list[bytes]:
    """Keys are hashes, so the first are a random sample, and the same one in every build."""
    sql = "SELECT history FROM readers WHERE LENGTH(history) > ? ORDER BY reader LIMIT ?"
    return [history for (history,) in session.rows(sql, (longer_than, limit))]


def drop_histories(session: Session, readers: Sequence[int]) -> None:
    run_with(session, "DELETE FROM readers WHERE reader IN", readers)


def put_histories(session: Session, rows: Iterable[tuple[int, bytes]]) -> None:
    session.insert("readers", ("reader", "history"), rows)
