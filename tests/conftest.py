import gc
import os
from contextlib import ExitStack, suppress
from itertools import count

import httpx
import pytest
from hypothesis import settings

from tests.support.desk import RunningDesk
from tests.support.pool import lasting_pool
from tests.support.postgres import Postgres

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
RunningDesk.forked = True
MOST_WORKERS = 6
FIRST_FILES = (
    "tests/test_install.py",
    "tests/app/engine/test_replicas.py",
    "tests/specialists/documents/test_published_samples.py",
    "tests/app/engine/test_schedules.py",
)


def pytest_xdist_auto_num_workers():
    """One more than the cores, because many tests wait for a timer or another process."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores + 1, MOST_WORKERS)


def pytest_collection_modifyitems(items):
    """The longest files start first, one that computes beside one that waits, so that no core is left idle."""
    places = {name: place for place, name in enumerate(FIRST_FILES)}
    items.sort(key=lambda item: places.get(item.nodeid.partition("::")[0], len(places)))


def pytest_collection_finish():
    """Every library is loaded by now, and each full collection would go through them all again."""
    gc.freeze()


def pytest_exception_interact(node, call):
    """A test that fails midway leaves no hold in the desk that all share."""
    if call.when == "call" and "demo_desk" in node.funcargs:
        # An error in a hook would end the whole run. The next test reports a desk that is broken.
        with suppress(AssertionError, httpx.HTTPError):
            node.funcargs["demo_desk"].reset()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """An empty database, once of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'desk.sqlite'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def model_cache(tmp_path_factory):
    """Shared between desks and workers, so that the built-in model is trained once."""
    own = tmp_path_factory.getbasetemp()
    cache = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "cache"
    cache.mkdir(exist_ok=True)
    return cache


@pytest.fixture(scope="session")
def worker_pool():
    with lasting_pool() as run:
        yield run


@pytest.fixture
def open_specialist(open_specialist, worker_pool, monkeypatch):
    """The plugin's fixture, on worker processes that have already started."""
    monkeypatch.setattr("anyio.to_process.run_sync", worker_pool)
    return open_specialist


@pytest.fixture
def scripted_desk(scripted_desk, tmp_path, model_cache):
    """The plugin's fixture, on the shared cache."""
    if not (tmp_path / "cache").exists():
        (tmp_path / "cache").symlink_to(model_cache)
    return scripted_desk


@pytest.fixture(scope="session")
def demo_desk(tmp_path_factory, model_cache):
    """One desk with no configuration, shared by tests that move no money."""
    with RunningDesk(tmp_path_factory.mktemp("demo"), cache=model_cache) as desk:
        yield desk


@pytest.fixture
def start_desk(tmp_path, model_cache):
    """Starts real desks, with the options of `RunningDesk`, and kills them after the test."""
    with ExitStack() as stack:
        numbers = count(1)
        yield lambda **options: stack.enter_context(
            RunningDesk(tmp_path / f"desk-{next(numbers)}", cache=model_cache, **options)
        )
