"""Real processes, killed with SIGKILL."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.desk import eventually
from tests.support.plans import BALANCE, pay, plan, to


def test_a_crash_repeats_no_finished_work_whatever_each_request_was_doing(desk, workshop, model):
    """One kill serves every case, because a restart takes seconds."""
    available, held = desk.funds("ops-main")
    done = desk.ask(plan([to("treasury", [BALANCE])]))
    done_events = desk.events(done)
    waiting = desk.ask(plan([to("treasury", [pay(50_000, "ops-main")])]))
    for name in ("bin-a", "bin-l"):
        workshop.hold(name)
    branches = [to("workshop", [("stock", {"bin": f"bin-{name}"})], f"Bin {name}.") for name in "abc"]
    fan_out = desk.submit(plan(branches))
    labelling = desk.submit(plan([to("workshop", [("label", {"bin": "bin-l"})])]))
    eventually(lambda: len(desk.events(fan_out, "delegation_result")) == 2 and len(workshop.notes) == 4)
    made = len(model.calls)
    thinking = desk.submit(plan("Which one?", {"delay": 3}))
    eventually(lambda: len(model.calls) > made)

    desk.kill()
    for name in ("bin-a", "bin-l"):
        workshop.let_go(name)
    desk.start()

    assert (desk.request(done), desk.events(done)) == (done, done_events)

    desk.approve(waiting["approvals"][0])
    assert desk.finished(waiting)["cost"]["total"]["model_calls"] == 4
    assert desk.funds("ops-main") == (available - 50_000, held)

    ended = desk.finished(fan_out)
    assert [each["answer"] for each in ended["delegations"]] == ["Bin a.", "Bin b.", "Bin c."]
    assert (ended["cost"]["total"]["model_calls"], len(desk.events(fan_out, "tool_call", "tool_result"))) == (8, 6)
    assert [workshop.notes.count(f"stock bin-{name}") for name in "abc"] == [2, 1, 1]

    assert desk.finished(labelling)["approvals"] == []
    first, second = [note for note in workshop.notes if note.startswith("label")]
    assert first == second

    total = desk.finished(thinking)["cost"]["total"]
    assert (total["model_calls"], total["unmetered_calls"], total["input_tokens"]) == (2, 1, 100)


def test_a_write_cut_off_mid_call_waits_for_a_person_to_say_what_happened(desk, workshop):
    requests = {}
    for decision in ("retry", "mark_done", "abandon"):
        workshop.hold(decision)
        requests[decision] = desk.ask(plan([to("workshop", [("order", {"part": decision})])]))
        desk.approve(requests[decision]["approvals"][0])
        eventually(lambda decision=decision: f"order {decision}" in workshop.notes)

    desk.kill()
    for decision in requests:
        workshop.let_go(decision)
    desk.start()

    ended = {}
    for decision, request in requests.items():
        [doubt] = desk.pending(request)
        assert (doubt["kind"], workshop.notes.count(f"order {decision}")) == ("uncertain", 1)
        assert desk.decide(doubt, "approve").status_code == 422
        desk.decide(doubt, decision)
        ended[decision] = desk.finished(request)
    assert [workshop.notes.count(f"order {decision}") for decision in requests] == [2, 1, 1]
    assert [request["outcome"] for request in ended.values()] == ["answered", "answered", "partial"]
    assert ended["abandon"]["delegations"][0]["status"] == "uncertain"


def test_restarting_with_the_gate_off_does_not_run_a_payment_that_was_waiting(start_desk, model, database_url):
    desk = start_desk(model=model, database_url=database_url)
    request = desk.ask(plan([to("treasury", [pay(1000), pay(2000)])]))
    first, second = sorted(request["approvals"], key=lambda approval: approval["amount_micros"])

    desk.configure('approvals.threshold = "never"')
    desk.kill_and_restart()
    desk.decide(first, "reject")

    # The rejection ran the request again, under the new configuration.
    eventually(lambda: desk.events(request, "tool_result"))
    assert desk.pending(request) == [second]
    assert desk.funds("agt-7741") == (4_810_400, 152_000)
    assert desk.ask(plan([to("treasury", [pay(400)])]))["approvals"] == []
    assert desk.funds("agt-7741") == (4_810_000, 152_000)


@pytest.mark.parametrize("delay", [1, 60], ids=["finishing the call in flight", "giving the call up"])
def test_sigterm_ends_streams_and_loses_nothing(start_desk, model, delay):
    desk = start_desk(model=model, config=f"server.drain_seconds = {10 if delay == 1 else 0.2}")
    made = len(model.calls)
    request = desk.submit(plan([to("treasury", [BALANCE], {"delay": delay})]))
    eventually(lambda: len(model.calls) == made + 2)

    with desk.stream(request) as events:
        assert next(events)["type"] == "accepted"
        assert desk.stop() == 0
        assert "final" not in [event["type"] for event in events]

    assert len(model.calls) == made + 2
    desk.start()
    if delay == 1:
        assert desk.finished(request)["cost"]["total"]["model_calls"] == len(model.calls) - made == 4
    else:
        eventually(lambda: len(model.calls) == made + 3)
        assert desk.request(request)["cost"]["total"]["unmetered_calls"] == 1
    assert "Traceback" not in desk.log


def test_a_run_that_dbos_gave_up_on_is_wound_up_and_one_that_it_lost_goes_on(start_desk, model):
    desk = start_desk(model=model)
    poison = desk.ask(plan([to("treasury", [pay()]), to("documents", "Late.", {"delay": 60})]))
    lost = desk.submit(plan("Which one?", {"delay": 2}))
    eventually(lambda: desk.request(lost)["status"] == "running")

    desk.kill()
    with closing(sqlite3.connect(desk.directory / "demo.sqlite")) as database, database:
        change = "UPDATE workflow_status SET status = ?, recovery_attempts = 99 WHERE workflow_uuid = ?"
        database.execute(change, ("PENDING", f"{poison['id']}.1"))
        database.execute(change, ("SUCCESS", f"{lost['id']}.1"))
    desk.start()

    assert desk.finished(lost)["outcome"] == "needs_input"
    ended = desk.finished(poison)
    assert (ended["error"]["code"], ended["approvals"][0]["status"]) == ("internal", "cancelled")
    assert desk.funds("agt-7741") == (4_812_400, 150_000)


def test_a_run_that_comes_back_to_the_process_that_lost_it_ends_cleanly(start_desk, model):
    """As when a replica is frozen, and the one that adopts its work dies before the first has noticed."""
    desk = start_desk(model=model)
    made = len(model.calls)
    request = desk.submit(plan("Which one?", {"delay": 7}))
    eventually(lambda: len(model.calls) == made + 1)

    with closing(sqlite3.connect(desk.directory / "demo.sqlite")) as database, database:
        database.execute("UPDATE workflow_status SET executor_id = 'gone'")
        database.execute("INSERT INTO replicas VALUES ('gone', 1)")

    assert desk.finished(request)["outcome"] == "needs_input"
    assert desk.stop() == 0
    assert "request_taken_over" in desk.log
    assert "Traceback" not in desk.log
