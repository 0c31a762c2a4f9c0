"""The providers' own APIs, against local servers. No hosted one is reached."""

import asyncio
import json
import socket
import traceback
from decimal import Decimal

import pytest
from pydantic import ValidationError

from intake_desk_service.domain.conversation import AssistantMessage, ToolCall
from intake_desk_service.models import settings
from intake_desk_service.models.protocol import ToolSpec
from tests.support.desk import eventually
from tests.support.fake_model import FakeModel, fail, raw
from tests.support.native_apis import MODELS, SIGNATURE, Native, event
from tests.support.served import without
from tests.support.wire import answered, prompt

KEY = "a-very-secret-key"
TWO_CALLS = (("get_balance", {"account": "agt-7741"}), ("list_accounts", {}))

pytestmark = pytest.mark.filterwarnings("ignore:Model .* is deprecated")
every_api = pytest.mark.parametrize("api", MODELS)
both_ways = pytest.mark.parametrize("stream", [True, False])


@pytest.fixture
def native(connect):
    """A model of this API, whose server gives these replies in turn and keeps the calls in `seen`."""

    def native(api, *replies, **options):
        seen = []

        def brain(call):
            reply = replies[min(len(seen), len(replies) - 1)]
            seen.append(call)
            return reply(call) if callable(reply) else reply

        link = connect(brain, **{"api": api, "name": MODELS[api], **options})
        link.seen = seen
        return link

    return native


@every_api
@both_ways
async def test_an_answer_is_shown_as_it_arrives_counted_and_priced(native, api, stream):
    link = native(api, Native("Quedan 4,81 USD.", thought="Hmm."), stream=stream)
    reply = await link.ask()

    assert reply.message == AssistantMessage(text="Quedan 4,81 USD.")
    assert link.shown == (["Qued", "an 4,81 USD."] if stream else ["Quedan 4,81 USD."])
    assert (reply.tokens.input, reply.tokens.output, reply.tokens.cached_input) == (1000, 50, 800)
    assert reply.usd == Decimal({"responses": "0.00145", "anthropic": "0.00159", "gemini": "0.000209"}[api])
    sent = json.dumps(link.seen[0].body)
    assert all(part in sent for part in ("You are the treasury.", "agt-7741", "list_services", 'okens": 500'))


@every_api
@both_ways
async def test_signed_reasoning_goes_back_with_its_calls_after_being_stored(native, api, stream):
    link = native(api, Native(calls=TWO_CALLS, thought="First, look."), Native("Listo."), stream=stream)
    message = AssistantMessage.model_validate_json((await link.ask()).message.model_dump_json())
    await link.ask(answered(message))

    assert [(call.name, call.arguments) for call in message.calls] == list(TWO_CALLS)
    sent = json.dumps(link.seen[1].body)
    assert SIGNATURE in sent
    assert [sent.count(f'"{call.id}"') for call in message.calls] == [2, 2]
    assert "".join(link.shown) == "Listo."
    assert link.model.input_bound(answered(message)) > len(sent) / 3


@every_api
async def test_another_models_turn_goes_as_plain_calls(native, api):
    turn = AssistantMessage(calls=(ToolCall(id="abc123def", name="list_accounts"),), echo={"other": {"x": "Mine."}})
    link = native(api, Native("Listo."))
    await link.ask(answered(turn))

    sent = json.dumps(link.seen[0].body)
    assert (sent.count("abc123def"), "Mine." in sent) == (2, False)


async def test_openai_keeps_nothing_and_optional_arguments_stay_optional(native):
    link = native("responses", Native("Listo."), name="prod-eu", priced_as="gpt-5.4")
    schema = {"type": "object", "properties": {"on": {"type": "string"}}, "additionalProperties": False}
    await link.ask(prompt(tools=[ToolSpec("pay", "Pays.", schema)]))

    body = link.seen[0].body
    assert (body["model"], body["store"], body["include"]) == ("prod-eu", False, ["reasoning.encrypted_content"])
    assert (body["tools"][0]["strict"], body["tools"][0]["parameters"].get("required")) == (False, None)


@both_ways
async def test_anthropic_is_asked_to_cache_and_its_writes_are_priced(native, stream):
    link = native("anthropic", Native("Listo.", usage=(1000, 0, 0), written=1000), stream=stream)
    assert (await link.ask()).usd == Decimal("0.00375")
    assert "cache_control" in json.dumps(link.seen[0].body)


async def test_the_tier_that_served_a_call_prices_it(native):
    link = native("responses", Native("Listo."), Native("Listo.", tier="priority"))
    standard, priority = await link.ask(), await link.ask()
    assert priority.usd == 2 * standard.usd


@every_api
async def test_a_call_carries_the_operators_key_headers_query_and_fields_and_none_of_the_environments(
    native, api, monkeypatch
):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY", "GOOGLE_API_KEY"):
        monkeypatch.setenv(name, "from-the-environment")
    extra = {"generationConfig": {"seed": 7}} if api == "gemini" else {"seed": 7}
    link = native(api, Native("Hola"), api_key=KEY, headers={"x-team": "sre"}, query={"v": "2"}, extra_body=extra)
    await link.ask()

    (call,) = link.seen
    header = {"responses": "authorization", "anthropic": "x-api-key", "gemini": "x-goog-api-key"}[api]
    assert [name for name, value in call.headers.items() if KEY in value] == [header]
    assert (call.headers["x-team"], call.query["v"]) == ("sre", "2")
    assert "from-the-environment" not in str(call.headers)
    assert all(part in json.dumps(call.body) for part in ('"seed": 7', 'okens": 500'))


