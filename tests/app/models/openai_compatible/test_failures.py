import asyncio
import json
import socket
import traceback

import pytest

from intake_desk_service.models.protocol import ModelError
from tests.support.fake_model import fail, raw, say
from tests.support.wire import delta

KEY = "a-very-secret-key"
CLIENT = {"client_id": "desk", "client_secret": "a-very-secret-word"}
GATEWAY = {"oauth": ("desk", "a-very-secret-word")}


def error(message, **more):
    return {"error": {"message": message, **more}}


ERRORS = {
    "OpenAI key": (401, error("Incorrect API key provided: a-very-*******-key."), "rejected the API key", False),
    "Gemini key": (400, [error("API key not valid. Please pass a valid API key.")], "rejected the API key", False),
    "vLLM key": (401, {"error": "Unauthorized"}, "rejected the API key", False),
    "OpenAI model": (404, error("The model `m` does not exist", code="model_not_found"), "the model name", False),
    "Azure model": (404, error("No such API deployment", code="DeploymentNotFound"), "the model name", False),
    "Ollama model": (404, error('model "m" not found, try pulling it first'), "try pulling it", False),
    "DeepSeek model": (400, error("Model Not Exist"), "the model name", False),
    "OpenRouter model": (400, error("m is not a valid model ID", code=400), "the model name", False),
    "no /v1": (404, "404 page not found", "ends in /v1", False),
    "OpenAI quota": (429, error("Check your plan", code="insufficient_quota"), "no credit", False),
    "DeepSeek balance": (402, error("Insufficient Balance"), "no credit", False),
    "Azure filter": (400, error("The response was filtered", code="content_filter"), "content filter", False),
    "vLLM context": (400, {"message": "This model's maximum context length is 8192"}, "too small a context", False),
    "llama.cpp context": (500, error("the request exceeds the available context size"), "too small a context", False),
    "vLLM without tools": (400, error("requires --enable-auto-tool-choice"), "--enable-auto-tool-choice", False),
    "OpenAI: only by Responses": (
        404,
        error("This model is only supported in v1/responses and not in v1/chat/completions."),
        'set api = "responses"',
        False,
    ),
    "a redirect": (308, "", "final address", False),
    "llama.cpp loading": (503, error("Loading model"), "Loading model", True),
    "OpenRouter provider": (502, error("Provider returned error", metadata={"raw": "busy"}), "error: busy", True),
    "too many tokens a minute": (429, error("Too many tokens, please wait"), "rate limited", True),
    "a proxy's page": (504, "<html><h1>Gateway Time-out</h1></html>" + "x" * 10**6, "Gateway Time-out", True),
}


@pytest.mark.parametrize("kind", ERRORS)
async def test_an_error_status_says_its_cause_and_is_not_billed(connect, kind):
    status, body, said, retryable = ERRORS[kind]
    link = connect(fail(status, body=body if isinstance(body, str) else json.dumps(body)), api_key=KEY)
    failure = await link.error()
    assert said in str(failure)
    assert '"my-model"' in str(failure)
    assert "a-very" not in str(failure)
    assert len(str(failure)) < 700
    assert (failure.retryable, failure.billable, len(link.server.calls)) == (retryable, False, 1)


async def test_a_wrong_key_is_in_neither_the_message_nor_the_traceback(connect):
    failure = await connect(say("Hola"), server={"api_key": "the-right-one"}, api_key=KEY).error()
    assert "rejected the API key" in str(failure)
    assert KEY not in "".join(traceback.format_exception(failure))


async def test_a_missing_key_is_called_missing(connect):
    assert "none is set" in str(await connect(say("Hola"), server={"api_key": KEY}).error())


async def test_a_key_that_ends_in_a_newline_works(connect):
    assert (await connect(say("Hola"), server={"api_key": KEY}, api_key=f"{KEY}\n").ask()).message.text == "Hola"


@pytest.mark.parametrize(
    ("reply", "seconds"),
    [
        (fail(429, {"Retry-After": 3}), 3),
        (fail(503, {"Retry-After": "Wed, 21 Oct 2015 07:28:09 GMT", "Date": "Wed, 21 Oct 2015 07:28:00 GMT"}), 9),
        (fail(429, {"Retry-After": "Wed, 21 Oct 2015 07:28:09 GMT"}), 0),
        (fail(429, {"retry-after-ms": 1500}), 1.5),
        (fail(429, body=json.dumps([error("Quota", details=[{"retryDelay": "27s"}])])), 27),
        (fail(402, {"Retry-After": 2}), 2),
        (fail(429, {"Retry-After": "soon"}), None),
        (fail(429, {"Retry-After": "inf"}), None),
        (fail(429, {"Retry-After": -1}), None),
    ],
)
async def test_the_wait_that_a_server_asks_for_is_passed_on(connect, reply, seconds):
    failure = await connect(reply).error()
    assert (failure.retryable, failure.retry_after) == (True, seconds)


