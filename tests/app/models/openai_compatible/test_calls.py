import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intake_desk_service.models.openai_compatible.calls import Calls
from intake_desk_service.models.openai_compatible.wire import CallDelta
from tests.support.fake_model import raw, say, use
from tests.support.wire import DONE, answered, delta, piece

A, B = '{"account":"a"}', '{"account":"b"}'
GET = "get_balance"
ONE = [(GET, {"account": "a"})]
TWO = [*ONE, (GET, {"account": "b"})]
BARE = [("list_accounts", {}), ("list_services", {})]

STREAMS = {
    "OpenAI: a header, then fragments": (
        [piece(0, "x", GET, ""), piece(0, arguments=A[:5]), piece(0, arguments=A[5:]), piece(1, "y", GET, B)],
        TWO,
    ),
    "interleaved": ([piece(0, "x", GET), piece(1, "y", GET), piece(1, arguments=B), piece(0, arguments=A)], TWO),
    "Ollama: two ids, both at index 0": ([piece(0, "x", GET, A), piece(0, "y", GET, B)], TWO),
    "two ids at index 0, in fragments": (
        [piece(0, "x", GET), piece(0, arguments=A), piece(0, "y", GET), piece(0, arguments=B)],
        TWO,
    ),
    "Gemini: no index": ([piece(None, "x", GET, A), piece(None, "y", GET, B)], TWO),
    "Gemini: no index, empty ids": ([piece(None, "", GET, A), piece(None, "", GET, B)], TWO),
    "Gemini: fragments with no index": ([piece(None, "x", GET, A[:5]), piece(arguments=A[5:])], ONE),
    "one id for both": ([piece(0, "x", GET, A), piece(1, "x", GET, B)], TWO),
    "one id and one index for both": ([piece(0, "x", GET, A), piece(0, "x", GET, B)], TWO),
    "no ids, one index, in fragments": (
        [piece(0, name=GET), piece(0, arguments=A), piece(0, name=GET), piece(0, arguments=B)],
        TWO,
    ),
    "id and name on every fragment": ([piece(0, "x", GET, A[:5]), piece(0, "x", GET, A[5:]), piece(0, "x", GET)], ONE),
    "the name again on an empty last fragment": ([piece(0, "x", GET, A), piece(0, None, GET, "")], ONE),
    "a new id on every fragment": (
        [piece(0, "x", GET, A[:5]), piece(0, "y", GET, A[5:9]), piece(0, "z", "", A[9:])],
        ONE,
    ),
    "a new index on every fragment": ([piece(0, "x", GET), piece(1, arguments=A[:5]), piece(2, arguments=A[5:])], ONE),
    "indexes from 1, a number for an id": ([piece(1, 7, GET, A), piece(2, 8, GET, B)], TWO),
    "vLLM: the id before the name": ([piece(0, "x"), piece(0, name=GET), piece(0, arguments=A)], ONE),
    "the name in two pieces": ([piece(0, "x", "get_"), piece(0, name="balance"), piece(0, arguments=A)], ONE),
    "a placeholder first": ([piece(0, "x", GET, "{}"), piece(0, arguments=A[:5]), piece(0, arguments=A[5:])], ONE),
    "the whole call again at the end": ([piece(0, "x", GET), piece(0, arguments=A), piece(0, "x", GET, A)], ONE),
    "llama.cpp: arguments as an object": ([piece(0, "x", GET, {"account": "a"})], ONE),
    "arguments encoded twice": ([piece(0, "x", GET, json.dumps(A))], ONE),
    "a namespace before the name": ([piece(0, "x", f"functions.{GET}", A)], ONE),
    "no arguments, as an empty string": ([piece(0, "x", "list_accounts", ""), piece(1, "y", "list_services")], BARE),
    "no arguments, as null": ([piece(0, "x", "list_accounts", "null"), piece(1, "y", "list_services", "[]")], BARE),
    "no arguments, ids or indexes": ([piece(0, name="list_accounts"), piece(0, name="list_services")], BARE),
}


@pytest.mark.parametrize("finish", ["tool_calls", "stop"])
@pytest.mark.parametrize("dialect", STREAMS)
async def test_each_streamed_call_gets_its_own_arguments_and_id(connect, dialect, finish):
    chunks, expected = STREAMS[dialect]
    link = connect(raw(*chunks, delta(finish), DONE), say("Listo."))
    message = (await link.ask()).message
    assert [(call.name, call.arguments) for call in message.calls] == expected
    assert [call.problem for call in message.calls] == [None] * len(expected)
    # The server refuses a history with a missing or repeated id.
    assert (await link.ask(answered(message))).message.text == "Listo."


async def test_the_calls_of_a_whole_reply_are_never_merged(connect):
    call = {"id": "x", "index": 0, "function": {"name": GET, "arguments": A}}
    link = connect(raw(json.dumps({"choices": [{"message": {"tool_calls": [call, call]}}]})), stream=False)
    first, second = (await link.ask()).message.calls
    assert (first.id, first.arguments, second.arguments) == ("x", {"account": "a"}, {"account": "a"})
    assert second.id != "x"


async def test_an_id_that_an_earlier_turn_used_is_replaced(connect):
    link = connect(raw(piece(0, "call_0", GET, A), delta("tool_calls"), DONE))
    first = (await link.ask()).message
    second = (await link.ask(answered(first))).message
    assert first.calls[0].id == "call_0" != second.calls[0].id


@pytest.mark.parametrize("arguments", ['{"account": "a', A + B, "[1]", '"a"', '{"n": NaN}', '{"n": 1e999}', "[" * 5000])
async def test_broken_arguments_are_a_problem_for_the_model_and_the_history_stays_valid(connect, arguments):
    link = connect(use((GET, arguments)), say("Perdón."))
    message = (await link.ask()).message
    assert message.calls[0].arguments == {}
    assert "JSON" in message.calls[0].problem
    assert (await link.ask(answered(message))).message.text == "Perdón."


async def test_two_different_arguments_for_one_call_are_not_chosen_between(connect):
    link = connect(raw(piece(0, "x", GET, A), piece(0, arguments=B), delta("stop"), DONE))
    assert (await link.ask()).message.calls[0].problem


async def test_a_reply_with_endless_calls_is_refused(connect):
    assert "more than 128 tool calls" in str(await connect(use(*[(GET, A)] * 129)).error())


VALUES = st.recursive(st.sampled_from(["{", "}", "{}", '{"', 1]), lambda one: st.dictionaries(st.just("k"), one))


@given(
    st.lists(st.dictionaries(st.sampled_from("ab"), VALUES), min_size=1, max_size=3), st.integers(1, 9), st.booleans()
)
def test_arguments_survive_being_split_anywhere(all_arguments, size, same_index):
    calls = Calls([GET])
    for number, arguments in enumerate(all_arguments):
        index, text = 0 if same_index else number, json.dumps(arguments)
        calls.add(CallDelta(index=index, id=f"c{number}", function={"name": GET}), whole=False)
        for at in range(0, len(text), size):
            calls.add(CallDelta(index=index, function={"arguments": text[at : at + size]}), whole=False)
    assert [call.arguments for call in calls.finish("my-model", set())] == all_arguments
