"""A tool reads another specialist's tool in code."""

import pytest

from tests.support import buying
from tests.support.desk import eventually
from tests.support.plans import plan, to
from tests.support.served import NONE_BUNDLED

REFILL = plan([to("buying", [("refill", {"bin": "bin-1", "parts": 5})])])


def test_a_check_is_on_the_stream_and_in_the_approval(desk):
    request = desk.ask(REFILL)

    [approval] = request["approvals"]
    assert (approval["checks"], approval["warnings"]) == ([{"code": "counted", "message": "It holds 4217."}], [])
    refill, stock = desk.events(request, "tool_call")
    assert (stock["path"], stock["checks_for"]) == (["buying", "workshop"], refill["call_id"])
    assert request["results"] == []


def test_a_check_outside_the_scope_is_not_made_and_the_summary_opens_with_that(desk, workshop):
    [approval] = desk.ask(REFILL, scope={"specialists": ["buying"]})["approvals"]

    assert ([each["code"] for each in approval["warnings"]], approval["checks"]) == (["not_counted"], [])
    assert approval["summary"].index("not counted") < approval["summary"].index("Refill")
    assert workshop.notes == ["reserve 5"]


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (("through", {"specialist": "workshop", "name": "label", "arguments": {"bin": "b"}}), "writes or needs"),
        (("through", {"specialist": "legal", "name": "ask", "arguments": {}}), "has no legal.ask"),
        (("circle", {}), "more than 3 checks deep"),
    ],
)
def test_a_check_only_reads_and_is_bounded(desk, workshop, call, why):
    request = desk.ask(plan([to("buying", [call])]))

    assert (request["outcome"], workshop.notes) == ("declined", [])
    assert why in request["answer"]


def test_a_crash_does_not_repeat_a_finished_check(desk, workshop):
    workshop.hold("prepare-5")
    request = desk.submit(REFILL)
    eventually(lambda: desk.events(request, "tool_result"))

    desk.kill_and_restart()
    workshop.let_go("prepare-5")

    assert desk.pending(request)[0]["checks"]
    assert workshop.notes.count("stock bin-1") == len(desk.events(request, "tool_result")) == 1


def test_a_check_reaches_a_remote_desk_and_its_outcomes_and_files_come_back(desk, workshop, start_desk, model):
    link = f'kind = "desk"\nurl = "{desk.url}"\n'
    remotes = f'[specialists.workshop]\n{link}[specialists.far]\n{link}specialist = "buying"\n'
    front = start_desk(model=model, config=NONE_BUNDLED + buying.config(workshop) + remotes)
    eventually(lambda: all(each["health"] == "up" for each in front.get("/specialists")["items"]))

    assert front.ask(REFILL)["approvals"][0]["checks"][0]["message"] == "It holds 4217."

    calls = [("catalogue", {"rows": 2}), ("quotes", {}), ("refill", {"bin": "bin-2", "parts": 7})]
    request = front.ask(plan([to("far", calls)]))
    [approval] = front.pending(request)
    assert (approval["checks"][0]["code"], approval["editable"]) == ("counted", False)
    front.approve(approval)
    ended = front.finished(request)
    assert (ended["outcome"], ended["unhandled"][0]["text"]) == ("partial", "Bolts Ltd")
    assert [(each["specialist"], each["status"]) for each in ended["effects"]] == [("far", "done")]
    assert {each["tool"] for each in ended["results"]} == {"catalogue", "quotes", "refill"}
    assert front.http.get(f"/files/{ended['files'][0]['id']}/content").content == buying.PICTURE
