import os
import signal
import time
from contextlib import ExitStack, closing

import pytest

from tests.support.callers import assert_refused
from tests.support.desk import RunningDesk, eventually
from tests.support.plans import BALANCE, pay, plan, to
from tests.support.postgres import Postgres
from tests.support.workshop import Workshop


@pytest.fixture(scope="module")
def replicas(tmp_path_factory, model):
    """Two replicas, launched together on an empty database of a server that a test may stop."""
    directory = tmp_path_factory.mktemp("cluster")
    workshop = Workshop(directory)
    with ExitStack() as stack:
        server = stack.enter_context(Postgres())
        options = {"config": f"server.adopt_seconds = 3\n{workshop.config}", "database_url": server.new_database()}
        desks = [stack.enter_context(closing(RunningDesk(directory / name, model=model, **options))) for name in "ab"]
        for desk in desks:
            desk.launch()
        yield *(desk.until_ready() for desk in desks), workshop, server


@pytest.fixture
def cluster(replicas):
    first, second, workshop, server = replicas
    return first.reset(), second.reset(), workshop.reset(), server


def test_replicas_that_start_together_load_the_demo_once(cluster):
    first, second, *_ = cluster

    assert first.funds("agt-7741") == second.funds("agt-7741") == (4_812_400, 150_000)


def test_any_replica_streams_approves_and_cancels_any_request(cluster):
    first, second, *_ = cluster
    paying = first.submit(plan([to("treasury", [pay(1000, "ops-main")], {"delay": 0.2})]))

    with second.stream(paying) as events:
        seen = []
        for event in events:
            seen += [event] if "seq" in event else []
            if event["type"] == "approval_requested":
                second.approve(event["approval"])
    assert seen == first.events(paying)
    assert seen[-1]["request"]["outcome"] == "answered"

    slow = first.submit(plan("Which one?", {"delay": 60}))
    eventually(lambda: second.request(slow)["status"] == "running")
    assert second.cancel(slow)["status"] == "cancelled"


def test_any_replica_previews_an_answer(cluster):
    first, second, *_ = cluster
    answer = "La cuenta está en orden. " + "ñ" * 2000 + " Y nada más que decir por hoy."
    request = first.submit(plan([to("treasury", [BALANCE])], answer, {"pace": 0.1}))

    preview = ""
    with second.stream(request) as events:
        for delta in (event for event in events if event["type"] == "answer_delta"):
            preview = preview[: delta["offset"]] + delta["text"]

    assert len(preview) > 2000 and answer.startswith(preview)


def test_a_read_only_database_is_not_ready(cluster):
    first, *_, server = cluster

    with server.read_only():
        eventually(lambda: first.http.get("/readyz").status_code == 503)
        assert_refused(first.http.post("/requests", json={"text": "Anything"}), 503, "read-only")

    first.until_ready()


def test_a_frozen_database_refuses_for_good_and_outlasts_no_time_limit(cluster, start_desk, model):
    _, _, workshop, server = cluster
    config = f"limits.delegation_seconds = 5\nlimits.request_seconds = 7\n{workshop.config}"
    desk = start_desk(model=model, config=config, database_url=server.new_database())
    workshop.hold("bin-4")
    accepted = desk.submit(plan([to("workshop", [("stock", {"bin": "bin-4"})])]))
    eventually(lambda: "stock bin-4" in workshop.notes)

    with server.frozen():
        workshop.let_go("bin-4")
        assert_refused(desk.http.post("/requests", json={"text": "Anything"}), 503, "has not answered")
        assert [desk.http.get(path).status_code for path in ("/readyz", "/requests", "/healthz")] == [503, 503, 200]

    assert desk.until_ready().finished(accepted)["outcome"] == "answered"
    assert len(desk.get("/requests")["items"]) == 1


def test_an_upload_is_seen_by_every_replica(cluster):
    first, second, *_ = cluster

    assert second.http.get(f"/files/{first.upload('a.txt', b'hello')['id']}/content").content == b"hello"


def test_a_dead_replicas_work_is_adopted(cluster):
    first, second, workshop, _ = cluster
    workshop.hold("bin-1")
    request = first.submit(plan([to("workshop", [("stock", {"bin": "bin-1"})])]))
    eventually(lambda: "stock bin-1" in workshop.notes)

    first.kill()
    workshop.let_go("bin-1")

    assert second.finished(request)["cost"]["total"]["model_calls"] == 4


def test_a_replica_that_was_only_frozen_can_write_nothing_after_its_work_is_adopted(cluster):
    first, second, workshop, _ = cluster
    workshop.hold("bin-2")
    request = first.submit(plan([to("workshop", [("stock", {"bin": "bin-2"})], [("label", {"bin": "bin-3"})])]))
    eventually(lambda: "stock bin-2" in workshop.notes and first.events(request, "tool_call"))

    os.kill(first.process.pid, signal.SIGSTOP)
    try:
        workshop.let_go("bin-2")
        ended, events = second.finished(request), second.events(request)
    finally:
        os.kill(first.process.pid, signal.SIGCONT)

    eventually(lambda: any("request_taken_over" in line and request["id"] in line for line in first.log.splitlines()))
    assert (first.request(request), first.events(request)) == (ended, events)
    assert sum(note.startswith("label bin-3") for note in workshop.notes) == 1


def test_postgres_stopping_for_ten_seconds_loses_nothing(cluster, model):
    first, second, _, server = cluster
    available, held = first.funds("ops-main")
    made = len(model.calls)
    reading = first.submit(plan([to("treasury", [BALANCE], {"delay": 1})]))
    paying = second.submit(plan([to("treasury", [pay(1000, "ops-main")], {"delay": 1})]))
    eventually(lambda: len(model.calls) >= made + 4)

    with second.stream(reading) as events:
        server.stop()
        try:
            refused = first.http.post("/requests", json={"text": "Anything"})
            assert (refused.status_code, "retry-after" in refused.headers) == (503, True)
            assert [first.http.get(path).status_code for path in ("/readyz", "/healthz")] == [503, 200]
            time.sleep(10)
        finally:
            server.start()
        streamed = [event for event in events if "seq" in event]

    assert streamed == first.events(reading)
    assert streamed[-1]["request"]["outcome"] == "answered"
    first.approve(first.pending(paying)[0])
    assert second.finished(paying)["outcome"] == "answered"
    assert (first.funds("ops-main"), len(model.calls) - made) == ((available - 1000, held), 8)
