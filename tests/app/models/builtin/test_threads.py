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
    assert (await desk.say("What is failing?")).calls == [("find_errors", {})]


async def test_the_reply_to_a_question_completes_the_request(desk):
    assert (await desk.say("What's on hold?")).asked == "Which account do you mean?"
    assert (await desk.say("ops-main")).calls == [("list_holds", {"account": "ops-main"})]


async def test_a_file_sent_in_reply_completes_the_request(desk):
    assert "Attach it" in (await desk.say("Extract the total")).asked
    assert (await desk.say("here it is", ["a.pdf"])).calls == [("extract_fields", {"document": "id-a.pdf"})]


async def test_a_new_request_after_a_question_is_not_taken_for_its_reply(desk):
    await desk.say("saldo")
    assert (await desk.say("¿por qué va lento checkout?")).specialists == ["observability"]


async def test_a_file_attached_earlier_is_remembered(desk):
    await desk.say("¿Qué es esto?", ["mi factura.pdf"])
    assert (await desk.say("¿y el total?")).calls == [("extract_fields", {"document": "mi factura.pdf"})]


async def test_the_question_stays_bounded_in_a_long_thread(desk):
    for _ in range(30):
        outcome = await desk.say("¿y el saldo de ops-main?")
    assert outcome.questions["treasury"].count("\n") == 3


async def test_a_specialist_spoken_to_directly_follows_its_own_thread(desk):
    thread = [Turn(text="Muéstrame los movimientos", answer="¿De qué cuenta?", outcome="needs_input")]
    [call] = (await desk.reply(desk.situation("ops-main", "treasury", thread=thread))).message.calls
    assert (call.name, call.arguments) == ("list_movements", {"account": "ops-main"})
