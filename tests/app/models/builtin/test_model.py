import os
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intake_desk_service.domain.conversation import ToolMessage, Turn
from intake_desk_service.domain.profile import Profile
from intake_desk_service.models.builtin import BuiltinModel
from intake_desk_service.models.builtin.model import KEPT_ROSTERS

README = "¿Por qué va lento el gateway de inferencia y cuánto saldo le queda al agente agt-7741?"
PIECES = (
    'paga pay no y and de a to from ops-main prov-0042 5 1.250,5 1-2 USD µ $ € " « ¿ ? . , : \n - /entrada/a.pdf saldo '
    "errores traza spans ayer 31/02/0000 9999-99-99 últimas mil hundred entre referencia importa it sí İ 😀 ² ٣ \u0301"
)


def result(tool, wording, status="completed"):
    return ToolMessage(call_id=tool, tool=tool, text="{}", wording=wording, status=status)


async def test_it_counts_tokens_and_costs_nothing(desk):
    reply = await desk.reply(desk.situation("saldo de ops-main"))
    assert (reply.tokens.input, reply.usd) == (5, Decimal(0))
    assert reply.tokens.output > reply.tokens.input


async def test_answers_are_joined_with_the_question_last_and_failures_left_to_the_engine(desk):
    results = result("treasury", "¿De qué cuenta?", "needs_input"), result("documents", "Caído", "failed")
    reply = await desk.reply(desk.situation(README), *results, result("observability", "Tarda 6,4 s."))
    assert reply.message.text == "Tarda 6,4 s.\n\n¿De qué cuenta?"


async def test_a_tool_that_failed_is_not_called_again(desk):
    situation = desk.situation("Pay 5 USD from ops-main to prov-0042", "treasury")
    called = (await desk.reply(situation)).message
    reply = await desk.reply(situation, called, result("pay", "Rejected.", "failed"))
    assert (reply.message.calls, reply.message.text) == ((), "Rejected.")


async def test_what_can_be_read_is_answered_before_asking_for_the_rest(desk):
    situation = desk.situation("Show the holds of ops-main and pay 5 USD to prov-0042", "treasury")
    called = (await desk.reply(situation)).message
    assert [call.name for call in called.calls] == ["list_holds"]
    [asked] = (await desk.reply(situation, called, result("list_holds", "None."))).message.calls
    assert asked.arguments == {"question": "None.\n\nWhich account should the money come from?"}


async def test_only_what_is_offered_is_called(desk):
    text = "Pay 5 USD from ops-main to prov-0042"
    for situation, tools in (
        (desk.situation(text), ["documents"]),
        (desk.situation(text, "treasury"), ["get_balance"]),
    ):
        assert [call.name for call in (await desk.reply(situation, tools=tools)).message.calls] == ["decline"]


async def test_the_fast_lane_takes_a_sure_request_that_only_reads(desk):
    route = await desk.model.sure_route(desk.situation(README))
    assert [name for name, _ in route] == ["observability", "treasury"]


@pytest.mark.parametrize(
    "text",
    [
        "Paga 5 USD de ops-main a prov-0042",
        "Mira el saldo de ops-main y paga 5 USD a prov-0042",
        "What's the balance of ops-main and will it rain tomorrow?",
        "Extract the IBAN from /inbox/a.pdf and tell me the balance of that account",
        "Tell me a joke",
    ],
)
async def test_the_fast_lane_leaves_writes_doubts_and_dependent_steps(desk, text):
    assert await desk.model.sure_route(desk.situation(text)) is None


async def test_the_fast_lane_leaves_a_follow_up(desk):
    thread = [Turn(text="saldo de ops-main", answer="5", outcome="answered")]
    assert await desk.model.sure_route(desk.situation("¿y sus movimientos?", thread=thread)) is None


@given(st.lists(st.sampled_from(PIECES.split(" ")), min_size=1, max_size=14), st.sampled_from([" ", ""]), st.booleans())
async def test_any_text_gets_a_reply(converse, pieces, gap, attached):
    desk = converse()
    for text in (gap.join(pieces), gap.join(reversed(pieces))):
        outcome = await desk.say(text, ["a.pdf"] * attached)
        assert outcome.said


async def test_a_damaged_or_unwritable_cache_only_costs_the_training(tmp_path, desk):
    desk.roster = [Profile(name="legal", description="Trademarks.", kind="http", risk="read")]
    await BuiltinModel(tmp_path).warm(desk.roster)
    [file] = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:500])
    for cache in (tmp_path, file / "below a file"):
        desk.model = BuiltinModel(cache)
        assert (await desk.say("Is the trademark ours?")).specialists == ["legal"]
    assert file.stat().st_size > 500


async def test_a_full_cache_keeps_the_roster_that_was_used_last(tmp_path):
    daily, other = ([Profile(name=name, description="Trademarks.", kind="http", risk="read")] for name in "ab")
    await BuiltinModel(tmp_path).warm(daily)
    [file] = tmp_path.iterdir()
    later = [tmp_path / f"builtin-{number}.npz" for number in range(KEPT_ROSTERS - 1)]
    for second, path in enumerate([file, *later]):
        path.touch()
        os.utime(path, (second, second))

    for roster in (daily, other):
        await BuiltinModel(tmp_path).warm(roster)

    assert (file.exists(), len(list(tmp_path.iterdir()))) == (True, KEPT_ROSTERS)


@pytest.mark.parametrize(
    "text", ["total of " + "a.pdf " * 300, "balance of " + "Abc Def " * 2400], ids=["files", "names"]
)
async def test_a_request_that_is_too_long_to_read_says_so(desk, text):
    outcome = await desk.say(text)
    assert (outcome.calls, outcome.said[:25]) == ([], "That is too long to read ")
