from contextlib import ExitStack
from itertools import count

import pytest
from hypothesis import settings

from tests.support.desk import RunningDesk
from tests.support.postgres import Postgres

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
RunningDesk.forked = True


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
    """Shared between desks, so that the built-in model is trained once."""
    return tmp_path_factory.mktemp("cache")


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