async def test_a_gateways_token_is_renewed(native):
    client = {"client_id": "desk", "client_secret": "a-secret"}
    link = native("anthropic", Native("Hola"), server={"oauth": tuple(client.values())}, oauth=client)
    await link.ask()
    link.server.valid_keys.clear()
    await link.ask()
    assert len(link.server.token_requests) == 2


@every_api
@pytest.mark.parametrize(
    ("reply", "said", "retry"),
    [
        (fail(429, {"Retry-After": 3}), "rate limited", (True, 3)),
        (fail(529, message="Overloaded"), "Overloaded", (True, None)),
        (fail(502, {"Content-Type": "text/html"}, body="<h1>Bad Gateway</h1>"), "Bad Gateway", (True, None)),
        (fail(401, message=f"Invalid key {KEY}"), "rejected the API key", (False, None)),
        (fail(400, message="prompt is too long: 9 tokens > 8"), "too small a context", (False, None)),
    ],
)
async def test_a_refusal_is_one_call_that_is_not_billed_and_names_its_cause(native, api, reply, said, retry):
    link = native(api, reply, api_key=KEY)
    failure = await link.error()

    assert said in str(failure)
    assert KEY not in "".join(traceback.format_exception(failure))
    assert ((failure.retryable, failure.retry_after), failure.billable, len(link.seen)) == (retry, False, 1)


@every_api
@both_ways
@pytest.mark.parametrize(("end", "said"), [("length", "raise max_output_tokens"), ("filter", "content filter")])
async def test_an_unfinished_reply_is_no_success_and_its_usage_counts(native, api, stream, end, said):
    failure = await native(api, Native("Half an", end=end), stream=stream).error()
    assert said in str(failure)
    assert (failure.retryable, failure.billable, failure.tokens.output) == (False, True, 50)


OVERLOADED = {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded", "code": 503}}


@every_api
@pytest.mark.parametrize(
    ("then", "said"), [((), "before the reply was complete"), ((3600,), "silent"), ((event(OVERLOADED),), "Overloaded")]
)
async def test_a_stream_that_breaks_is_retried_and_counted(native, api, then, said):
    then = tuple(
        json.dumps({"error": OVERLOADED["error"]}) if api == "gemini" and each != 3600 else each for each in then
    )
    link = native(api, Native("Half an", end="cut", then=then), idle_timeout=0.3 if then == (3600,) else 60)
    failure = await link.error()

    assert said in str(failure)
    assert (failure.retryable, failure.billable) == (True, True)
    assert (failure.tokens and failure.tokens.input) == (None if api == "responses" else 1000)


@every_api
@both_ways
@pytest.mark.parametrize("body", ["<!doctype html><title>Chat</title>", '{"hello": "world"}'])
async def test_what_is_no_reply_is_a_clear_error(native, api, stream, body):
    assert str(await native(api, raw(body), stream=stream).error()).startswith(f'The model "{MODELS[api]}"')


@every_api
async def test_a_refused_connection_is_not_billed(native, api):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        failure = await native(api, Native(), base_url=f"http://127.0.0.1:{closed.getsockname()[1]}").error()
    assert "cannot be reached" in str(failure)
    assert (failure.retryable, failure.billable) == (True, False)


@every_api
async def test_cancelling_a_call_closes_its_connection(native, api):
    link = native(api, Native("Half an", end="cut", then=(3600,)))
    asking = asyncio.create_task(link.ask())
    await asyncio.to_thread(eventually, lambda: link.shown)
    asking.cancel()
    await asyncio.to_thread(eventually, lambda: link.server.open_connections == 0)


async def test_broken_arguments_are_not_repaired(native):
    (call,) = (await native("responses", Native(calls=[("get_balance", '{"account": "agt-77')])).ask()).message.calls
    assert (call.arguments, "not valid JSON" in call.problem) == ({}, True)


def test_without_the_extra_the_setting_says_what_to_install(monkeypatch):
    assert settings.ModelSettings(api="anthropic", name="m").base_url == "https://api.anthropic.com"
    monkeypatch.setattr(settings, "find_spec", lambda name: None)
    with pytest.raises(ValidationError, match=r"intake-desk\[providers\]"):
        settings.ModelSettings(api="anthropic", name="m")


def test_a_request_goes_through_the_desk_and_every_attempt_is_in_its_cost(start_desk):
    replies = [
        Native(calls=[("treasury", {"question": "Balance of agt-7741?"})], thought="Treasury knows."),
        Native("Half", end="cut"),
        Native(calls=TWO_CALLS[:1]),
        Native("It has 4.81 USD."),
        Native("agt-7741 has 4.81 USD."),
    ]
    with FakeModel(lambda call: replies.pop(0)(call)) as server:
        model = f'[model]\napi = "anthropic"\nname = "{MODELS["anthropic"]}"\nbase_url = "{server.url}"\n'
        desk = start_desk(config=model + without("documents", "observability"))
        request = desk.ask("What is the balance of agt-7741?", budget={"usd": "1"})

    assert (request["outcome"], request["answer"]) == ("answered", "agt-7741 has 4.81 USD.")
    total = request["cost"]["total"]
    assert (total["model_calls"], total["output_tokens"], total["usd"]) == (5, 201, "0.007215")
