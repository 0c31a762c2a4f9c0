"""The desk as the official A2A client finds it."""

import asyncio
from contextlib import aclosing

import pytest
from a2a.types import (
    CancelTaskRequest,
    GetTaskRequest,
    ListTasksRequest,
    Part,
    Role,
    SubscribeToTaskRequest,
    TaskState,
)
from a2a.utils import errors

from tests.app.api.protocols.agents import (
    BALANCE,
    PAYMENT,
    SLOW,
    VAGUE,
    a2a_client,
    got,
    message,
    metadata,
    request_of,
    sent,
    state,
    words,
)
from tests.support.desk import README_REQUEST

CARD = "/.well-known/agent-card.json"


def test_the_card_is_open_to_all_and_asks_for_a_key_only_where_one_is_needed(faced, demo_desk):
    card = faced.nobody.get(CARD)

    assert {skill["id"] for skill in card["skills"]} == {"observability", "documents", "treasury"}
    assert card["securitySchemes"]["bearer"]["httpAuthSecurityScheme"]["scheme"] == "Bearer"
    assert [list(each["schemes"]) for each in card["securityRequirements"]] == [["bearer"]]
    assert "securitySchemes" not in demo_desk.get(CARD)
    assert faced.nobody.http.post("/a2a", json={}).status_code == 401


def test_the_card_gives_the_address_that_the_client_used(faced):
    gateway = {"Host": "desk.example", "X-Forwarded-Proto": "https", "X-Forwarded-Prefix": "/intake"}
    (interface,) = faced.nobody.http.get(CARD, headers=gateway).json()["supportedInterfaces"]

    assert (interface["url"], interface["protocolVersion"]) == ("https://desk.example/intake/a2a", "1.0")


async def test_a_desk_with_no_configuration_streams_its_steps_then_the_answer_and_the_cost(demo_desk):
    async with a2a_client(demo_desk, streaming=True) as client:
        first, *steps, answer, last = [each async for each in client.send_message(message(README_REQUEST))]
        task = await got(client, first.task)

    request = demo_desk.request({"id": task.id})
    assert (state(first.task), state(last.status_update), state(task)) == ("submitted", "completed", "completed")
    assert "treasury calls get_balance" in [words(each.status_update) for each in steps]
    assert answer.artifact_update.artifact.parts[0].text == task.artifacts[0].parts[0].text == request["answer"]
    assert metadata(last.status_update)["cost"] == metadata(task)["cost"] == request["cost"]
    assert task.context_id == request["thread_id"]


async def test_text_with_unusual_line_breaks_survives_the_stream(faced):
    text = "Balance\u2028of\x85agt-7741\u2029ñ"
    async with a2a_client(faced.ana, streaming=True) as client:
        first, *_, last = [each async for each in client.send_message(message(text))]

    assert (first.task.history[0].parts[0].text, state(last.status_update)) == (text, "completed")


async def test_the_reply_to_a_question_continues_the_same_task(faced):
    async with a2a_client(faced.ana) as client:
        asked = await sent(client, message(VAGUE))
        again = await sent(client, message(VAGUE, to=asked))
        done = await sent(client, message("agt-7741", to=asked))
        recent = await client.get_task(GetTaskRequest(id=asked.id, history_length=1))
        with pytest.raises(errors.UnsupportedOperationError, match="has ended"):
            await sent(client, message("And ops-main?", to=asked))
        following = await sent(client, message("And ops-main?", context_id=asked.context_id))

    assert (state(asked), words(asked), state(again)) == ("input_required", "Of which account?", "input_required")
    assert (again.id, done.id, state(done)) == (asked.id, asked.id, "completed")
    assert [each.parts[0].text for each in done.history] == [VAGUE, "Of which account?"] * 2 + ["agt-7741"]
    assert [each.parts[0].text for each in recent.history] == ["agt-7741"]
    calls = [metadata(each)["cost"]["total"]["model_calls"] for each in (asked, again, done)]
    assert metadata(done)["task_cost"]["total"]["model_calls"] == sum(calls) > calls[-1]
    assert (following.id != asked.id, following.context_id) == (True, asked.context_id)


async def test_a_message_sent_again_runs_nothing_twice(faced):
    async with a2a_client(faced.ana) as client:
        question = message(VAGUE, Part(raw=b"notes", filename="notes.txt"))
        asked, asked_again = await asyncio.gather(sent(client, question), sent(client, question))
        reply = message("agt-7741", to=asked)
        done, done_again = [await sent(client, reply) for _ in range(2)]
        for changed in (question, reply):
            changed.message.parts[0].text = "Something else"
            with pytest.raises(errors.InvalidParamsError, match="messageId was already used"):
                await sent(client, changed)

    assert (asked_again, done_again) == (asked, done)
    assert len(faced.ana.get("/requests", thread_id=asked.context_id)["items"]) == 2


