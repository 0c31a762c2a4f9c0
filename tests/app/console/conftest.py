import socket
from contextlib import ExitStack

import pytest

from tests.support.browser import Profiles, chromium
from tests.support.desk import RunningDesk
from tests.support.fake_model import FakeModel
from tests.support.plans import follow_the_plan
from tests.support.workshop import Workshop

CONFIG = """
[limits]
pending_approvals = 500

[prices.fake-model]
input = "1.00"
output = "2.00"

[specialists.vault]
target = "tests.app.console.vault:specialist"

[specialists.almanac]
target = "tests.app.console.almanac:specialist"
settings.directory = "{holds}"

[specialists.branch]
kind = "desk"
url = "{branch}"

[specialists.archive]
kind = "desk"
url = "http://127.0.0.1:{silent}"
description = "Old records."
"""


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield Profiles(browser)


@pytest.fixture
def open_page(browser):
    with ExitStack() as stack:
        yield lambda desk, route="", **options: stack.enter_context(browser.visit(f"{desk.url}/#/{route}", **options))


@pytest.fixture(scope="package")
def workshop(tmp_path_factory):
    return Workshop(tmp_path_factory.mktemp("workshop"))


@pytest.fixture(scope="package")
def shared_desk(browser, workshop, demo_desk, tmp_path_factory, model_cache):
    """Its model does what a request's plan says. Of its two remote desks, one never answers."""
    with FakeModel(follow_the_plan) as model, socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        config = (
            CONFIG.format(branch=demo_desk.url, holds=workshop.directory, silent=silent.getsockname()[1])
            + workshop.config
        )
        with RunningDesk(tmp_path_factory.mktemp("console"), config=config, model=model, cache=model_cache) as desk:
            yield desk


@pytest.fixture
def desk(shared_desk):
    return shared_desk.reset()
