"""An approver changes a call's arguments."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import buying
from tests.support.callers import assert_refused, calling, make_key
from tests.support.desk import eventually
from tests.support.plans import plan, to

REFILL = plan([to("buying", [("refill", {"bin": "bin-1", "parts": 5})])])


def edit(desk, approval, **arguments):
    body = {"decision": "edit", "arguments": {"bin": "bin-1", **arguments}, "reason": "Fewer"}
    return desk.http.post(f"/approvals/{approval['id']}", json=body)


def writes(workshop):
    return [note for note in workshop.notes if not note.startswith("stock")]


def test_an_edit_releases_the_call_and_raises_a_new_approval(desk, workshop):
    request = desk.ask(REFILL)

    closed = edit(desk, request["approvals"][0], parts=3).json()
    new = desk.get(f"/approvals/{closed['replaced_by']}")
    assert (closed["decision"], new["status"], new["summary"]) == ("reject", "pending", "Refill bin-1 with 3")
    assert edit(desk, closed, parts=3).status_code == 200
    assert_refused(desk.decide(closed), 409, new["id"])
    desk.approve(new)

    ended = desk.finished(request)
    assert (ended["outcome"], [each["status"] for each in ended["effects"]]) == ("answered", ["rejected", "done"])
    assert writes(workshop) == ["reserve 5", "release 5", "reserve 3", "refill 3 for operator"]


@pytest.mark.parametrize(
    ("arguments", "why"), [({"parts": "some"}, "parts"), ({"parts": 3, "bin": "bin-9"}, "may not use bin-9")]
)
def test_arguments_outside_the_schema_or_the_requesters_scope_change_nothing(desk, workshop, arguments, why):
    [approval] = desk.ask(REFILL, scope={"only": {"bins": ["bin-1"]}})["approvals"]

    assert_refused(edit(desk, approval, **arguments), 422, why)

    assert (desk.get(f"/approvals/{approval['id']}"), writes(workshop)) == (approval, ["reserve 5"])


def test_an_edit_that_the_tool_refuses_runs_nothing(desk, workshop):
    request = desk.ask(REFILL)

    edit(desk, request["approvals"][0], parts=500).raise_for_status()

    ended = desk.finished(request)
    assert (ended["outcome"], [each["status"] for each in ended["effects"]]) == ("declined", ["rejected", "refused"])
    assert not any(note.startswith("refill") for note in workshop.notes)


def test_of_an_edit_and_an_approval_at_once_only_one_counts(desk, workshop):
    for _ in range(4):
        workshop.reset()
        request = desk.ask(REFILL)
        [approval] = request["approvals"]
        with ThreadPoolExecutor(2) as pool:
            edited, approved = pool.submit(edit, desk, approval, parts=3), pool.submit(desk.decide, approval)

        assert sorted(each.result().status_code for each in (edited, approved)) == [200, 409]
        if edited.result().is_success:
            desk.approve(desk.pending(request)[0])
        desk.finished(request)
        made = [note for note in workshop.notes if note.startswith("refill")]
        assert made == [f"refill {3 if edited.result().is_success else 5} for operator"]


@pytest.mark.parametrize("stop", ["crash", "cancel"])
def test_an_edit_that_is_stopped_while_it_is_prepared_loses_nothing(desk, workshop, stop):
    request = desk.ask(REFILL)
    workshop.hold("prepare-3")
    with ThreadPoolExecutor(1) as pool:
        pool.submit(edit, desk, request["approvals"][0], parts=3)
        eventually(lambda: "reserve 3" in workshop.notes)
        if stop == "crash":
            desk.kill_and_restart()
        else:
            desk.http.post(f"/requests/{request['id']}/cancel")
        workshop.let_go("prepare-3")

    if stop == "crash":
        desk.approve(desk.pending(request)[0])
    ended = desk.finished(request)
    last = {"crash": ("done", "refill 3 for operator"), "cancel": ("cancelled", "release 3")}[stop]
    assert (ended["effects"][-1]["status"], writes(workshop)[-1]) == last


def test_whoever_edited_it_may_not_approve_it(start_desk, model, workshop):
    desk = start_desk(model=model, config=workshop.config + buying.config(workshop))
    ana = calling(desk, make_key(desk, "ana"))
    luis, marta = (calling(desk, make_key(desk, name, "approver")) for name in ("luis", "marta"))
    eventually(lambda: marta.http.get("/me").json().get("id") == "marta")
    request = ana.ask(REFILL)

    new = {"id": edit(luis, request["approvals"][0], parts=3).json()["replaced_by"]}

    assert [each.get(f"/approvals/{new['id']}")["may_decide"] for each in (ana, luis, marta)] == [False, False, True]
    assert_refused(luis.decide(new), 403, "edit")
    marta.approve(new)
    assert ana.finished(request)["outcome"] == "answered"
    assert [each["id"] for each in marta.get("/approvals", decided_by="marta", requested_by="ana")["items"]] == [
        new["id"]
    ]
    assert marta.get("/approvals", tool="pay")["items"] == []
