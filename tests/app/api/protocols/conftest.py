from types import SimpleNamespace

import pytest

from tests.app.api.protocols.agents import PRICES, Brain
from tests.support.callers import bearer, calling, make_key
from tests.support.desk import RunningDesk
from tests.support.fake_model import FakeModel

LIMITS = "[limits]\ntext_chars = 500\nfile_bytes = 3000000\n"


@pytest.fixture(scope="package")
def faced(tmp_path_factory):
    """A desk with API keys, as each of its callers sees it."""
    with FakeModel(Brain()) as model:
        desk = RunningDesk(tmp_path_factory.mktemp("faces"), config=PRICES + LIMITS, model=model)
        scope = ("--specialist", "treasury", "--max-risk", "read", "--only", "accounts=agt-7741")
        made = desk.command("keys", "create", "intern", *scope)
        assert made.returncode == 0, made.stderr
        keys = {
            "intern": bearer(made.stdout.strip()),
            "ana": make_key(desk, "ana"),
            "lister": make_key(desk, "lister"),
            "auditor": make_key(desk, "audrey", "auditor"),
            "boss": make_key(desk, "boss", "admin"),
        }
        with desk:
            yield SimpleNamespace(model=model, nobody=desk, **{name: calling(desk, key) for name, key in keys.items()})


@pytest.fixture
def held(faced):
    """Holds the slow requests. Call it to let them go."""
    faced.model.brain.holding = True

    def release():
        faced.model.brain.holding = False

    yield release
    release()
