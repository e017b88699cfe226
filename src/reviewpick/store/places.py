"""Where an index lives: opening one, and drafting a new one beside it."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeAlias

from reviewpick.errors import StoreError, require_extra
from reviewpick.store import schema
from reviewpick.store.database import Database
from reviewpick.store.sqlite import Sqlite

Place: TypeAlias = str | os.PathLike[str]


def is_server(place: Place) -> bool:
    return bool(re.match(r"postgres(ql)?://", os.fspath(place)))


def is_sqlite_file(place: Place) -> bool:
    if not os.path.isfile(place):  # noqa: PTH113  (Path raises on a name that is too long to be a file's)
        return False
    with Path(place).open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def connect(place: Place) -> Database:
    if is_server(place):
        require_extra("postgres", "psycopg")
        from reviewpick.store.postgres import Postgres

        return Postgres(os.fspath(place))
    if "://" in os.fspath(place):  # not echoed, as an address may hold a password
        raise StoreError("An index lives in a file or at a postgresql:// address, and this is neither.")
    return Sqlite(Path(place).expanduser())


def open_index(place: Place) -> Database:
    database = connect(place)
    try:
        if not is_server(place) and not Path(place).expanduser().exists():
            raise StoreError(f"{place} does not exist. Make it with: reviewpick build REVIEWS -o {place}")
        with database.reading() as session:
            if not schema.holds_index(session, database.name):
                raise StoreError(f"{database.name} is empty. Make an index there with: reviewpick build")
    except BaseException:
        database.close()
        raise
    return database


def is_new_file(place: Place) -> bool:
    """Whether a file can be put there with nothing lost."""
    path = Path(place).expanduser()
    return not is_server(place) and "://" not in str(place) and (not path.exists() or path.stat().st_size == 0)


class Draft(Sqlite):
    """An index in the making, which nobody else can see."""

    def __init__(self, path: Path, name: str) -> None:
        super().__init__(path, name=name, draft=True)
        self.file = path

    def move_to(self, place: Place) -> None:
        """Become the file at `place`, where `is_new_file` holds."""
        path = Path(place).expanduser().resolve()
        self.seal()
        self.close()
        with self.file.open("rb+") as file:
            os.fsync(file.fileno())
        for suffix in ("-wal", "-shm", "-journal"):  # left by a deleted index, they would be replayed onto this one
            Path(f"{path}{suffix}").unlink(missing_ok=True)
        self.file.replace(path)


@contextmanager
def drafting(place: Place | None) -> Iterator[Draft]:
    """An empty draft, on the same disk as `place` if that is a file, and gone afterwards unless it was moved."""
    path = None if place is None or is_server(place) else Path(place).expanduser().resolve()
    name = str(place) if path else f"The draft index under {tempfile.gettempdir()}"
    try:
        folder = tempfile.TemporaryDirectory(".draft", f"{path.name if path else 'reviewpick'}-", path and path.parent)
    except OSError as error:
        raise StoreError(f"{name} cannot be written: {error.strerror}. Name a folder that you can write to.") from None
    with folder, closing(Draft(Path(folder.name) / "index.db", name)) as draft:
        yield draft
