import base64
from contextlib import ExitStack
from dataclasses import dataclass

import pytest

from tests.support.desk import RunningDesk
from tests.support.fake_model import FakeModel
from tests.support.plans import follow_the_plan
from tests.support.receiver import Collector, Receiver, loopback_certificate
from tests.support.served import without
from tests.support.workshop import Workshop

SECRETS = [f"whsec_{base64.b64encode(letter * 32).decode()}" for letter in (b"n", b"o")]


@dataclass
class Watched:
    """A desk that reports to a collector and a webhook's receiver."""

    desk: RunningDesk
    workshop: Workshop
    collector: Collector
    receiver: Receiver
    config: str
    model: FakeModel
    secrets: list
    channel: Receiver


@pytest.fixture(scope="package")
def watched_once(tmp_path_factory, postgres):
    directory = tmp_path_factory.mktemp("watched")
    certificate, workshop = loopback_certificate(directory), Workshop(directory)
    with ExitStack() as stack:
        model = stack.enter_context(FakeModel(follow_the_plan))
        collector, receiver = (stack.enter_context(kind(certificate)) for kind in (Collector, Receiver))
        channel = stack.enter_context(Receiver())
        config = f"""
            server = {{ adopt_seconds = 2, public_url = "https://tools.example.com/desk/" }}
            prices.fake-model = {{ input = "1.00", cached_input = "0.10", output = "2.00" }}
            [tracing]
            url = "{collector.url}"
            ca_bundle = "{certificate[0]}"
            headers.X-Scope-OrgID = "tenant-7"
            resource."deployment.environment.name" = "test"
            [webhook]
            url = "{receiver.url}/hooks/hush-hush"
            ca_bundle = "{certificate[0]}"
            headers.X-Team = "sre"
            secret = "{SECRETS[0]}"
            previous_secret = "{SECRETS[1]}"
            [notifications.finance]
            kind = "slack"
            url = "{channel.url}/slack"
            specialists = ["treasury"]
            outcomes = ["declined"]
            [notifications.managers]
            kind = "teams"
            url = "{channel.url}/teams"
            events = ["approval_decided"]
            language = "es"
            [notifications.other-team]
            kind = "slack"
            url = "{channel.url}/other"
            teams = ["legal"]
            {workshop.config}{without("documents")}
        """
        desk = RunningDesk(directory, config=config, model=model, database_url=postgres.new_database())
        yield Watched(stack.enter_context(desk), workshop, collector, receiver, config, model, SECRETS, channel)


@pytest.fixture
def watched(watched_once):
    watched_once.desk.reset()
    watched_once.workshop.reset()
    yield watched_once
    watched_once.collector.answer = watched_once.receiver.answer = watched_once.channel.answer = lambda call: 200
