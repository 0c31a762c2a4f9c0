import json

import pytest

from tests.support.desk import README_REQUEST
from tests.support.fake_model import FakeModel, say, use
from tests.support.plans import BALANCE, SERVICES, plan, to
from tests.support.workshop import Workshop

pytestmark = pytest.mark.parametrize("rig", ["sqlite"], indirect=True)


def test_a_reply_with_no_delegation_behind_it_is_never_an_answer(desk):
    with desk.stream(desk.submit(plan("Paris is the capital. Anything else?", {"pace": 0.02}))) as stream:
        events = list(stream)

    request = events[-1]["request"]
    assert (request["outcome"], "Paris" in request["answer"]) == ("declined", False)
    assert "answer_delta" not in [event["type"] for event in events]
    assert desk.ask(plan([("ask_user", {"question": "Which account?"})]))["answer"] == "Which account?"


def test_an_answer_is_previewed_as_it_is_written_and_the_preview_is_not_stored(desk):
    request = desk.submit(plan([to("treasury", [BALANCE])], "The account is in order.", {"pace": 0.05, "delay": 0.2}))

    with desk.stream(request) as events:
        deltas = [event for event in events if event["type"] == "answer_delta"]

    preview = ""
    for delta in deltas:
        preview = preview[: delta["offset"]] + delta["text"]
    assert len(deltas) > 1
    assert "The account is in order.".startswith(preview)
    assert desk.events(request, "answer_delta") == []


def test_a_specialist_sees_only_its_question_and_the_supervisor_only_its_answer(desk, model):
    made = len(model.calls)
    desk.ask(plan([to("treasury", [BALANCE], "In order.")], [to("observability", [SERVICES], "All up.")]))

    first, *_, last = calls = model.calls[made:]
    offered = [tool["function"]["name"] for tool in first["tools"]]
    assert offered == ["observability", "documents", "treasury", "workshop", "desk", "ask_user", "decline"]
    assert [message["content"] for message in last["messages"] if message["role"] == "tool"] == ["In order.", "All up."]
    assert "agt-7741" not in json.dumps(calls[-2]["messages"])


def test_one_failing_specialist_gives_a_partial_answer_that_says_which(desk):
    request = desk.ask(plan([to("treasury", [BALANCE], "In order."), to("documents", {"fail": 400})], "In order."))

    assert (request["status"], request["outcome"]) == ("completed", "partial")
    assert [each["status"] for each in request["delegations"]] == ["completed", "failed"]
    assert request["answer"].startswith("In order.\n\ndocuments could not answer")


def test_a_tool_that_breaks_is_declined_and_leaks_nothing(desk):
    request = desk.ask(plan([to("workshop", [("jam", {})])]))

    assert (request["outcome"], "RuntimeError" in request["answer"]) == ("declined", True)
    assert "hunter2" not in json.dumps(desk.events(request))


def test_the_caller_gets_a_specialists_figures_when_the_supervisor_drops_them(desk):
    request = desk.ask(plan([to("workshop", [("stock", {"bin": "bin-1"})])], "Done."))

    assert request["answer"] == 'Done.\n\n{"parts":4217}'


def test_a_figure_that_no_tool_gave_is_listed(desk):
    stock = to("workshop", [("stock", {"bin": "bin-1"})])
    request = desk.ask(plan([stock], "Parts: {results}. Spare: {invented}."))

    assert request["unverified_figures"] == ["986"]


def test_a_huge_result_reaches_the_model_as_a_marked_excerpt(desk, model):
    request = desk.ask(plan([to("workshop", [("dump", {"size": 2_000_000})], "Read.")]))

    read = model.calls[-2]["messages"][-1]["content"]
    assert (request["outcome"], len(read) < 25_000, "of 2000000 characters" in read) == ("answered", True, True)


def test_a_wrong_tool_or_argument_is_explained_to_the_model(desk):
    request = desk.ask(plan([("legal", {"question": "?"})], [to("workshop", [("fly", {}), ("stock", {"box": 1})])]))

    unknown, invalid = sorted(event["error"] for event in desk.events(request, "tool_result"))[::-1]
    assert unknown.startswith('No tool "fly". The tools are: stock')
    assert "bin: Field required" in invalid


