import json
from decimal import Decimal

import pytest

from intake_desk_service.domain.conversation import AssistantMessage, UserMessage
from intake_desk_service.domain.usage import Tokens
from intake_desk_service.models.prices import Price
from tests.support.fake_model import raw, say, use
from tests.support.wire import DONE, counted, delta, piece, prompt

HOLA = "data: " + json.dumps(delta("stop", content="¡Hola\u2028µ!"), ensure_ascii=False)
SAID = delta("stop", content="¡Hola\u2028µ!")
WHOLE = json.dumps({"choices": [{"message": {"content": "¡Hola\u2028µ!"}, "finish_reason": None}]})
PRICES = {"my-model": Price(input="1.00", cached_input="0.10", output="2.00")}

FRAMINGS = {
    "OpenRouter: comments": [": OPENROUTER PROCESSING\n\n", SAID, ": OPENROUTER PROCESSING\n\n", DONE],
    "Azure: chunks with only filter results": [
        {"id": "", "object": "", "choices": [], "prompt_filter_results": [{"prompt_index": 0}]},
        SAID,
        {"choices": [{"index": 0, "finish_reason": None, "content_filter_offsets": {"check_offset": 9}}]},
        DONE,
    ],
    "CRLF, a byte order mark and no space": ["\ufeff" + HOLA.replace("data: ", "data:") + "\r\n\r\n"],
    "no [DONE] and no last newline": [HOLA],
    "[DONE] and no finish reason": [delta(content="¡Hola\u2028µ!"), DONE],
    "no blank lines": [HOLA + "\n" + DONE],
    "named events and data over several lines": [
        "event: message\nid: 1\n" + "".join(f"data: {line}\n" for line in json.dumps(SAID, indent=1).split("\n")) + "\n"
    ],
    "a character split between packets": [
        HOLA.encode()[: HOLA.index("¡") + 1],
        0.01,
        HOLA.encode()[HOLA.index("¡") + 1 :],
    ],
    "nulls everywhere": [delta(content=None, tool_calls=None), SAID, {"choices": None, "error": None}, DONE],
    "content as parts": [
        delta(content=[{"type": "thinking", "thinking": [{"text": "Hmm"}]}]),
        delta("stop", content=[{"type": "text", "text": "¡Hola\u2028µ!"}]),
    ],
    "thinking in the text": [*(delta(content=part) for part in ("\n<th", "ink>a < b</th", "ink>\n\n")), SAID],
    "DeepSeek: blank lines, then a whole reply": ["\n\n", 0.01, "\n", WHOLE],
    "a connection left open after [DONE]": [SAID, DONE, 3600],
}


@pytest.mark.parametrize("framing", FRAMINGS)
async def test_the_text_is_the_same_however_it_is_framed(connect, framing):
    link = connect(raw(*FRAMINGS[framing]), timeout=3600, idle_timeout=3600)
    assert (await link.ask()).message.text == "".join(link.shown) == "¡Hola\u2028µ!"


async def test_text_is_handed_over_as_it_arrives(connect):
    link = connect(raw(delta(content="<"), delta(content="5 s"), delta(content=" de espera"), 3600), idle_timeout=0.3)
    await link.error()
    assert link.shown == ["<5 s", " de espera"]


USAGES = {
    "OpenAI: the last chunk, with cached tokens": (
        [SAID, counted(1000, 30, prompt_tokens_details={"cached_tokens": 800})],
        (1000, 30, 800),
    ),
    "OpenAI: reasoning inside the completion": (
        [SAID, counted(10, 30, total_tokens=40, completion_tokens_details={"reasoning_tokens": 25})],
        (10, 30, 0),
    ),
    "Gemini: thinking only in the total": ([SAID, counted(10, 5, total_tokens=115)], (10, 105, 0)),
    "DeepSeek: cache hits": (
        [SAID, counted(100, 5, prompt_cache_hit_tokens=64, prompt_cache_miss_tokens=36)],
        (100, 5, 64),
    ),
    "vLLM: running totals": ([SAID, *(counted(9, n, prompt_tokens_details=None) for n in (1, 2, 3))], (9, 3, 0)),
    "zeros on the other chunks": ([counted(0, 0), SAID, counted(9, 3), counted(0, 0)], (9, 3, 0)),
    "beside the finish reason": ([{**SAID, "usage": counted(9, 3)["usage"]}], (9, 3, 0)),
    "under other names": ([SAID, {"usage": {"input_tokens": 9, "output_tokens": 3}}], (9, 3, 0)),
    "under x_groq": ([{**SAID, "x_groq": {"usage": counted(9, 3)["usage"]}}], (9, 3, 0)),
    "inside the choice": ([SAID, {"choices": [{"delta": {}, "usage": counted(9, 3)["usage"]}]}], (9, 3, 0)),
    "more cached than sent": ([SAID, counted(9, 3, cached_tokens=12)], (9, 3, 9)),
    "a cost that is no number": ([SAID, counted(9, 3, cost={"credits": "a few"})], (9, 3, 0)),
}


