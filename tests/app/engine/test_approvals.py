import csv
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.desk import eventually
from tests.support.plans import pay, plan, to


def paying(amount=50_000, **more):
    return plan([to("treasury", [pay(amount, "ops-main", **more)])])


def test_a_payment_holds_the_funds_until_it_is_approved_and_then_moves_them(desk):
    available, held = desk.funds("ops-main")

    request = desk.ask(paying())
    [approval] = request["approvals"]
    assert (request["status"], request["delegations"][0]["status"]) == ("awaiting_approval", "awaiting_approval")
    assert (approval["tool"], approval["arguments"]) == pay(50_000, "ops-main")
    assert (approval["kind"], approval["risk"], approval["amount_micros"]) == ("permission", "hard_write", 50_000)
    assert desk.funds("ops-main") == (available - 50_000, held + 50_000)

    decided = desk.decide(approval, reason="Checked the invoice").json()
    assert (decided["status"], decided["decided_by"], decided["reason"]) == (
        "decided",
        "operator",
        "Checked the invoice",
    )
    assert desk.finished(request)["approvals"] == [decided]
    assert desk.funds("ops-main") == (available - 50_000, held)
    assert [event["type"] for event in desk.events(request) if event["path"] and event["type"] != "model_call"] == [
        "tool_call",
        "approval_requested",
        "approval_decided",
        "tool_result",
    ]


def test_a_rejection_voids_the_hold_and_closes_the_approval(desk):
    before = desk.funds("ops-main")
    request = desk.ask(paying())
    [approval] = request["approvals"]

    assert desk.decide(approval, "retry").status_code == 422
    assert desk.decide(approval, "reject", "Wrong payee").status_code == 200

    assert "Wrong payee" in desk.finished(request)["answer"]
    assert desk.funds("ops-main") == before
    assert [desk.decide(approval, decision).status_code for decision in ("reject", "approve")] == [200, 409]


def test_a_payment_that_cannot_be_made_is_refused_before_anyone_is_asked(desk):
    request = desk.ask(paying(10**14))

    assert (request["status"], request["approvals"]) == ("completed", [])
    assert "error" in desk.events(request, "tool_result")[0]


def test_of_two_risky_calls_in_one_turn_only_the_approved_one_runs(desk, workshop):
    request = desk.ask(plan([to("workshop", [("order", {"part": "nut"}), ("order", {"part": "bolt"})])]))
    approvals = {approval["summary"]: approval for approval in request["approvals"]}

    desk.decide(approvals["Order bolt"], "reject")
    assert desk.request(request)["status"] == "awaiting_approval"
    desk.approve(approvals["Order nut"])

    desk.finished(request)
    assert sorted(workshop.notes) == ["order nut", "release bolt", "reserve bolt", "reserve nut"]


def test_resuming_after_an_approval_repeats_no_finished_call(desk, workshop, model):
    made = len(model.calls)
    reading, ordering = to("workshop", [("stock", {"bin": "bin-1"})]), to("workshop", [("order", {"part": "nut"})])
    request = desk.submit(plan([reading, ordering]))
    [approval] = desk.pending(request)
    eventually(lambda: desk.request(request)["delegations"][0]["status"] == "completed")

    desk.approve(approval)

    assert desk.finished(request)["cost"]["total"]["model_calls"] == len(model.calls) - made == 6
    assert sorted(workshop.notes) == ["order nut", "reserve nut", "stock bin-1"]


def test_an_approved_call_runs_while_another_branch_is_still_working(desk, workshop):
    workshop.hold("bin-2")
    request = desk.ask(
        plan([to("workshop", [("stock", {"bin": "bin-2"})]), to("workshop", [("order", {"part": "nut"})])])
    )
    assert [each["status"] for each in request["delegations"]] == ["running", "awaiting_approval"]

    desk.approve(request["approvals"][0])

    eventually(lambda: [each["status"] for each in desk.request(request)["delegations"]] == ["running", "completed"])
    workshop.let_go("bin-2")
    assert desk.finished(request)["outcome"] == "answered"


def test_one_approval_posted_many_times_at_once_runs_the_tool_once(desk, workshop):
    request = desk.ask(plan([to("workshop", [("order", {"part": "nut"})])]))

    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(desk.decide, request["approvals"] * 6))

    assert {(reply.status_code, reply.json()["decided_at"]) for reply in replies} == {
        (200, replies[0].json()["decided_at"])
    }
    desk.finished(request)
    assert workshop.notes == ["reserve nut", "order nut"]


