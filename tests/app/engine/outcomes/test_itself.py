"""The desk answers about itself, and keeps feedback."""

from tests.support.callers import assert_refused, calling, make_key
from tests.support.desk import eventually
from tests.support.plans import BALANCE, pay, plan, to

PAYING = plan([to("treasury", [pay(900, "ops-main")])])


def asking(tool, **arguments):
    return plan([to("desk", [(tool, arguments)])])


def test_it_lists_what_it_can_do_within_the_scope_and_is_not_a_listed_specialist(desk):
    request = desk.ask(asking("list_abilities"), scope={"specialists": ["buying"]})

    [ability] = request["results"][0]["result"]["specialists"]
    assert (ability["specialist"], ability["waits_for_approval"]) == ("buying", ["refill"])
    assert "desk" not in [each["name"] for each in desk.get("/specialists")["items"]]


def test_cancel_that_stops_the_threads_waiting_payment(desk):
    before = desk.funds("ops-main")
    waiting = desk.ask(PAYING)

    request = desk.ask(asking("cancel_request"), thread_id=waiting["thread_id"])

    assert (request["outcome"], desk.request(waiting)["status"]) == ("answered", "cancelled")
    assert desk.funds("ops-main") == before


def test_cancel_that_after_the_payment_says_that_it_stands(desk):
    paid = desk.ask(PAYING)
    desk.approve(paid["approvals"][0])
    desk.finished(paid)

    request = desk.ask(asking("cancel_request"), thread_id=paid["thread_id"])

    assert (request["outcome"], "already done, and stands" in request["answer"]) == ("declined", True)


def test_nobody_approves_by_chat(desk):
    waiting = desk.ask(PAYING)

    request = desk.ask(asking("explain_approving"), thread_id=waiting["thread_id"])

    assert (request["outcome"], desk.request(waiting)["status"]) == ("declined", "awaiting_approval")


def test_each_caller_learns_only_of_their_own(start_desk, model):
    desk = start_desk(model=model)
    ana, bob = (calling(desk, make_key(desk, name, team="sre")) for name in ("ana", "bob"))
    eventually(lambda: bob.http.get("/me").json().get("id") == "bob")
    waiting = ana.ask(PAYING)

    listed = [each.ask(asking("list_approvals"))["results"][0]["result"]["approvals"]["rows"] for each in (ana, bob)]
    assert [[row[0] for row in rows] for rows in listed] == [[waiting["approvals"][0]["id"]], []]

    spent = bob.ask(asking("get_spending", whose="team"))
    assert (spent["outcome"], spent["results"][0]["result"]["of"]) == ("partial", "bob")

    assert bob.ask(asking("cancel_request", request_id=waiting["id"]))["outcome"] == "declined"
    assert ana.request(waiting)["status"] == "awaiting_approval"


def test_later_feedback_replaces_the_earlier(desk):
    request = desk.ask(plan([to("treasury", [BALANCE])]))
    path = f"/requests/{request['id']}/feedback"

    desk.http.post(path, json={"right": True}).raise_for_status()
    desk.http.post(path, json={"right": False, "specialist": "workshop", "comment": "Bins"}).raise_for_status()

    [kept] = [each for each in desk.get("/feedback")["items"] if each["request_id"] == request["id"]]
    assert (kept["right"], kept["specialist"], kept["comment"]) == (False, "workshop", "Bins")
    assert_refused(desk.http.post(path, json={"comment": "Hm"}), 422, "right")
    assert_refused(desk.http.post(path, json={"right": False, "specialist": "legal"}), 422, "legal")
