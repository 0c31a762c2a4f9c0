from contextlib import ExitStack, closing

import pytest

from tests.support.desk import RunningDesk, eventually
from tests.support.fake_model import FakeModel
from tests.support.nginx import Nginx
from tests.support.plans import follow_the_plan, plan, to
from tests.support.served import without
from tests.support.workshop import Workshop

SERVER = "server = { adopt_seconds = 2, heartbeat_seconds = 0.2, drain_seconds = 1 }\n"


class Deployment:
    """Two replicas on Postgres. Each has a workshop of its own, whose notes tell which one ran a tool."""

    def __init__(self, stack, folders, database_url):
        self.model = stack.enter_context(FakeModel(follow_the_plan))
        self.database_url = database_url
        self.replicas, self.workshops = [], []
        for folder in folders:
            self.workshops.append(workshop := Workshop(folder))
            config = SERVER + workshop.config + without("documents", "observability")
            replica = RunningDesk(folder, config=config, model=self.model, database_url=database_url)
            self.replicas.append(stack.enter_context(closing(replica)).launch())
        for replica in self.replicas:
            replica.until_ready()
        self._stack = stack

    def behind(self, **options):
        """A client whose every call goes through a new nginx."""
        nginx = self._stack.enter_context(Nginx(*(replica.port for replica in self.replicas), **options))
        client = self._stack.enter_context(closing(RunningDesk(nginx.directory, port=nginx.port)))
        client.http.base_url = nginx.url
        return client

    def reset(self):
        for workshop in self.workshops:
            workshop.reset()
        for replica in self.replicas:
            replica.reset()

    def stalling(self, name):
        """The text of a request whose tool call goes on until `let_go`."""
        for workshop in self.workshops:
            workshop.hold(name)
        return plan([to("workshop", [("stock", {"bin": name})])])

    def let_go(self, name):
        for workshop in self.workshops:
            workshop.let_go(name)

    def running(self, name):
        """The replicas that have begun that tool call, once one has."""
        pairs = list(zip(self.replicas, self.workshops, strict=True))
        return eventually(lambda: [replica for replica, workshop in pairs if f"stock {name}" in workshop.notes])


@pytest.fixture(scope="package")
def deployment(tmp_path_factory, postgres):
    with ExitStack() as stack:
        yield Deployment(stack, [tmp_path_factory.mktemp("replica") for _ in range(2)], postgres.new_database())


@pytest.fixture(scope="package")
def gateway(deployment):
    """Through config/nginx.conf."""
    return deployment.behind()
