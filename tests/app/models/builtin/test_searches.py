"""Free words that a tool searches for, as in questions about money."""

import pytest

OUT = {"direction": "outgoing"}
OPS, FILE = {"account": "ops-main"}, {"file": "id-bank.csv"}


@pytest.mark.parametrize(
    ("text", "files", "calls"),
    [
        ("How much did ops-main pay to Suministros Andinos in total?", [], [OPS | {"payee": "prov-0042"}]),
        ("¿Cuánto gastó ops-main en alquiler?", [], [OPS | OUT | {"text": "alquiler"}]),
        ("What did we spend on office rent in this statement?", ["bank.csv"], [FILE | OUT | {"text": "office rent"}]),
        ("How much were the bank fees?", ["bank.csv"], [FILE | {"text": "fees"}]),
        ("How much did we spend in total?", ["bank.csv"], [FILE | OUT]),
        ("¿Cuánto gastamos en luz y agua?", [], [OUT | {"text": "luz"}, OUT | {"text": "agua"}]),
        ("Exporta a Excel los movimientos de ops-main", [], [OPS | {"export": True}]),
    ],
)
async def test_a_search_takes_the_words_that_the_tool_does_not_know(desk, text, files, calls):
    outcome = await desk.say(text, files)
    assert (outcome.calls, outcome.unhandled) == ([("list_movements", each) for each in calls], [])


async def test_a_party_that_is_ruled_out_is_not_the_one_searched_for(desk):
    outcome = await desk.say("Movements of ops-main except those to prov-0077")
    assert (outcome.arguments("list_movements"), outcome.unhandled) == ([OPS], ["except those to prov-0077"])


async def test_after_an_import_a_search_covers_all_that_was_imported(desk):
    await desk.say("Import this statement", ["bank.csv"])
    assert (await desk.say("How much did we spend on taxis?")).calls == [("list_movements", OUT | {"text": "taxis"})]


@pytest.mark.parametrize(
    ("text", "tool", "arguments"),
    [
        ("What was the balance on 3 March?", "read_statement", {"at": "2025-03-03"}),
        ("¿Cuál es el saldo final?", "read_statement", {"figures": ["closing"]}),
        ("Concilia esto con ops-main", "reconcile", OPS),
    ],
)
async def test_a_question_beside_a_statement_is_about_it(desk, text, tool, arguments):
    assert (await desk.say(text, ["bank.csv"])).calls == [(tool, FILE | arguments)]
