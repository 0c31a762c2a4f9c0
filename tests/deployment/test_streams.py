"""Event streams through real nginx, under a prefix, with two replicas on Postgres."""

import json
import time

import httpx
import pytest
from httpx_sse import connect_sse

from tests.support.nginx import BARE
from tests.support.plans import BALANCE, pay, plan, to

STREAM = {"Accept": "text/event-stream"}
COMPRESSING = BARE.replace("listen", "gzip on; gzip_types *; listen")


@pytest.fixture(autouse=True)
def _from_a_clean_start(deployment):
    deployment.reset()


def until(events, kind):
    """The stored events up to the first of this type."""
    seen = []
    for event in events:
        if "seq" in event:
            seen.append(event)
        if event["type"] == kind:
            return seen
    raise AssertionError(f"The stream ended with no {kind}.")


def resumed(gateway, request, seen):
    with gateway.stream(request, {"Last-Event-ID": str(seen[-1]["seq"])}) as events:
        return seen + until(events, "final")


def posted(client, text, **options):
    return connect_sse(client.http, "POST", "/requests", json={"text": text}, **options)


def parsed(source):
    return (json.loads(message.data) for message in source.iter_sse() if message.data)


@pytest.mark.parametrize("config", [None, BARE, COMPRESSING], ids=["shipped", "default", "compressing"])
def test_each_event_arrives_as_it_happens(deployment, config):
    with posted(deployment.behind(config=config), deployment.stalling("live"), timeout=20) as source:
        events = parsed(source)
        assert until(events, "tool_call")[0]["type"] == "accepted"
        deployment.let_go("live")
        assert until(events, "final")[-1]["request"]["outcome"] == "answered"


def test_it_is_the_header_that_stops_nginx_from_buffering(deployment):
    deaf = deployment.behind(config=COMPRESSING.replace("listen", "proxy_ignore_headers X-Accel-Buffering; listen"))

    with pytest.raises(httpx.ReadTimeout), posted(deaf, deployment.stalling("deaf"), timeout=1.5) as source:
        until(parsed(source), "tool_call")
    deployment.let_go("deaf")


def test_heartbeats_carry_a_stream_past_the_idle_timeout(deployment):
    impatient, text = deployment.behind(extra="proxy_read_timeout 2s;"), deployment.stalling("silent")

    with posted(impatient, text) as source:
        events = parsed(source)
        until(events, "tool_call")
        # A call with no heartbeats, begun later, is given up on.
        assert impatient.http.post("/requests", json={"text": text}).status_code == 503
        time.sleep(0.5)
        deployment.let_go("silent")
        assert until(events, "final")[-1]["request"]["outcome"] == "answered"


def test_a_request_goes_on_when_its_client_leaves_and_can_be_rejoined(deployment, gateway):
    with posted(gateway, deployment.stalling("left")) as source:
        seen = until(parsed(source), "tool_call")
    request = {"id": seen[0]["request_id"]}
    assert source.response.headers["location"] == f"/desk/requests/{request['id']}"
    deployment.let_go("left")

    assert gateway.finished(request)["outcome"] == "answered"
    assert resumed(gateway, request, seen) == gateway.events(request)


def test_last_event_id_resumes_on_either_replica_with_no_gap_or_repeat(deployment, gateway):
    request = gateway.submit(deployment.stalling("resumed"))
    deployment.running("resumed")
    after_two = {"Last-Event-ID": "2"}

    # nginx takes the replicas in turn, so one of these follows a run that is on the other.
    with gateway.stream(request, after_two) as first, gateway.stream(request, after_two) as second:
        deployment.let_go("resumed")
        streams = [until(events, "final") for events in (first, second)]

    stored = gateway.events(request)
    assert streams == [stored[2:]] * 2
    ended = gateway.http.get(f"/requests/{request['id']}/events", headers=STREAM | {"Last-Event-ID": str(len(stored))})
    assert ended.status_code == 204
    assert gateway.http.get("/requests/req_unknown/events", headers=STREAM | after_two).status_code == 404


def test_an_approval_on_any_replica_moves_the_stream_on(gateway):
    with posted(gateway, plan([to("treasury", [pay()], [BALANCE])])) as source:
        events = parsed(source)
        gateway.approve(until(events, "approval_requested")[-1]["approval"])
        assert until(events, "final")[-1]["request"]["outcome"] == "answered"


def test_a_step_that_is_cut_off_and_run_again_is_told_once(deployment, gateway):
    request = gateway.submit(deployment.stalling("crash"))
    with gateway.stream(request) as events:
        seen = until(events, "tool_call")
        (victim,) = deployment.running("crash")
        victim.kill()
    try:
        deployment.let_go("crash")
        seen = resumed(gateway, request, seen)
    finally:
        victim.start()

    assert len(deployment.running("crash")) == 2
    assert seen == gateway.events(request)
    assert [event["type"] for event in seen if "tool" in event] == ["tool_call", "tool_result"]


def test_sigterm_closes_streams_in_time_and_the_other_replica_finishes(deployment, gateway):
    request = gateway.submit(deployment.stalling("term"))
    (victim,) = deployment.running("term")
    with gateway.stream(request) as events, victim.stream(request) as direct:
        seen = until(events, "tool_call")
        try:
            victim.process.terminate()
            # Raises if the connection is cut instead of the stream being ended.
            assert "final" not in [event["type"] for event in direct]
            assert victim.process.wait(20) == 0  # compose.yaml's stop_grace_period
            assert [gateway.ask(plan("Hello."))["status"] for _ in range(4)] == ["completed"] * 4
            deployment.let_go("term")
            seen += (event for event in events if "seq" in event)
            if seen[-1]["type"] != "final":
                seen = resumed(gateway, request, seen)
        finally:
            victim.kill_and_restart()

    assert seen == gateway.events(request)
    assert seen[-1]["request"]["outcome"] == "answered"
