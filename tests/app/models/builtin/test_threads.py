import pytest

from intake_desk_service.domain.conversation import Turn


async def test_follow_ups_keep_the_account_and_the_tool_until_they_change_them(desk):
    await desk.say("¿Cuánto saldo le queda a agt-7741?")
    assert (await desk.say("¿y sus movimientos?")).calls == [("list_movements", {"account": "agt-7741"})]
    assert (await desk.say("¿y ops-main?")).calls == [("list_movements", {"account": "ops-main"})]
    [dated] = (await desk.say("¿y ayer?")).arguments("list_movements")
    assert (dated["account"], sorted(dated)) == ("ops-main", ["account", "since", "until"])
    assert (await desk.say("Cuéntame un chiste")).specialists == []


async def test_a_known_name_keeps_a_follow_up_with_its_specialist(desk):
    await desk.say("Why is checkout slow?")
    assert (await desk.say("and payments?")).calls == [("explain_latency", {"service": "payments"})]
    assert (await desk.say("What is failing?")).calls == [("find_errors", {"service": "payments"})]
    assert (await desk.say("Is anything failing?")).calls == [("find_errors", {})]


async def test_the_reply_to_a_question_completes_the_request(desk):
    assert (await desk.say("What's on hold?")).asked == "Which account do you mean?"
    assert (await desk.say("ops-main")).calls == [("list_holds", {"account": "ops-main"})]


async def test_a_file_sent_in_reply_completes_the_request(desk):
    assert "Attach it" in (await desk.say("Extract the total")).asked
    assert (await desk.say("here it is", ["a.pdf"])).calls == [
        ("extract_fields", {"document": "id-a.pdf", "fields": ["total"]})
    ]


async def test_a_new_request_after_a_question_is_not_taken_for_its_reply(desk):
    await desk.say("saldo")
    assert (await desk.say("¿por qué va lento checkout?")).specialists == ["observability"]


async def test_a_file_attached_earlier_is_remembered(desk):
    await desk.say("¿Qué es esto?", ["mi factura.pdf"])
    [(_, arguments)] = (await desk.say("¿y el vencimiento?")).calls
    assert arguments == {"document": "id-mi factura.pdf", "fields": ["due_date"]}
    outcome = await desk.say("Why is the inference gateway slow?")
    assert (outcome.calls, outcome.unhandled) == ([("explain_latency", {"service": "inference-gateway"})], [])


async def test_the_question_stays_bounded_in_a_long_thread(desk):
    for _ in range(30):
        outcome = await desk.say("¿y el saldo de ops-main?")
    assert outcome.questions["treasury"].count("\n") == 3


async def test_a_specialist_spoken_to_directly_follows_its_own_thread(desk):
    thread = [Turn(text="Muéstrame los movimientos", answer="¿De qué cuenta?", outcome="needs_input")]
    [call] = (await desk.reply(desk.situation("ops-main", "treasury", thread=thread))).message.calls
    assert (call.name, call.arguments) == ("list_movements", {"account": "ops-main"})


async def test_a_clock_time_alone_is_on_the_day_that_was_asked_about(desk):
    await desk.say("errors in checkout on 3 March")
    [window] = (await desk.say("and between 9:00 and 10:00?")).arguments("find_errors")
    assert window == {"service": "checkout", "since": "2025-03-03T09:00:00Z", "until": "2025-03-03T10:00:00Z"}


async def test_labelled_lines_from_an_older_desk_supply_values(desk):
    outcome = await desk.say("¿y sus retenciones?\nPregunta anterior: saldo de agt-7741", specialist="treasury")
    assert outcome.calls == [("list_holds", {"account": "agt-7741"})]


@pytest.mark.parametrize("text", ["no wait, cancel that", "scrap that", "olvídalo", "cancel the payment to prov-0042"])
async def test_a_write_can_be_taken_back(desk, text):
    await desk.say("Pay 5 USD from ops-main to prov-0042")
    assert (await desk.say(text)).calls == [("cancel_request", {})]


@pytest.mark.parametrize("text", ["don't cancel it", "cancel the payment to prov-0077", "cancel my gym membership"])
async def test_other_words_take_nothing_back(desk, text):
    await desk.say("Pay 5 USD from ops-main to prov-0042")
    assert "cancel_request" not in (await desk.say(text)).tools