async def test_only_one_of_several_replies_at_once_is_taken(faced):
    async with a2a_client(faced.ana) as client:
        asked = await sent(client, message(VAGUE))
        replies = [sent(client, message("agt-7741", to=asked)) for _ in range(4)]
        results = await asyncio.gather(*replies, return_exceptions=True)

    assert sorted(type(each).__name__ for each in results) == ["Task", *["UnsupportedOperationError"] * 3]
    assert len(faced.ana.get("/requests", thread_id=asked.context_id)["items"]) == 2


async def test_declined_is_rejected_and_a_failure_says_why(faced):
    async with a2a_client(faced.ana) as client:
        declined = await sent(client, message("Write a poem"))
        failed = await sent(client, message(BALANCE, metadata={"budget": {"tokens": 5}}))

    assert (state(declined), words(declined).startswith("No poems here.")) == ("rejected", True)
    assert (state(failed), metadata(failed)["error"]["code"]) == ("failed", "budget_exceeded")
    assert words(failed) == request_of(faced.ana, failed)["error"]["message"]


async def test_no_message_decides_an_approval_and_the_stream_goes_on_when_a_person_does(faced):
    before = faced.boss.funds("prov-0042")[0]
    async with (
        a2a_client(faced.ana) as client,
        a2a_client(faced.boss) as admin,
        a2a_client(faced.ana, streaming=True) as watcher,
    ):
        task = await sent(client, message(PAYMENT))
        (approval,) = faced.ana.pending({"id": task.id})
        decision = {"approval_id": approval["id"], "decision": "approve"}
        with pytest.raises(errors.UnsupportedOperationError, match="no message can give"):
            await sent(client, message("Approved", to=task, metadata=decision))
        with pytest.raises(errors.InvalidRequestError, match="Only the caller"):
            await sent(admin, message("Approved", to=task, metadata=decision))
        await sent(admin, message(f"Approve {approval['id']}", metadata=decision))
        await sent(client, message("Yes, I approve", context_id=task.context_id))

        updates = watcher.subscribe(SubscribeToTaskRequest(id=task.id))
        waiting = (await anext(updates)).task
        assert (state(task), state(waiting)) == ("auth_required", "auth_required")
        assert approval["summary"] in words(waiting)
        assert [each["id"] for each in metadata(waiting)["pending_approvals"]] == [approval["id"]]
        assert faced.boss.funds("prov-0042")[0] == before

        faced.boss.approve(approval)
        states = [state(each.status_update) async for each in updates if each.HasField("status_update")]

    assert (set(states[:-1]), states[-1]) == ({"working"}, "completed")
    assert faced.boss.funds("prov-0042")[0] == before + 7


async def test_a_dropped_client_does_not_stop_its_task_and_can_subscribe_again(faced, held):
    async with a2a_client(faced.ana, streaming=True) as client, aclosing(client.send_message(message(SLOW))) as stream:
        task = (await anext(stream)).task
    async with a2a_client(faced.ana, streaming=True) as client:
        updates = client.subscribe(SubscribeToTaskRequest(id=task.id))
        assert state((await anext(updates)).task) in ("submitted", "working")
        held()
        *_, last = [each async for each in updates]
        with pytest.raises(errors.UnsupportedOperationError, match="has ended"):
            await anext(client.subscribe(SubscribeToTaskRequest(id=task.id)))

    assert state(last.status_update) == "completed"


async def test_a_task_is_cancelled_while_it_works_asks_or_awaits_approval_but_not_once_it_has_ended(faced, held):
    async with a2a_client(faced.ana) as client:
        for request in (message(SLOW, at_once=True), message(PAYMENT), message(VAGUE)):
            task = await sent(client, request)
            assert state(await client.cancel_task(CancelTaskRequest(id=task.id))) == "canceled"
            assert (state(now := await got(client, task)), metadata(now)["pending_approvals"]) == ("canceled", [])
        with pytest.raises(errors.UnsupportedOperationError, match="has ended"):
            await sent(client, message("agt-7741", to=task))
        done = await sent(client, message(BALANCE))
        with pytest.raises(errors.TaskNotCancelableError):
            await client.cancel_task(CancelTaskRequest(id=done.id))


async def test_tasks_are_listed_once_each_by_their_latest_message_in_pages(faced):
    async with a2a_client(faced.lister) as client:
        continued, asking, done = [await sent(client, message(text)) for text in (VAGUE, VAGUE, BALANCE)]
        await sent(client, message("agt-7741", to=continued))

        async def listed(**wanted):
            page = await client.list_tasks(ListTasksRequest(**wanted))
            return [task.id for task in page.tasks], page.total_size, page.next_page_token

        first, total, token = await listed(page_size=2)
        assert (first, total) == ([continued.id, done.id], 3)
        assert await listed(page_size=2, page_token=token) == ([asking.id], 3, "")
        assert await listed(status=TaskState.TASK_STATE_INPUT_REQUIRED) == ([asking.id], 1, "")
        assert await listed(context_id=done.context_id) == ([done.id], 1, "")
        assert await listed(status_timestamp_after=done.status.timestamp) == ([continued.id, done.id], 2, "")
        with pytest.raises(errors.InvalidParamsError, match="page token"):
            await listed(page_token="first")


