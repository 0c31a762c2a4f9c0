"""Each word is used, questioned or reported, for the bundled specialists and one with three phrases a tool."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intake_desk_service.domain.profile import Profile
from tests.app.models.builtin import helpdesk

HELPDESK = Profile.of(helpdesk.specialist)
GOOD = {
    "en": [
        "What is the balance of ops-main{}?",
        "Show the holds of ops-main{}",
        "List the movements of agt-7741{}",
        "Why is checkout slow{}?",
        "Errors in payments{}",
        "What is the total of /inbox/a.pdf{}?",
        "Pay 5 USD from ops-main to prov-0042{}",
        "Which tickets are open{}?",
        "Show ticket 42{}",
        "Close ticket 42{}",
    ],
    "es": [
        "¿Cuál es el saldo de ops-main{}?",
        "Movimientos de agt-7741{}",
        "¿Por qué va lento checkout{}?",
        "Paga 5 USD de ops-main a prov-0042{}",
        "¿Qué tickets hay abiertos{}?",
        "Cierra el ticket 42{}",
    ],
}
NAMES = st.sampled_from(["Marlow", "Quintana Vidal", "Okafor", "Zubiri"])
WORDS = st.sampled_from(["wholesale", "zeppelin", "nordic", "granel"])
DAYS = st.integers(1, 28)
NUMBERS = st.integers(101, 999)


def inserted(template, values):
    """The words to insert, and the part of them that must not be lost."""
    return values.map(lambda value: (template.format(value), str(value)))


INSERTS = {
    "en": st.one_of(
        inserted(" on {} January 2024", DAYS),
        inserted(" before 2024-02-{:02}", DAYS),
        inserted(" over {} EUR", NUMBERS),
        inserted(" for XK-{}", NUMBERS),
        inserted(" for {}", NAMES),
        inserted(" except {}", NAMES),
        inserted(" in the {} region", WORDS),
        inserted(", only the {} ones", WORDS),
        inserted(" and email it to {}", NAMES),
    ),
    "es": st.one_of(
        inserted(" el {} de enero de 2024", DAYS),
        inserted(" de más de {} euros", NUMBERS),
        inserted(" para XK-{}", NUMBERS),
        inserted(" de {}", NAMES),
        inserted(" en la zona {}", WORDS),
        inserted(" y avisa a {}", NAMES),
    ),
}
CASES = st.one_of(st.tuples(st.sampled_from(GOOD[language]), INSERTS[language]) for language in GOOD)


@pytest.fixture
def desk(converse):
    return converse(HELPDESK)


@pytest.mark.parametrize("template", [*GOOD["en"], *GOOD["es"]])
async def test_a_good_request_leaves_nothing_over(desk, template):
    outcome = await desk.say(template.format(""))
    assert (len(outcome.calls), outcome.unhandled, outcome.asked) == (1, [], None)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(CASES)
async def test_an_inserted_date_number_name_or_filter_is_used_questioned_or_reported(converse, case):
    template, (words, telling) = case
    plain = await converse(HELPDESK).say(template.format(""))
    outcome = await converse(HELPDESK).say(template.format(words))
    reported = any(telling in part for part in outcome.unhandled)
    used = outcome.calls != plain.calls and (
        telling.lower() in str(outcome.calls).lower() or "2024" in str(outcome.calls)
    )
    assert used or reported or outcome.asked or outcome.declined, outcome
    if {"pay", "close_ticket"} & set(outcome.tools):
        assert used or " and " in words or " y " in words, outcome


@pytest.mark.parametrize(
    "text",
    [
        "Hi team,\n\nHope you had a good weekend. I was away last week and lost track of things. Could you show me "
        "ticket 42?\n\nThanks,\nAna Ruiz\nFacilities, ext. 4410",
        "Hi,\n\nThe printer works again. Please close ticket 42.\n\nBest,\nTom",
        "Balance of ops-main? Appreciate it. Call me if you have questions. Keep up the good work!",
        "Saldo de ops-main, solo por curiosidad",
        "Balance of ops-main? Need it for the board. Lost it yesterday.",
        "Buenos días:\n\nDe cara a la auditoría del jueves necesito el saldo de ops-main.\n\nUn saludo,\nLuis Pardo",
    ],
)
async def test_greetings_signatures_and_background_are_not_left_over(desk, text):
    outcome = await desk.say(text)
    assert (len(outcome.calls), outcome.unhandled, outcome.asked) == (1, [], None)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("What's the balance of ops-main and will it rain tomorrow in Oslo?", "will it rain tomorrow in Oslo"),
        ("Why is checkout slow? and roll it back", "roll it back"),
        ("dime el saldo de ops-main y pásalo a dólares", "pásalo a dólares"),
        ("list the urgent tickets", "the urgent"),
        ("Balance of ops-main? E-mail it to my boss", "E-mail it to my boss"),
        ("Balance of ops-main. Forward it to accounting.", "Forward it to accounting"),
        ("Why is checkout slow? put it on a dashboard", "put it on a dashboard"),
        ("Errors in checkout. Tweet them.", "Tweet them"),
        ("Show the holds of ops-main and the weather", "the weather"),
        ("List the movements of ops-main, only weekends", "only weekends"),
        ("Movements of ops-main, only mornings", "only mornings"),
        ("Lístame lo que hay en /entrada", "en /entrada"),
        ("Which account has the most money?", "the most money"),
        ("¿Qué cuenta tiene más dinero?", "más dinero"),
        ("how does ops-main compare to last year", "compare"),
        ("Is the balance of ops-main higher than last month?", "higher than last month"),
    ],
)
async def test_what_no_tool_does_is_reported_in_the_persons_words(desk, text, left):
    outcome = await desk.say(text)
    assert (len(outcome.calls), outcome.unhandled) == (1, [left])


@pytest.mark.parametrize("text", ["page the payments oncall", "rollback checkout", "delete ticket 42"])
async def test_an_order_that_no_tool_carries_out_is_declined_with_no_question(desk, text):
    outcome = await desk.say(text)
    assert (outcome.specialists, outcome.said) == ([], "This desk has no tool that does that.")


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("Close the tickets older than 30 days", "older than 30 days"),
        ("Close 3 tickets", "3"),
        ("Close ticket 42 on 2027-03-03", "on 2027-03-03"),
        ("If it is fixed, close ticket 42\nReply to your question: yes", "If it is fixed"),
    ],
)
async def test_a_write_stops_for_any_word_that_it_cannot_apply(desk, text, quoted):
    outcome = await desk.say(text)
    assert outcome.calls == []
    assert f"“{quoted}”" in outcome.asked


async def test_a_yes_does_not_drop_the_words_in_silence(desk):
    await desk.say("Close ticket 42 on 2027-03-03")
    outcome = await desk.say("yes")
    assert (outcome.calls, outcome.unhandled) == ([("close_ticket", {"number": 42})], ["on 2027-03-03"])


async def test_each_attachment_goes_only_to_a_tool_that_can_read_it(desk):
    outcome = await desk.say("what are these?", ["a.pdf", "b.sta", "c.json"])
    assert {name: list(arguments.values()) for name, arguments in outcome.calls} == {
        "classify_document": ["id-a.pdf"],
        "read_statement": ["id-b.sta"],
        "summarize_traces": ["id-c.json"],
    }


async def test_an_attachment_that_nothing_reads_is_reported(desk):
    assert (await desk.say("Show ticket 42", ["a.pdf"])).unhandled == ["a.pdf"]


@pytest.mark.parametrize(
    ("text", "tools", "left"),
    [
        ("Is ops-main above 10,000 USD?", ["get_balance"], ["above 10,000 USD"]),
        ("balance of ops-main and agt-7741 added up", ["get_balance"] * 2, ["added up"]),
        ("sum of the balances of ops-main and agt-7741", ["get_balance"] * 2, ["sum"]),
        ("saldo de ops-main y lo que hay en /entrada", ["get_balance", "list_documents"], ["en /entrada"]),
    ],
)
async def test_no_other_question_is_answered_in_place_of_the_one_asked(desk, text, tools, left):
    outcome = await desk.say(text)
    assert ([name for name, _ in outcome.calls], outcome.unhandled) == (tools, left)


async def test_two_orders_with_only_a_comma_between_them_are_both_carried_out(desk):
    outcome = await desk.say("add the supplier, pay the invoice from ops-main", ["a.pdf"])
    assert [name for name, _ in outcome.calls] == ["add_supplier", "pay"]


@pytest.mark.parametrize("narrowing", ["Which of those are overdue?", "¿cuáles de esas están vencidas?"])
async def test_a_question_about_some_of_those_keeps_the_earlier_filters(desk, narrowing):
    [before] = (await desk.say("Which invoices over 500 EUR are due before June?")).arguments("list_invoices")
    assert {"above_micros", "due_until"} <= before.keys()
    assert (await desk.say(narrowing)).arguments("list_invoices") == [{**before, "state": "overdue"}]


@pytest.mark.parametrize("first", ["Tom said: add the supplier", "add the supplier if the IBAN is right"])
async def test_a_hedge_on_the_first_of_two_orders_lets_no_payment_by_unasked(desk, first):
    asked = await desk.say(f"{first}, pay the invoice from ops-main", ["a.pdf"])
    assert asked.calls == []
    assert "pay" not in (await desk.say("yes")).tools or "pay from ops-main" in asked.asked
