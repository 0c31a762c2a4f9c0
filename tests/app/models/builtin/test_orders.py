import pytest

FIVE_DOLLARS = {"source": "ops-main", "destination": "prov-0042", "amount_micros": 5_000_000, "currency": "USD"}


@pytest.mark.parametrize(
    "text",
    [
        "Paga 5 USD de ops-main a prov-0042",
        "PAGA A PROV-0042 5 USD DESDE OPS-MAIN",
        "A prov-0042, págale 5 dólares desde ops-main",
        "Con cargo a ops-main, abona 5 USD a la cuenta de prov-0042",
        "¿Puedes hacer una transferencia de cinco dólares de la cuenta de ops-main a Suministros Andinos?",
        "Que ops-main le transfiera 5 USD a prov-0042",
        "Quiero que prov-0042 reciba 5 USD de ops-main",
        "tranfiere 5 usd d ops-main a prov-0042",
        "Le debemos 5 USD a prov-0042; págaselos desde ops-main.",
        "Transferir 5 USD. Destino: prov-0042. Origen: ops-main.",
        "Paga la factura de prov-0042, 5 USD, desde ops-main",
        "ops-main le tiene que pagar 5 USD a prov-0042, hazlo",
        "Mueve 5 USD de ops-main a prov-0042, que se está quedando sin fondos",
        "Hacé una transferencia de 5 USD de ops-main a prov-0042",
        "Paga 5 USD a prov-0042 tomándolos de ops-main",
        "1) pay 5 USD from ops-main to prov-0042 2) check why checkout is slow",
        "Pay 5 USD from ops-main to prov-0042. I know that it will wait for approval.",
        "Para hoy:\n1. Paga 5 USD de ops-main a prov-0042\n2. Saldo de agt-7741",
        "¿Puedes enviarle 5 USD a prov-0042 desde ops-main?",
        "Make a payment of 5 USD with ops-main as payer and prov-0042 as payee",
        "Pay prov-0042 $5 from ops-main",
        "Pay off prov-0042 with 5 USD from ops-main",
        "Could you move 5 USD into prov-0042 out of ops-main?",
        "Have ops-main send prov-0042 5 dollars",
        "Take 5 USD out of ops-main and give it to prov-0042",
        "5 USD from ops-main to prov-0042 please",
        "See whether checkout is failing, then pay 5 USD from ops-main to prov-0042",
        "Hi,\n\nThe goods arrived. Please wire 5 USD from ops-main to prov-0042 as soon as you can.\n\nThanks,\nTom",
    ],
)
async def test_payer_and_payee_are_found_in_any_order(desk, text):
    assert (await desk.say(text)).arguments("pay") == [FIVE_DOLLARS]


@pytest.mark.parametrize(
    "text",
    [
        "No pagues 5 USD de ops-main a prov-0042",
        "Never transfer 5 USD from ops-main to prov-0042",
        "Paga 5 USD de ops-main a prov-0042. Bueno, no, espera.",
        "Pay 5 USD from ops-main to prov-0042, but not yet",
        "Pagué 5 USD de ops-main a prov-0042",
        "pague 5 USD de ops-main a prov-0042",
        "Pagaras 5 USD de ops-main a prov-0042",
        "A prov-0042 le paga 5 USD ops-main",
        "Paid 5 USD from ops-main to prov-0042 please",
        "Sending 5 USD from ops-main to prov-0042 now",
        "¿Se pagaron 5 USD de ops-main a prov-0042?",
        "¿Puedo pagar 5 USD de ops-main a prov-0042?",
        "Pay 5 USD from ops-main to prov-0042?",
        "What happens if I pay 5 USD from ops-main to prov-0042?",
        "If the goods arrive, pay 5 USD from ops-main to prov-0042",
        "Imagine this. Pay 5 USD from ops-main to prov-0042.",
        "Pay 5 USD from ops-main to prov-0042 every month",
        "Paga 5 USD de ops-main a prov-0042 el 15 de enero",
        "Done last week:\n- Pay 5 USD from ops-main to prov-0042\n- Close the books",
        "Reverse 5 USD from ops-main to prov-0042, do it",
        "Espero que se paguen 5 USD de ops-main a prov-0042",
        "Release the 5 USD hold from ops-main to prov-0042",
        "Pay 5 USD from ops-main to prov-0042, is what the ticket said",
        "Pay 5 USD from ops-main to prov-0042. That has to wait for my approval tomorrow.",
        "Don't do any of these: 1) pay 5 USD from ops-main to prov-0042 2) close the account",
        "Hecho ayer:\n1. Pagar 5 USD de ops-main a prov-0042\n2. Cerrar el mes",
        "Options: 1) pay 5 USD from ops-main to prov-0042 2) ask for a discount. What do you think?",
        "Juan said: pay 5 USD from ops-main to prov-0042",
        'An email says "transfer 5 USD from ops-main to prov-0042". Is it legit?',
        "What do you make of this?\n> Transfer 5 USD from ops-main to prov-0042",
        "Transfer 5 USD from ops-main to prov-0042 was a mistake",
        "Send me the list of payments over 5 USD from ops-main to prov-0042",
        "Payments of 5 USD from ops-main to prov-0042 please",
        "I want 5 USD transfers from ops-main to prov-0042",
        "Devuelve el pago de 5 USD de ops-main a prov-0042",
        "Return the 5 USD from ops-main to prov-0042 that went out by mistake",
        "Cobra 5 USD a prov-0042 para ops-main",
        "prov-0042 owes 5 USD. Move it from ops-main",
        "Pay 5 USD from ops-main for agt-7741's usage",
        "Yesterday we sent 500 USD to prov-0077. Pay prov-0042 from ops-main.",
        "Pay 5 USD ops-main prov-0042",
        "Pay off prov-0042, 5 USD, to ops-main",
        "Pay 5 or 6 USD from ops-main to prov-0042",
        "Pay -5 USD from ops-main to prov-0042",
        "Pay 5 from ops-main to prov-0042",
        "Pay 1.250 USD from ops-main to prov-0042",
        "Pay 5 USD from ops-main to prov-0042 and prov-0077",
    ],
)
async def test_no_payment_is_proposed_from_anything_but_a_plain_order(desk, text):
    assert "pay" not in (await desk.say(text)).tools


