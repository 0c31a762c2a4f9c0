"""One desk as another's specialist, through each face."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.app.api.protocols.agents import BALANCE, PAYMENT, PRICES, TRACE, VAGUE, credentials
from tests.support.desk import RunningDesk, eventually
from tests.support.fake_model import FakeModel, say, use
from tests.support.served import NONE_BUNDLED, profile


def asking(call):
    return say(call.results[0]) if call.results else use(("ask", {"text": call.question}))


@pytest.fixture(scope="module")
def front(faced, tmp_path_factory):
    """Its own gate is off for `agent`, so that the only approval is the far desk's."""
    config = f"""{NONE_BUNDLED}{PRICES}
        [specialists.agent]
        kind = "a2a"
        url = "{faced.ana.url}"
        headers = {{ Authorization = "{credentials(faced.ana)["authorization"]}" }}
        risk = "hard_write"
        approval = "destructive"
        [specialists.tools]
        kind = "mcp"
        url = "{faced.ana.url}/mcp"
        headers = {{ Authorization = "{credentials(faced.intern)["authorization"]}" }}
        only = ["ask"]
        """
    with FakeModel(asking) as model, RunningDesk(tmp_path_factory.mktemp("front"), config=config, model=model) as desk:
        eventually(lambda: all(profile(desk, name)["health"] == "up" for name in ("agent", "tools")))
        yield desk


def latest(desk):
    return desk.get("/requests", limit=1)["items"][0]


def test_over_a2a_a_question_and_its_reply_are_one_task_and_each_costs_what_it_did_there(faced, front):
    asked = front.ask(VAGUE, specialist="agent")
    question = latest(faced.ana)
    done = front.ask("agt-7741", specialist="agent", thread_id=asked["thread_id"])
    reply = latest(faced.ana)

    assert (asked["outcome"], done["answer"]) == ("needs_input", reply["answer"])
    assert reply["metadata"]["a2a"]["task_id"] == question["id"]
    assert [each["cost"]["total"] for each in (asked, done)] == [each["cost"]["total"] for each in (question, reply)]


def test_over_a2a_a_payment_waits_for_the_far_desks_approver_and_moves_once(faced, front):
    before, earlier = faced.boss.funds("prov-0042")[0], faced.ana.ask(BALANCE)
    request = front.submit(PAYMENT, specialist="agent")
    (approval,) = faced.ana.pending(eventually(lambda: (now := latest(faced.ana))["id"] != earlier["id"] and now))
    faced.boss.approve(approval)

    assert front.finished(request)["outcome"] == "answered"
    assert faced.boss.funds("prov-0042")[0] == before + 7


def test_over_mcp_a_read_only_key_needs_no_approval_and_the_far_cost_is_in_the_total(faced, front):
    request = front.ask(BALANCE, specialist="tools")
    far, report = latest(faced.intern), json.loads(request["answer"])

    assert profile(front, "tools")["risk"] == "read"
    assert (report["answer"], report["cost"]) == (far["answer"], far["cost"])
    assert request["cost"]["total"]["input_tokens"] == 2 * 100 + far["cost"]["total"]["input_tokens"]


@pytest.mark.parametrize("name", ["agent", "tools"])
def test_what_the_far_desk_declines_is_declined(front, name):
    request = front.ask("Write a poem", specialist=name)

    assert (request["outcome"], "No poems here." in request["answer"]) == ("declined", True)


@pytest.mark.parametrize(("name", "caller"), [("agent", "ana"), ("tools", "intern")])
def test_the_trace_and_the_path_of_desks_arrive(faced, front, name, caller):
    front.ask(BALANCE, {"traceparent": f"00-{TRACE}-00f067aa0ba902b7-01", "Desk-Path": "outer"}, specialist=name)
    far = getattr(faced, caller)

    with closing(sqlite3.connect(far.directory / "demo.sqlite")) as database:
        (intake,) = database.execute("select intake from requests where id = ?", [latest(far)["id"]]).fetchone()
    origin = json.loads(intake)["origin"]
    assert (origin["traceparent"].split("-")[1], origin["desks"][0], len(origin["desks"])) == (TRACE, "outer", 2)
    assert origin["idempotency_key"]