@pytest.mark.parametrize("shape", USAGES)
async def test_usage_is_read_in_every_shape(connect, shape):
    chunks, expected = USAGES[shape]
    tokens = (await connect(raw(*chunks, DONE)).ask()).tokens
    assert (tokens.input, tokens.output, tokens.cached_input) == expected


@pytest.mark.parametrize(
    "usage", [None, {}, counted(0, 0)["usage"], counted(-1, 3)["usage"], {"total_tokens": 9}, "n/a"]
)
async def test_missing_usage_is_not_zero_cost(connect, usage):
    reply = await connect(raw(SAID, {"usage": usage}, DONE), prices=PRICES).ask()
    assert (reply.tokens, reply.usd) == (None, None)


@pytest.mark.parametrize("stream", [True, False])
async def test_cached_tokens_are_billed_at_their_own_price(connect, stream):
    reply = await connect(say("Hola", usage=(1000, 50, 800)), prices=PRICES, stream=stream).ask()
    assert reply.usd == Decimal("0.00038")


@pytest.mark.parametrize(
    ("reported", "prices", "usd"),
    [
        ({"cost": 9.97e-05, "is_byok": False, "cost_details": {"upstream_inference_cost": 9.97e-05}}, {}, "0.0000997"),
        ({"cost": 0.0001, "is_byok": True, "cost_details": {"upstream_inference_cost": 0.002}}, {}, "0.0021"),
        ({"cost": 0}, {}, "0"),
        ({"cost": 0.5}, PRICES, "0.00014"),
    ],
)
async def test_a_reported_cost_is_used_unless_the_operator_set_a_price(connect, reported, prices, usd):
    assert (await connect(raw(SAID, counted(100, 20, **reported), DONE), prices=prices).ask()).usd == Decimal(usd)


@pytest.mark.parametrize(
    "written", [{"prompt_tokens_details": {"cache_write_tokens": 1000}}, {"cache_creation_input_tokens": 1000}]
)
async def test_writing_to_a_cache_costs_more(connect, written):
    link = connect(raw(SAID, counted(1000, 0, **written), DONE), name="claude-sonnet-4-5")
    assert (await link.ask()).usd == Decimal("0.00375")


async def test_a_call_is_priced_in_the_tier_that_served_it_or_else_the_one_asked_for(connect):
    replies = [raw({**SAID, "service_tier": tier}, counted(1000, 0), DONE) for tier in ("priority", "default", None)]
    link = connect(*replies, name="gpt-5.4", extra_body={"service_tier": "priority"})
    assert [(await link.ask()).usd for _ in replies] == [Decimal("0.005"), Decimal("0.0025"), Decimal("0.005")]


ROWS = json.dumps([{"account": f"agt-{number}", "available_micros": number * 7919} for number in range(400)])


@pytest.mark.parametrize("kept", [2050, 4096])
async def test_a_prompt_that_the_server_cut_is_no_success(connect, kept):
    failure = await connect(say("Hola", usage=(kept, 5))).error(prompt(text=ROWS))
    assert "OLLAMA_CONTEXT_LENGTH" in str(failure)
    assert (failure.retryable, failure.tokens.input) == (False, kept)


async def test_a_long_message_that_the_server_dropped_is_noticed(connect):
    thread = prompt(AssistantMessage(text="Noted."), UserMessage(text="And the first?"), text=ROWS)
    assert "cut the prompt" in str(await connect(say("Hola", usage=(300, 5))).error(thread))


