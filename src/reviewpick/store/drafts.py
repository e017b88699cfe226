"""A new index is made in a draft file that nobody else sees. Drafts hold review text, so none may be left behind."""

import glob
import logging
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from reviewpick.errors import StoreError
from reviewpick.store.places import Place, file_at
from reviewpick.store.sqlite import Sqlite

log = logging.getLogger("reviewpick")
_FILE = "index.db"


class Draft(Sqlite):
    def __init__(self, path: Path, name: str) -> None:
        super().__init__(path, name=name, draft=True)
        self.file = path

    def move_to(self, path: Path) -> None:
        """Become the file at `path`, where there is none."""
        self.share()
        self.close()
        with self.file.open("rb+") as file:
            os.fsync(file.fileno())
        if path.exists():
            raise StoreError(f"{self.name} was made by another program meanwhile, and was kept. Run this again.")
        for suffix in ("-wal", "-shm", "-journal"):  # left by a deleted index, they would be replayed onto this one
            Path(f"{path}{suffix}").unlink(missing_ok=True)
        self.file.replace(path)


@contextmanager
def drafting(place: Place | None) -> Iterator[Draft]:
    """An empty draft, on the same disk as `place` if that is a file, and gone afterwards unless it was moved."""
    path = None if place is None else file_at(place)
    clear_abandoned(path)
    parent, prefix = _whereabouts(path)
    name = str(place) if path else f"The draft index under {parent}"
    try:
        folder = tempfile.TemporaryDirectory(".draft", prefix, parent)
    except OSError as error:
        raise StoreError(f"{name} cannot be written: {error.strerror}. Name a folder that you can write to.") from None
    with folder, closing(Draft(Path(folder.name) / _FILE, name)) as draft:
        try:
            lock = _lock(Path(folder.name))
        except sqlite3.Error as error:
            draft.explain(error)
            raise
        with closing(lock):
            yield draft


def clear_abandoned(path: Path | None) -> None:
    """Delete the drafts that killed builds left beside `path`, or with None, in the temporary folder."""
    parent, prefix = _whereabouts(path)
    for folder in parent.glob(f"{glob.escape(prefix)}*.draft"):
        try:
            with suppress(sqlite3.OperationalError, FileNotFoundError):  # its maker is at work, or has just ended
                if (folder / _FILE).exists():  # which is made only once the lock is held
                    _lock(folder, "rw").close()
                    shutil.rmtree(folder)
        except OSError as error:
            log.warning("%s may hold review text, and cannot be deleted: %s.", folder, error.strerror)


def _whereabouts(path: Path | None) -> tuple[Path, str]:
    return (path.parent, f"{path.name}-") if path else (Path(tempfile.gettempdir()), "reviewpick-")


def _lock(folder: Path, mode: str = "rwc") -> sqlite3.Connection:
    """A lock that ends with its process, on any system."""
    lock = sqlite3.connect(f"{(folder / 'lock').as_uri()}?mode={mode}", timeout=0, isolation_level=None, uri=True)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        lock.close()
        raise
    return lock