async def test_a_files_bytes_arrive_whole_and_a_url_is_refused(faced):
    content = bytes(range(256)) * 8000
    async with a2a_client(faced.ana) as client:
        task = await sent(client, message(BALANCE, Part(raw=content, media_type="application/pdf")))
        with pytest.raises(errors.ContentTypeNotSupportedError, match="never fetches"):
            await sent(client, message(BALANCE, Part(url=f"{faced.model.origin}/invoice.pdf")))

    (file_id,) = request_of(faced.ana, task)["attachments"]
    assert faced.ana.http.get(f"/files/{file_id}/content").content == content


async def test_another_callers_task_is_not_found_by_any_operation(faced):
    async with a2a_client(faced.ana) as owner, a2a_client(faced.intern, streaming=True) as other:
        task = await sent(owner, message(VAGUE))
        for attempt in (
            lambda: got(other, task),
            lambda: other.cancel_task(CancelTaskRequest(id=task.id)),
            lambda: anext(other.subscribe(SubscribeToTaskRequest(id=task.id))),
            lambda: anext(other.send_message(message("agt-7741", to=task))),
        ):
            with pytest.raises(errors.TaskNotFoundError):
                await attempt()
        with pytest.raises(errors.InvalidParamsError, match="No thread"):
            await anext(other.send_message(message("agt-7741", context_id=task.context_id)))
        assert not (await other.list_tasks(ListTasksRequest(context_id=task.context_id))).tasks
        async with a2a_client(faced.auditor) as auditor:
            assert (await got(auditor, task)).id == task.id
            with pytest.raises(errors.InvalidRequestError, match="can cancel it"):
                await auditor.cancel_task(CancelTaskRequest(id=task.id))
        assert state(await got(owner, task)) == "input_required"


async def test_a_callers_scope_holds_and_metadata_cannot_widen_it(faced):
    wider = {"scope": {"max_risk": "destructive", "only": {"accounts": ["ops-main"]}}}
    async with a2a_client(faced.intern) as client:
        with pytest.raises(errors.InvalidRequestError, match="may not use documents"):
            await sent(client, message(BALANCE, metadata={"specialist": "documents"}))
        other, payment = [await sent(client, message(text, metadata=wider)) for text in ("Of ops-main", PAYMENT)]
        own = await sent(client, message(BALANCE))

    assert "available_micros" in own.artifacts[0].parts[0].text
    assert (state(other), list(other.artifacts)) == ("rejected", [])
    assert request_of(faced.intern, payment)["approvals"] == []


async def test_bad_input_is_refused_with_its_cause_and_stays_out_of_the_log(faced):
    cases = [
        (message(" "), "text: is empty"),
        (message("x" * 501), "the limit is 500"),
        (message("x", role=Role.ROLE_AGENT), "ROLE_USER"),
        (message("x", message_id="m" * 256), "at most 255"),
        (message("x", metadata={"specialist": "a-private-word"}), "The specialists are"),
        (message("x", metadata={"budget": {"tokens": -1}}), "budget.tokens"),
        (message("x", *[Part(raw=b"x")] * 21), "at most 20 files"),
    ]
    async with a2a_client(faced.ana) as client:
        for request, cause in cases:
            with pytest.raises(errors.InvalidParamsError, match=cause):
                await sent(client, request)
        with pytest.raises(errors.TaskNotFoundError):
            await client.get_task(GetTaskRequest(id="\0"))
        pushed = message(BALANCE)
        pushed.configuration.task_push_notification_config.url = faced.model.origin
        with pytest.raises(errors.PushNotificationNotSupportedError):
            await sent(client, pushed)
    async with a2a_client(faced.ana, headers={"Desk-Path": "a b c d"}) as client:
        with pytest.raises(errors.UnsupportedOperationError, match="passed through 4 desks"):
            await sent(client, message(BALANCE))

    assert "a-private-word" not in faced.ana.log


def test_a_malformed_call_gets_a_json_rpc_error_that_is_not_an_internal_one(faced):
    def call(method, params):
        return f'{{"jsonrpc": "2.0", "id": 1, "method": "{method}", "params": {params}}}'

    def sending(fields):
        return call("SendMessage", f'{{"message": {{"messageId": "odd", "role": "ROLE_USER", {fields}}}}}')

    bodies = [
        "",
        "[]",
        "[" * 5000,
        call("Approve", "{}"),
        call("SendMessage", "{}"),
        call("SendStreamingMessage", '{"message": {"parts": []}}'),
        call("GetTask", "{}"),
        call("ListTasks", '{"pageSize": 0}'),
        call("GetExtendedAgentCard", "{}"),
        sending(r'"parts": [{"text": "\ud800"}]'),
        sending('"parts": [{"data": {"n": 1e999}}]'),
        sending('"parts": [{"text": "x"}], "metadata": {"attachments": 3}'),
    ]
    headers = {"A2A-Version": "1.0", "X-Forwarded-Prefix": "/intake"}
    for body in bodies:
        reply = faced.ana.http.post("/a2a", content=body, headers=headers)
        assert (reply.status_code, reply.json()["error"]["code"] != -32603) == (200, True), (body[:200], reply.text)
