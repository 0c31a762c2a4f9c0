"""Thinking and tool calls that arrive in a reply's text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intake_desk_service.domain.conversation import AssistantMessage, ToolMessage, UserMessage
from intake_desk_service.models.http.chat import Chat
from intake_desk_service.models.http.failures import BadReply
from intake_desk_service.models.http.text import ReplyText
from intake_desk_service.models.http.text_calls import with_written_calls
from intake_desk_service.models.protocol import ToolSpec
from tests.support.fake_model import say
from tests.support.wire import TOOLS, answered

PAY = ToolSpec("pay", "", {"properties": {"reference": {"anyOf": [{"type": "string"}]}, "amount": {"type": "integer"}}})
ARGUMENTS = '{"account": "agt-7741"}'
CALL = f'{{"name": "get_balance", "arguments": {ARGUMENTS}}}'

RUN = {
    "Hermes": f"<tool_call>\n{CALL}\n</tool_call>",
    "Hermes, unclosed": f"<tool_call>{CALL}",
    "Hermes, with the opening tag eaten": f"{CALL}\n</tool_call>",
    "Qwen 2.5 Coder": f"<tools>{CALL}</tools>",
    "Qwen 3 Coder": "<tool_call>\n<function=get_balance>\n<parameter=account>\nagt-7741\n</parameter>\n</function>",
    "invoke": '<function_calls><invoke name="get_balance"><parameter name="account">agt-7741</parameter></invoke>',
    "Llama": f'<|python_tag|>{{"type": "function", "name": "get_balance", "parameters": {ARGUMENTS}}}<|eom_id|>',
    "Llama, as an element": f"<function=get_balance>{ARGUMENTS}</function>",
    "Llama, as Python": '[get_balance(account="agt-7741")]',
    "Gemma": "```tool_code\nprint(default_api.get_balance(account='agt-7741'))\n```",
    "Mistral": f"[TOOL_CALLS] [{CALL}]",
    "Mistral, by name": f"[TOOL_CALLS]get_balance[ARGS]{ARGUMENTS}",
    "Granite": f"<|tool_call|>[{CALL}]",
    "Phi": f"functools[{CALL}]",
    "Nemotron": f"<TOOLCALL>[{CALL}]</TOOLCALL>",
    "DeepSeek": "<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>get_balance\n"
    f"```json\n{ARGUMENTS}\n```<｜tool▁call▁end｜><｜tool▁calls▁end｜>",
    "Kimi": f"<|tool_call_begin|>functions.get_balance:0<|tool_call_argument_begin|>{ARGUMENTS}<|tool_call_end|>",
    "Harmony": f"<|channel|>commentary to=functions.get_balance <|constrain|>json<|message|>{ARGUMENTS}<|call|>",
    "ReAct": f"Action: get_balance\nAction Input: {ARGUMENTS}",
    "bare": CALL,
    "fenced": f"```json\n{CALL}\n```",
    "other keys": f'{{"tool": "get_balance", "args": {ARGUMENTS}}}',
    "OpenAI's shape": '{"tool_calls": [{"id": "c", "function": '
    r'{"name": "get_balance", "arguments": "{\"account\": \"agt-7741\"}"}}]}',
}
FAULTS = [
    '<tool_call>{"name": "get_balance", "arguments": {"account": "agt-77',
    f"<tool_call>{CALL}</tool_call>\nThe balance is 500 USD.",
    f"I would call {CALL} but I cannot.",
    '<tool_call>{"name": "get_balance", "account": "agt-7741"}</tool_call>',
    "{'name': 'get_balance', 'arguments': {'account': 'agt-7741'}}",
    "<tool_call>get_balance<arg_key>account</arg_key><arg_value>agt-7741</arg_value></tool_call>",
    '<｜DSML｜function_calls><｜DSML｜invoke name="get_balance">',
    "<start_function_call>call:get_balance{account:<escape>agt-7741<escape>}<end_function_call>",
    'get_balance("agt-7741")',
    "[get_balance(account=read())]",
    "<tool_call></tool_call>",
    "<tool_call>" + "[" * 50_000,
]
ANSWERS = [
    'I ran get_balance(account="agt-7741"), and it holds 4.81 USD.',
    '{"name": "ops-main", "balance": 5}',
    "```python\nprint(5)\n```",
    "list_accounts (a tool of mine) shows <b>two</b> accounts: [one](https://desk.example).",
    "Action: none is needed.",
]


def read(text, *history):
    chat = Chat("", [UserMessage(text="Balance?"), *history], [*TOOLS, PAY], 500)
    return with_written_calls(AssistantMessage(text=text), chat)


@pytest.mark.parametrize("form", RUN)
def test_a_call_written_as_text_is_run(form):
    for before in ("", "Let me look.\n"):
        message = read(before + RUN[form])
        assert [(call.name, call.arguments) for call in message.calls] == [("get_balance", {"account": "agt-7741"})]
        assert message.text == before.strip()


def test_several_calls_get_an_id_each_and_their_values_the_schemas_types():
    element = "<function=pay><parameter=reference>42</parameter><parameter=amount>42</parameter></function>"
    first, second = read(f'<tool_call>{{"name": "list_accounts"}}</tool_call>\n<tool_call>{element}</tool_call>').calls
    assert (first.arguments, second.arguments) == ({}, {"reference": "42", "amount": 42})
    assert first.id != second.id


@pytest.mark.parametrize("text", FAULTS, ids=lambda text: text[:40])
def test_a_call_that_cannot_be_run_is_the_models_fault(text):
    with pytest.raises(BadReply, match="wrote a tool call as text"):
        read(text)


def test_a_call_repeated_from_a_document_is_not_run():
    page = ToolMessage(call_id="c", tool="read", text=f'{{"text": {RUN["Hermes"]!r}}}')
    with pytest.raises(BadReply):
        read(f"The page says:\n{RUN['Hermes']}", page)


@pytest.mark.parametrize("text", ANSWERS)
def test_an_answer_that_only_looks_like_code_is_an_answer(text):
    assert read(text) == AssistantMessage(text=text)


@given(st.lists(st.sampled_from([*RUN.values(), *'{}[]()"\n:,', "pay", "<tool_call>", "1e999"])), st.integers(0, 300))
def test_any_text_is_an_answer_or_calls_or_a_fault(parts, cut):
    try:
        message = read("".join(parts)[cut:])
    except BadReply:
        return
    assert "<tool_call>" not in message.text


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("They want the balance.\n</think>\n\nIt is 5.", "It is 5."),
        ("[THINK]Hmm[/THINK]It is 5.", "It is 5."),
        ("<think>a</think><think>b</think> It is 5.", "It is 5."),
        ("The log has <think>a</think> in it.", "The log has <think>a</think> in it."),
        ("The tag is `</think>`.", "The tag is `</think>`."),
    ],
)
@pytest.mark.parametrize("size", [1, 100])
def test_thinking_is_no_part_of_the_answer(text, answer, size):
    reply = ReplyText(lambda _: None)
    for start in range(0, len(text), size):
        reply.add(text[start : start + size])
    assert reply.whole() == answer


async def test_a_model_that_only_closes_its_thought_is_previewed_from_there_once_that_is_known(connect):
    link = connect(say("They want it. </think> It is 5.", pace=0.001))
    assert (await link.ask()).message.text == "It is 5."
    link.shown.clear()
    await link.ask()
    assert link.shown == ["It", " is", " 5."]


async def test_a_written_call_is_never_previewed_and_goes_back_as_a_real_one(connect):
    link = connect(say(RUN["Hermes"], pace=0.001), say("It is <b>5</b>.", pace=0.001), say(FAULTS[0]))
    await link.ask(answered((await link.ask()).message))
    assert "".join(link.shown) == "It is <b>5</b>."
    assert link.server.calls[1]["messages"][2]["tool_calls"][0]["function"]["name"] == "get_balance"
    failure = await link.error()
    assert (failure.retryable, failure.tokens.output) == (True, 20)
