"""Places for an index: files, and databases on a real PostgreSQL server."""

import pytest

from tests.store.server import database, postgres  # noqa: F401  (fixtures)


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    """An empty place of each kind."""
    return str(tmp_path / "index.db") if request.param == "sqlite" else request.getfixturevalue("database")