@pytest.mark.parametrize(("count", "detect"), [(len(ROWS) // 4, True), (100, True), (2050, False)])
async def test_an_estimate_or_a_placeholder_is_not_taken_for_a_cut(connect, count, detect):
    link = connect(say("Hola", usage=(count, 5)), detect_truncation=detect)
    assert (await link.ask(prompt(text=ROWS))).message.text == "Hola"


async def test_a_deployment_is_priced_as_its_model(connect):
    assert (await connect(say("Hola"), name="prod-eu").ask()).usd is None
    assert (await connect(say("Hola"), name="prod-eu", priced_as="gpt-4o-mini").ask()).usd == Decimal("0.000027")


@pytest.mark.parametrize("stream", [True, False])
@pytest.mark.parametrize(
    ("reply", "said", "retryable"),
    [
        (say("Half an", finish="length"), "max_output_tokens", False),
        (use(("get_balance", {"account": "a"}), finish="length"), "max_output_tokens", False),
        (say("Half an", finish="content_filter"), "content filter", False),
        (say("", fields={"refusal": "I cannot help."}), "I cannot help", False),
        (say("Half an", finish="insufficient_system_resource"), "could not finish", True),
        (say("Half an", finish="abort"), "could not finish", True),
        (say("", finish="function_call_filter: MALFORMED_FUNCTION_CALL"), "could not finish", True),
        (say("<think>Only thinking"), "empty reply", True),
        (say(" \n"), "empty reply", True),
    ],
)
async def test_an_unfinished_reply_is_no_success_and_its_usage_counts(connect, stream, reply, said, retryable):
    error = await connect(reply, stream=stream).error()
    assert said in str(error)
    assert (error.retryable, error.billable, error.tokens) == (retryable, True, Tokens(input=100, output=20))


BREAKS = {
    "the stream just ends": ([], False, "before the reply was complete"),
    "the stream ends inside a chunk": (['data: {"choices": [{"de'], False, "before the reply was complete"),
    "the connection breaks": ([0.05], True, "before the reply was complete"),
    "a chunk is garbage": (["data: oops\n\n", delta("stop"), DONE], False, "not a chat completion"),
    "OpenRouter": (
        [{**delta("error"), "error": {"code": 502, "message": "Provider gone"}}, DONE],
        False,
        "Provider gone",
    ),
    "OpenRouter, in the choice": ([{"choices": [{"error": {"message": "Provider gone"}}]}], False, "Provider gone"),
    "vLLM": ([{"object": "error", "message": "Engine dead", "code": 500}, DONE], False, "Engine dead"),
    "llama.cpp": (['error: {"code": 500, "message": "Slot lost"}\n\n', DONE], False, "Slot lost"),
    "Ollama": (['{"error": "runner stopped"}\n'], False, "runner stopped"),
    "a named event": (['event: error\ndata: {"message": "Overloaded"}\n\n', DONE], False, "Overloaded"),
}


@pytest.mark.parametrize("kind", BREAKS)
async def test_a_stream_that_fails_midway_is_retried_and_what_it_used_counts(connect, kind):
    ending, drop, said = BREAKS[kind]
    error = await connect(raw(piece(0, "x", "list_accounts", "{}"), counted(50, 2), *ending, drop=drop)).error()
    assert said in str(error)
    assert (error.retryable, error.billable, error.tokens) == (True, True, Tokens(input=50, output=2))


async def test_a_filter_that_speaks_after_the_end_is_heard(connect):
    error = await connect(raw(SAID, {"choices": [{"finish_reason": "content_filter"}]}, DONE)).error()
    assert "content filter" in str(error)


async def test_a_finished_reply_outlives_its_connection(connect):
    assert (await connect(raw(SAID, counted(9, 3), 0.05, drop=True)).ask()).tokens == Tokens(input=9, output=3)


@pytest.mark.parametrize("start", ["data: ", '{"a": "'])
async def test_an_endless_reply_is_cut_off(connect, start):
    error = await connect(raw(start, 0, *[b"x" * 2**20] * 33, 3600)).error()
    assert "more than 32 MB" in str(error)
    assert not error.retryable
