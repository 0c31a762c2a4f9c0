"""The wire's failures as a caller meets them: a real desk process, with only the model faked."""

import json
import time

import pytest
from httpx_sse import connect_sse

from intake_desk import Risk, Specialist, tool
from tests.support.desk import RunningDesk
from tests.support.fake_model import FakeModel, fail, raw, say, use
from tests.support.served import without
from tests.support.wire import DONE, counted, delta, piece

ASKED = "¿Cuánto saldo le queda al agente agt-7741?"
CONFIG = """
[model]
attempts = 2

[prices.fake-model]
input = "1.00"
cached_input = "0.10"
output = "2.00"

[specialists.archive]
target = "tests.app.models.openai_compatible.test_through_the_desk:archive"
"""


@tool(risk=Risk.READ)
async def read_everything() -> str:
    """The whole archive."""
    return "page " * 400_000


archive = Specialist(name="archive", description="The archive.", tools=[read_everything], examples=["Read the archive"])


@pytest.fixture(scope="module")
def server():
    with FakeModel(None) as server:
        yield server


@pytest.fixture(scope="module")
def desk(server, tmp_path_factory, model_cache):
    with RunningDesk(
        tmp_path_factory.mktemp("wire"),
        config=CONFIG + without("documents", "observability"),
        model=server,
        cache=model_cache,
    ) as desk:
        yield desk


@pytest.fixture
def script(server):
    """Has the server give these replies in turn, and checks that it gave them all."""
    waiting = []
    server.calls.clear()
    server.brain = lambda call: waiting.pop(0)
    yield lambda *replies: waiting.extend(replies)
    assert waiting == []


def works(call):
    if call.results:
        return say("Quedan 4,81 USD.")
    return use(("treasury", {"question": ASKED}) if call.is_supervisor else ("get_balance", {"account": "agt-7741"}))


def test_two_calls_at_index_0_both_run_with_their_own_arguments(desk, script):
    calls = [piece(0, name, "get_balance", json.dumps({"account": name})) for name in ("agt-7741", "ops-main")]
    script(raw(*calls, delta("tool_calls"), DONE), say("Listo."))
    results = desk.events(desk.ask(ASKED, specialist="treasury"), "tool_result")
    assert sorted(event["result"]["account"] for event in results) == ["agt-7741", "ops-main"]


def test_a_tool_called_with_empty_arguments_runs_and_its_reasoning_goes_back(desk, script, server):
    script(use(("list_accounts", ""), fields={"reasoning_content": " Miro las cuentas.\n"}), say("Listo."))
    assert desk.ask(ASKED, specialist="treasury")["outcome"] == "answered"
    *_, asked, result = server.calls[1]["messages"]
    assert asked["reasoning_content"] == " Miro las cuentas.\n"
    assert "agt-7741" in result["content"]


def test_broken_arguments_skip_the_tool_and_the_model_is_told_why(desk, script, server):
    script(use(("get_balance", '{"account": "agt-77')), use(("get_balance", {"account": "agt-7741"})), say("Listo."))
    request = desk.ask(ASKED, specialist="treasury")
    assert request["outcome"] == "answered"
    assert "not valid JSON" in server.calls[1]["messages"][-1]["content"]
    assert [bool(event.get("error")) for event in desk.events(request, "tool_result")] == [True, False]


def test_half_an_answer_is_retried_and_its_usage_is_counted(desk, script):
    half = raw(delta(content="Quedan 9"), counted(1000, 2, prompt_tokens_details={"cached_tokens": 800}))
    script(use(("list_accounts", {})), half, say("Quedan 4,81 USD."))
    request = desk.ask(ASKED, specialist="treasury")
    total = request["cost"]["total"]
    assert request["answer"] == "Quedan 4,81 USD."
    assert (total["model_calls"], total["input_tokens"], total["output_tokens"]) == (3, 1200, 42)
    assert (total["cached_input_tokens"], total["usd"]) == (800, "0.000564")


def test_only_half_answers_fail_the_request(desk, script):
    script(say("Quedan", cut=True), say("Quedan", cut=True))
    request = desk.ask(ASKED)
    assert (request["status"], request["error"]["code"]) == ("failed", "model_unavailable")
    assert request["cost"]["total"]["unmetered_calls"] == 2


def test_retry_after_is_waited_for(desk, server):
    times = []

    def brain(call):
        times.append(time.monotonic())
        return works(call) if times[1:] else fail(429, {"Retry-After": 1})

    server.brain = brain
    request = desk.ask(ASKED)
    assert times[1] - times[0] >= 1
    assert (request["outcome"], request["cost"]["total"]["model_calls"]) == ("answered", 4)


def test_a_2_mb_result_reaches_the_model_as_a_marked_excerpt(desk, script, server):
    script(use(("read_everything", {})), say("Many pages."))
    assert desk.ask("Read the archive", specialist="archive")["outcome"] == "answered"
    result = server.calls[1]["messages"][-1]["content"]
    assert len(result) < 25_000
    assert "characters" in result


def test_the_answer_is_previewed_and_its_invented_figure_is_listed(desk, script):
    answer = "A agt-7741 le quedan 4,81 USD y debe 9.999µ."
    delegation, call = use(("treasury", {"question": ASKED})), use(("get_balance", {"account": "agt-7741"}))
    script(delegation, call, say("Tiene 4.812.400µ y debe 9.999µ."), say(answer, pace=0.05))
    preview, previews = "", []
    with connect_sse(desk.http, "POST", "/requests", json={"text": ASKED}) as source:
        for event in (json.loads(message.data) for message in source.iter_sse() if message.data):
            if event["type"] == "answer_delta":
                previews.append(preview := preview[: event["offset"]] + event["text"])
    assert previews
    assert all(answer.startswith(preview) for preview in previews)
    assert (event["request"]["answer"], event["request"]["unverified_figures"]) == (answer, ["9.999µ"])


def test_a_wrong_key_says_so_and_is_in_no_answer_or_log(start_desk):
    with FakeModel(works, api_key="the-right-key") as server:
        env = {"SYNAPTUM_BASE_URL": server.url, "SYNAPTUM_MODEL": "m", "DESK_MODEL_API_KEY": "a-mistyped-secret"}
        desk = start_desk(env=env)
        request = desk.ask(ASKED)
    assert request["error"]["code"] == "model_unavailable"
    assert "rejected the API key" in request["error"]["message"]
    assert "a-mistyped-secret" not in json.dumps(desk.events(request)) + desk.log


def test_the_gateway_renews_its_token_and_a_fallback_takes_over_when_it_is_down(start_desk):
    with FakeModel(works, oauth=("desk", "secret")) as gateway, FakeModel(works) as spare:
        env = {"AXONIUM_CLIENT_ID": "desk", "AXONIUM_CLIENT_SECRET": "secret", "DESK_MODEL": "first"}
        config = (
            f'[model]\nattempts = 1\nfallback = ["spare"]\n[models.spare]\nbase_url = "{spare.url}"\nname = "second"'
        )
        desk = start_desk(config=config, env={**env, "AXONIUM_GATEWAY_BASE_URL": gateway.origin})

        def models_used():
            return [event["model"] for event in desk.events(desk.ask(ASKED), "model_call")]

        assert models_used() == ["first"] * 4
        gateway.valid_keys.clear()
        assert models_used() == ["first"] * 4
        assert len(gateway.token_requests) == 2
        gateway.brain = lambda call: fail(503)
        assert models_used() == ["second"] * 4
