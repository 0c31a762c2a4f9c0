"""The outcome follows what the tools did, whatever a model says of it."""

import hashlib

from tests.support.buying import PICTURE
from tests.support.plans import BALANCE, pay, plan, to

REFILL = ("refill", {"bin": "bin-1", "parts": 5})


def statuses(request):
    return [effect["status"] for effect in request["effects"]]


def test_a_rejected_write_is_declined_though_the_model_says_all_done(desk):
    request = desk.ask(plan([to("buying", [REFILL], "All done.")], "All done."))
    assert statuses(request) == ["waiting"]

    desk.decide(request["approvals"][0], "reject", "Too many")

    ended = desk.finished(request)
    assert (ended["outcome"], statuses(ended)) == ("declined", ["rejected"])
    assert "Too many" in ended["answer"] and "All done" not in ended["answer"]


def test_a_refused_write_beside_a_read_is_partial(desk):
    too_many = ("refill", {"bin": "bin-1", "parts": 500})
    request = desk.ask(plan([to("buying", [too_many], "Done."), to("treasury", [BALANCE])], "Both done."))

    assert (request["outcome"], statuses(request)) == ("partial", ["refused"])
    assert [each["reason"] for each in request["unhandled"]] == ["That is more than a bin holds."]
    assert "more than a bin holds" in request["answer"]


def test_a_refusal_that_the_model_puts_right_is_not_left_over(desk):
    request = desk.ask(plan([to("treasury", [("get_balance", {"acount": "agt-7741"})], [BALANCE])]))

    assert (request["outcome"], request["unhandled"]) == ("answered", [])


def test_a_model_names_a_part_that_it_leaves_undone_and_goes_on(desk):
    part = ("decline", {"part": "e-mail it to me", "reason": "Nothing here sends e-mail."})
    request = desk.ask(plan([part, to("treasury", [BALANCE], "In order.")], "In order."))

    assert request["outcome"] == "partial"
    assert request["unhandled"] == [{"text": "e-mail it to me", "reason": "Nothing here sends e-mail."}]
    assert request["answer"] == 'In order.\n\nNot done: "e-mail it to me". Nothing here sends e-mail.'


def test_a_tool_names_a_part_that_it_leaves_undone(desk):
    request = desk.ask(plan([to("buying", [("quotes", {})], "Nuts Ltd asks 12.")]))

    assert (request["outcome"], request["unhandled"][0]["text"]) == ("partial", "Bolts Ltd")
    assert "It is shut today." in request["answer"]


def test_a_specialist_that_states_facts_with_no_tool_is_asked_once_more_and_then_dropped(desk):
    request = desk.ask(plan([to("treasury", "It holds plenty.")]))

    assert (request["outcome"], request["cost"]["specialists"]["model_calls"]) == ("declined", 2)
    assert "without using any of its tools" in request["answer"]


def test_the_same_write_twice_in_one_reply_is_made_once(desk):
    available, held = desk.funds("ops-main")
    request = desk.ask(plan([to("treasury", [pay(700, "ops-main")] * 2)]))
    [approval] = request["approvals"]

    desk.approve(approval)

    assert statuses(desk.finished(request)) == ["done"]
    assert desk.funds("ops-main") == (available - 700, held)


def test_a_write_that_leaves_no_budget_ends_with_its_own_words(desk):
    costly = to("buying", [REFILL], {"usage": [19_000, 10]})
    request = desk.ask(plan([costly]), budget={"tokens": 19_200})

    desk.approve(request["approvals"][0])

    ended = desk.finished(request)
    assert (ended["status"], ended["error"], statuses(ended)) == ("completed", None, ["done"])
    assert "bought 5" in ended["answer"] and "Ask again" not in ended["answer"]


def test_a_write_with_no_summary_is_told_by_what_it_did(desk):
    [effect] = desk.ask(plan([to("workshop", [("label", {"bin": "bin-1"})])]))["effects"]

    assert (effect["status"], effect["summary"]) == ("done", "labelled bin-1")


def test_a_cancelled_write_says_so(desk):
    request = desk.cancel(desk.ask(plan([to("buying", [REFILL])])))

    assert statuses(desk.finished(request)) == ["cancelled"]


def test_a_table_and_a_binary_file_reach_the_caller_whole_and_the_model_in_part(desk, model):
    request = desk.ask(plan([to("buying", [("catalogue", {"rows": 3000})], "Listed.")]))

    [result], [file] = request["results"], request["files"]
    assert (result["tool"], len(result["result"]["parts"]["rows"])) == ("catalogue", 3000)
    assert (file["name"], file["media_type"]) == ("parts.png", "image/png")
    assert file["sha256"] == hashlib.sha256(PICTURE).hexdigest()
    assert desk.http.get(f"/files/{file['id']}/content").content == PICTURE
    assert len(model.calls[-2]["messages"][-1]["content"]) < 25_000


def test_a_table_too_large_to_store_says_how_many_rows_it_leaves_out(desk):
    request = desk.ask(plan([to("buying", [("catalogue", {"rows": 50_000})], "Listed.")]))

    table = request["results"][0]["result"]["parts"]
    assert table["omitted"] > 0 and len(table["rows"]) + table["omitted"] == 50_000


def test_a_delegation_says_why_it_went_there(desk):
    request = desk.ask(plan([BALANCE]), specialist="treasury")

    assert desk.events(request, "delegation")[0]["why"] == "The request named it."