async def test_a_refused_connection_is_not_billed(connect):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        failure = await connect(say(""), base_url=f"http://127.0.0.1:{closed.getsockname()[1]}/v1").error()
    assert "cannot be reached" in str(failure)
    assert (failure.retryable, failure.billable) == (True, False)


@pytest.mark.parametrize(
    ("reply", "settings", "said"),
    [
        (raw(drop=True), {}, "dropped the connection"),
        (say("Hola", delay=3600), {"idle_timeout": 0.2}, "silent for 0.2 s"),
        (say("Hola", delay=3600), {"timeout": 0.3, "idle_timeout": 0.01, "stream": False}, "reply in 0.3 s"),
        (raw(*[": ping\n\n", 0.02] * 9000), {"timeout": 0.3}, "reply in 0.3 s"),
    ],
)
async def test_a_call_that_was_sent_and_never_answered_may_have_cost(connect, reply, settings, said):
    failure = await connect(reply, **settings).error()
    assert said in str(failure)
    assert (failure.retryable, failure.billable, failure.tokens) == (True, True, None)


async def test_a_web_page_points_at_the_base_url(connect):
    failure = await connect(raw("<!doctype html><title>Chat</title>")).error()
    assert "check base_url" in str(failure)
    assert not failure.retryable


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110  The state belongs to the server's thread.
            await asyncio.sleep(0.01)


async def test_200_failed_streams_release_their_connections(connect):
    link = connect(
        *[fail(429), fail(500), raw(delta(content="a"), error("Lost"), 3600), raw("data: {", drop=True)] * 50,
        say("Hola"),
    )
    for _ in range(20):
        await asyncio.gather(*(link.error() for _ in range(10)))
    assert (await link.ask()).message.text == "Hola"
    await until(lambda: link.server.open_connections <= 10)


async def test_300_slow_streams_do_not_starve_a_quick_call_and_cancelling_closes_them(connect):
    link = connect(*[raw(delta(content="a"), 3600)] * 300, say("Hola"))
    slow = [asyncio.create_task(link.ask()) for _ in range(300)]
    await until(lambda: len(link.shown) == 300)
    assert (await link.ask()).message.text == "Hola"
    for task in slow:
        task.cancel()
    await until(lambda: link.server.open_connections <= 1)


async def test_calls_share_one_token_and_one_renewal_when_it_is_revoked(connect):
    link = connect(say("Hola"), server=GATEWAY, oauth={**CLIENT, "scope": "chat"})
    await asyncio.gather(*(link.ask() for _ in range(10)))
    assert link.server.token_requests == [{"grant_type": "client_credentials", **CLIENT, "scope": "chat"}]
    link.server.valid_keys.clear()
    await asyncio.gather(*(link.ask() for _ in range(10)))
    assert (len(link.server.token_requests), len(link.server.calls)) == (2, 20)


async def test_a_token_is_renewed_before_it_expires(connect):
    link = connect(say("Hola"), server={**GATEWAY, "token_life": 0.1}, oauth=CLIENT)
    await link.ask()
    await asyncio.sleep(0.06)
    await link.ask()
    assert len(link.server.token_requests) == 2


async def test_a_gateway_that_rejects_every_token_is_asked_twice(connect):
    link = connect(lambda call: fail(401, message=call.headers["authorization"][7:]), server=GATEWAY, oauth=CLIENT)
    failure = await link.error()
    assert "rejected the OAuth2 token" in str(failure)
    assert "access-token" not in str(failure)
    assert (failure.retryable, len(link.server.calls)) == (False, 2)


async def test_a_wrong_client_secret_says_so(connect):
    failure = await connect(say("Hola"), server=GATEWAY, oauth={**CLIENT, "client_secret": "mistyped"}).error()
    assert "rejected the client id, secret or scope" in str(failure)
    assert (failure.retryable, failure.billable) == (False, False)


async def test_the_check_is_one_call_with_a_tool_and_room_to_reason(connect):
    link = connect(say("", finish="length"), fail(404, message="The model `my-model` does not exist."))
    await link.model.check(4096)
    assert [(call["max_tokens"], len(call["tools"])) for call in link.server.calls] == [(4096, 1)]
    with pytest.raises(ModelError, match="check the model name"):
        await link.model.check(4096)