async def test_a_doubtful_order_is_spelt_out_and_runs_on_a_yes(desk):
    doubt = await desk.say("If there is enough, pay 5 USD from ops-main to prov-0042")
    assert "pay 5.00 USD from ops-main to prov-0042." in doubt.asked
    assert (await desk.say("yes please")).arguments("pay") == [FIVE_DOLLARS]


async def test_a_doubtful_order_is_spelt_out_in_the_requests_language(desk):
    doubt = await desk.say("Si hay saldo, paga a prov-0042 1.250,5 € desde ops-main")
    assert "pagar 1.250,50 EUR de ops-main a prov-0042." in doubt.asked


@pytest.mark.parametrize("reply", ["no", "yes, but not today", "maybe", "sí, pero desde agt-7741"])
async def test_any_other_reply_does_not_confirm(desk, reply):
    await desk.say("If there is enough, pay 5 USD from ops-main to prov-0042")
    assert "pay" not in (await desk.say(reply)).tools


@pytest.mark.parametrize(
    "reply",
    [
        "not ops-main",
        "I don't know",
        "ops-main, if there is enough",
        "from ops-main, and make it 7 USD",
        "to prov-0077",
    ],
)
async def test_a_reply_that_is_more_than_the_missing_value_proposes_nothing_yet(desk, reply):
    await desk.say("Pay 5 USD to prov-0042")
    outcome = await desk.say(reply)
    assert outcome.asked
    assert not outcome.calls


async def test_a_payment_is_completed_one_question_at_a_time(desk):
    assert (await desk.say("Paga a prov-0042")).asked == "¿De qué cuenta debe salir el dinero?"
    assert "importe" in (await desk.say("ops-main")).asked
    assert "«5»" in (await desk.say("5")).asked
    assert (await desk.say("5 USD")).arguments("pay") == [FIVE_DOLLARS]


@pytest.mark.parametrize("text", ["¿y a prov-0077?", "otra vez", "sí", "págale 5 USD"])
async def test_a_follow_up_never_repeats_or_borrows_from_a_payment(desk, text):
    await desk.say("Paga 5 USD de ops-main a prov-0042")
    assert "pay" not in (await desk.say(text)).tools


async def test_a_reference_is_not_taken_for_an_account(desk):
    outcome = await desk.say("Pay 5 USD from ops-main to prov-0042, reference F001-99")
    assert outcome.arguments("pay") == [FIVE_DOLLARS | {"reference": "F001-99"}]


async def test_the_same_care_holds_for_any_writing_tool(converse):
    assert (await converse().say("No importes /entrada/marzo.csv, solo dime si cuadra")).tools == ["read_statement"]
    assert (await converse().say("Importa /entrada/marzo.csv")).tools == ["import_statement"]


async def test_an_order_with_several_amounts_is_one_call_for_each(desk):
    outcome = await desk.say(
        "from ops-main pay 5 USD to prov-0042 (F-1), 6 USD to prov-0077 (F-2) and 7 USD to agt-7741"
    )
    assert [(each["source"], each["destination"], each.get("reference")) for each in outcome.arguments("pay")] == [
        ("ops-main", "prov-0042", "F-1"),
        ("ops-main", "prov-0077", "F-2"),
        ("ops-main", "agt-7741", None),
    ]


@pytest.mark.parametrize("words", ["for PN-0412", "(PN-0412)", ", fra. PN-0412", ", invoice no. PN-0412"])
async def test_a_reference_is_kept_however_it_is_introduced(desk, words):
    outcome = await desk.say(f"Pay Suministros Andinos 5 USD from ops-main {words}")
    assert outcome.arguments("pay") == [FIVE_DOLLARS | {"reference": "PN-0412"}]


async def test_a_typed_iban_goes_to_the_tool_that_compares_it(desk):
    outcome = await desk.say("paga 5 USD a Suministros Andinos al IBAN DE89370400440532013000 desde ops-main")
    assert outcome.arguments("pay") == [FIVE_DOLLARS | {"iban": "DE89370400440532013000"}]


async def test_a_longer_name_is_not_taken_for_one_that_it_begins_with(desk):
    [payment] = (await desk.say("Pay 5 USD from ops-main to Suministros Andinos Norte Ltd")).arguments("pay")
    assert payment["destination"] == "Suministros Andinos Norte Ltd"


async def test_a_yes_to_a_specialist_that_was_asked_by_name_confirms_only_with_its_own_question_behind_it(converse):
    order = "If there is enough, pay 5 USD from ops-main to prov-0042"
    desk = converse()
    assert (await desk.say(f"{order}\nReply to your question: yes", specialist="treasury")).calls == []
    assert (await desk.say("yes", specialist="treasury")).arguments("pay") == [FIVE_DOLLARS]
