"""Two real desks on the built-in model, with treasury at the back. The front one is on Postgres."""

import pytest

from tests.support.desk import README_REQUEST, RunningDesk, eventually
from tests.support.served import profile, without

AMOUNT = 50_000
PAYMENT = "Paga 50.000µ de ops-main a prov-0042"
"""Not from the account in the README's request, whose balance a test compares with another desk's."""


@pytest.fixture(scope="module")
def shared_back(tmp_path_factory, model_cache):
    config = without("observability", "documents")
    with RunningDesk(tmp_path_factory.mktemp("back"), config=config, cache=model_cache) as desk:
        yield desk


@pytest.fixture(scope="module")
def shared_front(tmp_path_factory, model_cache, shared_back, postgres):
    config = f'[specialists.treasury]\nkind = "desk"\nurl = "{shared_back.url}"\n'
    config += "[server]\nadopt_seconds = 2\n"
    folder = tmp_path_factory.mktemp("front")
    with RunningDesk(folder, config=config, cache=model_cache, database_url=postgres.new_database()) as desk:
        yield desk


@pytest.fixture
def back(shared_back):
    return shared_back.reset()


@pytest.fixture
def front(shared_front, back):
    desk = shared_front.reset()
    eventually(lambda: profile(desk, "treasury")["health"] == "up")
    return desk


def behind(back):
    return back.get("/requests")["items"][0]


def test_its_description_examples_and_risk_are_discovered(front, back):
    assert profile(front, "treasury") == profile(back, "treasury") | {"kind": "desk"}


def test_the_readme_request_costs_what_it_does_in_process(front, back, demo_desk):
    remote, local = front.ask(README_REQUEST), demo_desk.ask(README_REQUEST)

    assert remote["outcome"] == "answered"
    assert remote["cost"] == local["cost"]
    assert remote["cost"]["by_specialist"]["treasury"] == behind(back)["cost"]["total"]
    assert remote["delegations"][1]["answer"] == local["delegations"][1]["answer"]
    assert remote["unverified_figures"] == []


def test_its_steps_are_on_the_stream_under_a_longer_path(front):
    request = front.ask("What is the balance of agt-7741?")

    outer, inner = front.events(request, "delegation")
    assert (outer["path"], inner["path"], inner["parent_id"]) == ([], ["treasury"], outer["delegation_id"])
    (call,) = front.events(request, "tool_call")
    assert (call["tool"], call["path"], call["request_id"]) == ("get_balance", ["treasury", "treasury"], request["id"])
    assert [event["type"] for event in front.events(request, "accepted", "final")] == ["accepted", "final"]
    assert len(request["delegations"]) == 1


def test_a_payment_approved_at_the_front_with_a_crash_of_each_side_moves_once(front, back):
    available, held = back.funds("ops-main")
    request = front.ask(PAYMENT)
    (approval,), (original,) = request["approvals"], behind(back)["approvals"]
    same = ("tool", "arguments", "summary", "amount_micros", "currency", "risk", "expires_at")
    assert [approval[field] for field in same] == [original[field] for field in same]
    assert approval["id"] != original["id"] and approval["request_id"] == request["id"]
    assert request["cost"]["specialists"] == behind(back)["cost"]["total"]
    requests_behind = len(back.get("/requests")["items"])

    back.kill()
    front.approve(approval)
    front.kill_and_restart()
    assert profile(front, "treasury")["health"] == "down"
    back.start()
    ended = front.finished(request)

    assert (ended["status"], ended["outcome"]) == ("completed", "answered")
    assert back.funds("ops-main") == (available - AMOUNT, held)
    assert len(back.get("/requests")["items"]) == requests_behind
    assert ended["cost"]["specialists"] == behind(back)["cost"]["total"]
    told = front.events(request, "tool_call", "approval_requested", "approval_decided", "tool_result")
    assert [event["type"] for event in told] == ["tool_call", "approval_requested", "approval_decided", "tool_result"]


def test_a_rejection_reaches_it_with_its_reason(front, back):
    before = back.funds("ops-main")
    request = front.ask(PAYMENT)

    front.decide(request["approvals"][0], "reject", "Not this month")

    assert "Not this month" in front.finished(request)["answer"]
    assert back.funds("ops-main") == before


def test_a_decision_taken_at_the_remote_closes_the_approval_here(front, back):
    available, held = back.funds("ops-main")
    request = front.ask(PAYMENT)

    back.approve(behind(back)["approvals"][0])
    ended = front.finished(request)

    assert (ended["outcome"], ended["approvals"][0]["decision"]) == ("answered", "approve")
    assert back.funds("ops-main") == (available - AMOUNT, held)


def test_cancelling_releases_its_hold_and_keeps_its_cost(front, back):
    before = back.funds("ops-main")
    request = front.ask(PAYMENT)

    front.cancel(request)
    ended = front.finished(request)

    assert [ended["status"], ended["delegations"][0]["status"], behind(back)["status"]] == ["cancelled"] * 3
    assert ended["cost"]["specialists"] == behind(back)["cost"]["total"]
    assert ended["cost"]["specialists"]["model_calls"] > 0
    assert back.funds("ops-main") == before


def test_a_question_of_its_own_is_answered_in_the_thread(front):
    for named in ({}, {"specialist": "treasury"}):
        asked = front.ask("What is the balance?", **named)
        assert asked["outcome"] == "needs_input"
        assert front.ask("ops-main", thread_id=asked["thread_id"], **named)["outcome"] == "answered"


def test_while_it_is_down_answers_are_partial_and_cancellations_wait_for_it(front, back):
    before = back.funds("ops-main")
    request = front.ask(PAYMENT)
    original = behind(back)
    back.kill()

    front.cancel(request)
    assert front.finished(request)["status"] == "cancelled"
    front.kill_and_restart()
    down = profile(front, "treasury")
    assert (down["health"], down["risk"]) == ("down", "destructive")
    assert down["problem"] == "It cannot be reached: Connection refused."
    partial = front.ask(README_REQUEST)
    assert partial["outcome"] == "partial"
    assert [each["status"] for each in partial["delegations"]] == ["completed", "failed"]

    back.start()
    assert back.finished(original)["status"] == "cancelled"
    assert back.funds("ops-main") == before
    eventually(lambda: profile(front, "treasury")["health"] == "up")
    assert front.ask(README_REQUEST)["outcome"] == "answered"
