"""The bundled example, built once. Tests that write use a copy of it."""

import os
import shutil
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

import reviewpick
from reviewpick import example
from reviewpick.cli import main

# BLAS threads spin while they wait, so beside another test process they make a small build several times slower.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def same_examples_in_any_order():
    """Even when seeded, Hypothesis draws constants from whichever modules earlier tests happened to import."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(providers, "_get_local_constants", providers.Constants)
        yield


def pytest_sessionfinish(session):
    """CI installs every optional program, so there a skipped test is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("REVIEWPICK_REQUIRE_ALL") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nREVIEWPICK_REQUIRE_ALL is set, and tests were skipped.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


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


@pytest.fixture(scope="session")
def build_plainly():
    """Build from rows by seed words alone, so that a test knows just which sentence has which aspect."""
    aspects = {name: [name] for name in ("location", "staff", "pool", "view", "breakfast", "noise")}

    def build(rows, **options):
        rows = [{"item_id": "inn", "review_id": f"r{number}"} | row for number, row in enumerate(rows)]
        return reviewpick.build(rows, **{"aspects": aspects, "tagger": "seeds", "encoder": "none"} | options)

    return build


@pytest.fixture
def run(capsys):
    """Run the command line in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Run(stop.value.code, *capsys.readouterr())

    return run