def test_a_model_that_never_stops_meets_the_step_limit(desk):
    request = desk.ask(plan(*[[to("treasury", "Again.")]] * 13))

    assert (request["error"]["code"], request["cost"]["supervisor"]["model_calls"]) == ("step_limit", 12)


def test_a_request_can_narrow_its_own_reach(desk, workshop):
    request = desk.ask(plan([to("workshop", [("label", {"bin": "bin-1"})])]), scope={"max_risk": "read"})

    assert "no further than read" in request["answer"]
    assert workshop.notes == []


def test_history_sent_to_the_model_is_bounded(desk, model):
    thread = desk.ask(plan("Which one?"))["thread_id"]
    for _ in range(8):
        desk.ask(plan("Which one?") + " " * 6000, thread_id=thread)

    messages = model.calls[-1]["messages"]
    assert len(messages) == 1 + 2 * 6 + 1
    assert max(len(message["content"]) for message in messages[:-1]) < 4100


def test_time_limits_a_delegation_and_a_request(rig, start_desk, model, tmp_path):
    workshop = Workshop(tmp_path)
    workshop.hold("bin-1")
    desk = start_desk(model=model, config=f"limits.request_seconds = 3\n{workshop.config}timeout = 0.5")

    request = desk.ask(plan([to("workshop", [("stock", {"bin": "bin-1"})]), to("treasury", [BALANCE], "In order.")]))
    assert (request["outcome"], "within 0.5 s" in request["answer"]) == ("partial", True)

    request = desk.ask(plan([to("treasury", [BALANCE], "In order."), to("documents", "Late.", {"delay": 60})]))
    assert (request["error"]["code"], request["answer"]) == ("timeout", "In order.")


def test_the_fast_lane_skips_the_supervisor_and_hands_back_what_it_cannot_do(rig, start_desk):
    declining = []

    def brain(call):
        if call.results:
            return say("Answered.")
        if call.is_supervisor:
            return use(("treasury", {"question": "Again"}))
        if "get_balance" not in call.tools:
            return use(SERVICES)
        return use(("decline", {"reason": "No."})) if declining and "pay" not in call.tools else use(BALANCE)

    with FakeModel(brain) as model:
        desk = start_desk(model=model, env={"DESK_FAST_LANE": "true"})

        request = desk.ask(README_REQUEST)
        assert (request["outcome"], request["cost"]["supervisor"]["model_calls"], len(model.calls)) == (
            "answered",
            0,
            4,
        )
        assert not any(tool["function"]["name"] == "pay" for call in model.calls for tool in call["tools"])

        declining.append(True)
        request = desk.ask(README_REQUEST)
        assert (request["outcome"], request["cost"]["supervisor"]["model_calls"]) == ("answered", 2)
        assert [each["status"] for each in request["delegations"]] == ["completed", "declined", "completed"]


def test_a_tool_that_leaks_a_cancellation_or_a_surrogate_loses_nothing(desk):
    request = desk.ask(plan([to("workshop", [("misbehave", {"how": how})]) for how in ("cancel", "name")]))

    assert [each["status"] for each in request["delegations"]] == ["failed", "completed"]
    assert request["delegations"][1]["answer"] == '["caf?"]'


def test_a_specialists_question_reaches_the_caller_when_the_supervisor_drops_it(desk):
    asking = to("treasury", [("ask_user", {"question": "Which account?"})])
    request = desk.ask(plan([asking, to("observability", [SERVICES], "All up.")], "All is up."))

    assert (request["outcome"], request["answer"]) == ("needs_input", "All is up.\n\nWhich account?")


def test_an_answer_to_another_question_does_not_hide_a_failure(desk):
    assert desk.ask(plan([to("treasury", {"fail": 400})], [to("treasury", [BALANCE])]))["outcome"] == "partial"


def test_arguments_too_deep_to_store_are_refused(desk):
    request = desk.ask(plan([to("workshop", [("stock", '{"bin":' + "[" * 196 + "]" * 196 + "}")])]))

    assert "nested more than 32 deep" in desk.events(request, "tool_result")[0]["error"]
