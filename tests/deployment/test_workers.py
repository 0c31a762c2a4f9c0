"""`desk serve --workers`: several processes that act as one replica."""

import json
import os
import signal
from contextlib import ExitStack, closing, contextmanager

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.callers import assert_refused, make_key
from tests.support.desk import RunningDesk, eventually
from tests.support.fake_model import FakeModel
from tests.support.plans import BALANCE, follow_the_plan, plan, to

CONFIG = "server.adopt_seconds = 30\nlimits = { calls_per_minute = 200, open_streams_per_caller = 1 }"
ASKING = plan([to("treasury", [BALANCE])])


def serving(desk):
    lines = [json.loads(line) for line in desk.log.splitlines() if line.startswith("{")]
    return [line["pid"] for line in lines if line["event"] == "serving"]


@contextmanager
def only(desk, worker, key):
    """A client on a new connection, which that worker accepted because the other was stopped."""
    [other] = set(serving(desk)[-2:]) - {worker}
    with httpx.Client(base_url=desk.url, headers=key, timeout=30, trust_env=False) as client:
        os.kill(other, signal.SIGSTOP)
        try:
            client.get("/healthz")
        finally:
            os.kill(other, signal.SIGCONT)
        yield client


@pytest.fixture(scope="module")
def desk(tmp_path_factory, postgres):
    with FakeModel(follow_the_plan) as model:
        options = {"model": model, "config": CONFIG, "database_url": postgres.new_database()}
        with closing(RunningDesk(tmp_path_factory.mktemp("workers"), **options)) as running:
            running.forked = False
            running.launch("--workers", "2")
            eventually(lambda: len(serving(running)) == 2, 120)
            yield running


@pytest.fixture
def clients(desk, request):
    """One caller, connected to each worker."""
    key = make_key(desk, request.node.name, "admin")
    with ExitStack() as stack:
        both = [stack.enter_context(only(desk, worker, key)) for worker in serving(desk)]
        eventually(lambda: all(each.get("/me").json().get("id") == request.node.name for each in both))
        yield both


def test_either_worker_gives_the_metrics_of_both(clients):
    for client in clients:
        assert client.post("/requests", json={"text": ASKING}).json()["outcome"] == "answered"

    def totals(client):
        samples = [
            each for family in text_string_to_metric_families(client.get("/metrics").text) for each in family.samples
        ]
        names = ("desk_requests_total", "desk_model_calls_total")
        return [sum(each.value for each in samples if each.name == name) for name in names]

    eventually(lambda: [totals(client) for client in clients] == [[2, 8], [2, 8]])


def test_a_callers_streams_count_across_workers(clients):
    first, second = clients
    slow = first.post("/requests", json={"text": plan("Which?", {"delay": 60})}, headers={"Prefer": "respond-async"})
    path, streamed = f"/requests/{slow.json()['id']}/events", {"Accept": "text/event-stream"}

    with first.stream("GET", path, headers=streamed) as stream:
        assert stream.status_code == 200
        assert_refused(second.get(path, headers=streamed), 429, "streams open")

    second.post(f"/requests/{slow.json()['id']}/cancel")


def test_a_callers_rate_counts_across_workers(clients):
    first, second = clients

    eventually(lambda: any(first.get("/me").status_code == 429 for _ in range(200)))

    assert 429 in [second.get("/me").status_code for _ in range(50)]


def test_a_dead_worker_is_replaced_and_all_stop_together(desk):
    os.kill(serving(desk)[0], signal.SIGKILL)
    eventually(lambda: len(serving(desk)) == 3, 120)

    assert desk.stop() == 0
    for pid in serving(desk):
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def test_workers_need_postgres(tmp_path):
    with closing(RunningDesk(tmp_path)) as embedded:
        refused = embedded.command("serve", "--workers", "2")

    assert (refused.returncode, "DESK_DATABASE_URL" in refused.stderr) == (2, True)
