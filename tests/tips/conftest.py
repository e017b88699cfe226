import pytest

from reviewpick.index.digest import snapshot


@pytest.fixture(scope="session")
def matcher(shop):
    with snapshot(shop) as view:
        return view.learned().matcher
