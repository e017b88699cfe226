"""Where an index lives: in a file, or at a postgresql:// address."""

import os
import re
from pathlib import Path
from typing import TypeAlias

from reviewpick.errors import StoreError, require_extra
from reviewpick.store import schema
from reviewpick.store.database import Database
from reviewpick.store.sqlite import Sqlite

Place: TypeAlias = str | os.PathLike[str]
_OTHER_ADDRESS = r"://|postgres(ql)?(\+\w+)?:|\bpassword\s*="  # also ours, mistyped or shortened by pathlib


def is_server(place: Place) -> bool:
    return bool(re.match(r"postgres(ql)?://", os.fspath(place)))


def is_sqlite_file(place: Place) -> bool:
    if not os.path.isfile(place):  # noqa: PTH113  (Path raises on a name that is too long to be a file's)
        return False
    with Path(place).open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def file_at(place: Place) -> Path | None:
    """The file that `place` names, which need not exist yet. None for a server."""
    if is_server(place):
        return None
    if re.search(_OTHER_ADDRESS, os.fspath(place), re.IGNORECASE):  # not echoed, as it may hold a password
        raise StoreError("An index lives in a file or at a postgresql:// address, and this is neither.")
    try:
        path = Path(place).expanduser().resolve()
        if path.exists() and not path.is_file():
            raise StoreError(f"{place} cannot be opened, as it is a folder or a device. Name a file.")
    except OSError as error:
        raise StoreError(f"{place} cannot be opened: {error.strerror}.") from None
    except RuntimeError as error:  # ~ names no user, or links form a loop
        raise StoreError(f"{place} cannot be opened. {error}") from None
    return path


def new_file_at(place: Place) -> Path | None:
    """The file that `place` names, if there is none yet."""
    path = file_at(place)
    return None if path is None or path.exists() else path


def connect(place: Place) -> Database:
    if path := file_at(place):
        return Sqlite(path, name=os.fspath(place))
    require_extra("postgres", "psycopg")
    from reviewpick.store.postgres import Postgres

    return Postgres(os.fspath(place))


def open_index(place: Place) -> Database:
    if new_file_at(place):
        raise StoreError(f"{place} does not exist. Make it with: reviewpick build REVIEWS -o {place}")
    database = connect(place)
    try:
        with database.reading() as session:
            if not schema.holds_index(session, database.name):
                raise StoreError(f"{database.name} is empty. Make an index there with: reviewpick build")
    except BaseException:
        database.close()
        raise
    return database