def test_cancelling_at_any_moment_leaves_no_hold_and_one_final(desk):
    chance = random.Random(7)
    available, held = desk.funds("ops-main")
    paid = 0
    for attempt in range(24):
        request = desk.submit(paying(1000))
        if attempt % 3 == 0:
            desk.approve(desk.pending(request)[0])
        time.sleep(chance.uniform(0, 0.01 if attempt % 3 == 0 else 0.08))

        desk.cancel(request)

        ended = desk.finished(request)
        assert [event["type"] for event in desk.events(request, "final")] == ["final"]
        assert "pending" not in [approval["status"] for approval in ended["approvals"]]
        if any("result" in event for event in desk.events(request, "tool_result")):
            paid += 1000
            assert ended["delegations"][0]["status"] in ("completed", "uncertain")
        assert desk.funds("ops-main") == (available - paid, held)


def test_a_cancelled_requests_approval_cannot_be_decided(desk):
    request = desk.ask(paying())

    [approval] = desk.cancel(request)["approvals"]

    assert (approval["status"], desk.decide(approval).status_code) == ("cancelled", 409)


def test_a_write_followed_by_a_failure_is_never_reported_as_failed(desk, workshop):
    request = desk.ask(plan([to("workshop", [("order", {"part": "nut"})], {"fail": 400})]))

    desk.approve(request["approvals"][0])

    ended = desk.finished(request)
    assert (ended["outcome"], ended["delegations"][0]["status"]) == ("partial", "completed")
    assert "ordered nut" in ended["answer"]


def test_approvals_are_listed_and_exported_with_text_that_stays_text(desk):
    request = desk.ask(paying())
    [approval] = request["approvals"]
    assert approval in desk.get("/approvals", status="pending")["items"]
    desk.decide(approval, "reject", "=HYPERLINK(1)")

    rows = csv.DictReader(desk.http.get("/approvals?status=decided&format=csv").text.splitlines())

    assert {row["id"]: row["reason"] for row in rows}[approval["id"]] == "'=HYPERLINK(1)"
    assert desk.get("/approvals", to="2020-01-01")["items"] == []
    desk.finished(request)


def test_an_approval_expires_and_its_hold_is_voided(start_desk, model, database_url):
    desk = start_desk(model=model, database_url=database_url, config="approvals.expiry_seconds = 0.5")
    before = desk.funds("ops-main")

    ended = desk.finished(desk.submit(paying()))

    assert (ended["approvals"][0]["status"], desk.decide(ended["approvals"][0]).status_code) == ("expired", 409)
    assert "expired" in ended["answer"]
    assert desk.funds("ops-main") == before


def test_a_request_that_waits_for_a_person_takes_no_slot(start_desk, model):
    desk = start_desk(model=model, config="limits.running_requests = 1")

    waiting = [desk.ask(paying()) for _ in range(3)]
    slow = desk.submit(plan("Which one?", {"delay": 30}))
    eventually(lambda: desk.request(slow)["status"] == "running")
    queued = [desk.submit(plan("Which one?")) for _ in range(2)]

    assert {request["status"] for request in waiting} == {"awaiting_approval"}
    assert desk.cancel(queued[0])["status"] == "cancelled"
    assert desk.request(queued[1])["status"] == "queued"
    desk.cancel(slow)
    assert desk.finished(queued[1])["outcome"] == "needs_input"


@pytest.mark.parametrize("ending", [("decline", {"reason": "No e-mail."}), ("ask_user", {"question": "Which bin?"})])
def test_a_write_is_told_even_when_its_specialist_then_asks_or_declines(desk, ending):
    request = desk.ask(
        plan([to("workshop", [("label", {"bin": "bin-1"})], [ending])], [("ask_user", {"question": "So?"})])
    )

    assert "label was carried out: labelled bin-1" in request["answer"]
    assert request["delegations"][0]["status"] != "declined"


def test_a_refusal_after_a_try_that_was_cut_off_is_still_uncertain(desk):
    request = desk.ask(plan([to("workshop", [("label", {"bin": "flaky"})])]))

    assert [approval["kind"] for approval in request["approvals"]] == ["uncertain"]
    desk.cancel(request)


def test_a_hold_whose_specialist_was_switched_off_is_reported_and_can_be_freed(start_desk, model):
    desk = start_desk(model=model, config="")
    request = desk.ask(plan([to("treasury", [pay()])]))
    desk.configure("specialists.treasury.enabled = false")

    [key] = re.findall(r"the key (\S+)\.", desk.kill_and_restart().cancel(request)["answer"])

    desk.configure("")
    assert "Open holds: 2" in desk.command("ledger", "audit").stdout
    desk.command("ledger", "void", key)
    assert "Open holds: 1" in desk.command("ledger", "audit").stdout


def test_a_rejection_is_told_whatever_the_models_say(desk):
    request = desk.ask(plan([to("workshop", [("order", {"part": "nut"})], "Ordered.")], "Ordered."))

    desk.decide(request["approvals"][0], "reject")

    assert desk.finished(request)["answer"].startswith("operator rejected it, so order was not carried out.")
