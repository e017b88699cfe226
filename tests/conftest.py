"""The bundled example, built once. Tests that write use a copy of it."""

import shutil
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import reviewpick
from reviewpick import example
from reviewpick.cli import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(scope="session")
def reviews():
    return reviewpick.read(example.REVIEWS)


@pytest.fixture(scope="session")
def shop_path(tmp_path_factory):
    """The example's index. Do not write to it."""
    path = tmp_path_factory.mktemp("shop") / "shop.db"
    reviewpick.build(example.REVIEWS, example.TIPS, aspects="hotel", path=path).close()
    return path


@pytest.fixture(scope="session")
def shop(shop_path):
    with reviewpick.open(shop_path) as index:
        yield index


@pytest.fixture
def live_path(shop_path, tmp_path):
    """A copy of the example's index to write to."""
    return shutil.copyfile(shop_path, tmp_path / "live.db")


@pytest.fixture
def run(capsys):
    """Run the command line in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Run(stop.value.code, *capsys.readouterr())

    return run
