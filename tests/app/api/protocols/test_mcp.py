"""The desk as the official MCP client finds it."""

import asyncio
import base64
from contextlib import suppress

import pytest
from mcp import MCPError

from tests.app.api.protocols.agents import BALANCE, PAYMENT, SLOW, VAGUE, called, mcp_client, refused
from tests.support.desk import README_REQUEST

both_eras = pytest.mark.parametrize("mode", ["auto", "legacy"])


@both_eras
async def test_a_desk_with_no_configuration_answers_with_its_steps_and_its_full_cost(demo_desk, mode):
    steps = []

    async def note(progress, total, message):
        steps.append((progress, message))

    async with mcp_client(demo_desk, mode) as client:
        result = await client.call_tool("ask", {"text": README_REQUEST}, progress_callback=note)

    report = result.structured_content
    request = demo_desk.request({"id": report["request_id"]})
    assert (report["status"], report["outcome"]) == ("completed", "answered")
    assert result.content[0].text == report["answer"] == request["answer"]
    assert report["cost"] == request["cost"]
    assert set(report["cost"]["by_specialist"]) == {"observability", "treasury"}
    assert [number for number, _ in steps] == [event["seq"] for event in demo_desk.events(request)]
    assert "treasury calls get_balance" in [words for _, words in steps]


def test_one_post_is_answered_with_no_session_and_no_redirect(faced):
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "list_specialists"}}
    reply = faced.ana.http.post("/mcp", json=call, headers={"Accept": "application/json, text/event-stream"})

    assert (reply.status_code, "treasury" in reply.text, "mcp-session-id" in reply.headers) == (200, True, False)
    assert faced.ana.http.get("/mcp").status_code == 405


async def test_annotations_and_the_list_follow_what_the_caller_can_reach(faced):
    async def seen_by(caller):
        async with mcp_client(caller) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            listed = (await called(client, "list_specialists"))["specialists"]
        assert tools["ask"].input_schema["properties"]["specialist"]["enum"][:-1] == [each["name"] for each in listed]
        hints = tools["ask"].annotations
        reach = {tool["name"] for each in listed for tool in each["tools"]}
        return hints.read_only_hint, hints.destructive_hint, "pay" in reach, "documents" in tools["ask"].description

    assert await seen_by(faced.ana) == (False, True, True, True)
    assert await seen_by(faced.intern) == (True, False, False, False)


async def test_a_question_is_answered_in_its_thread_and_an_invented_figure_is_named(faced):
    async with mcp_client(faced.ana) as client:
        asked = await called(client, "ask", text=VAGUE)
        answered = await called(client, "ask", text="Invent, for agt-7741", thread_id=asked["thread_id"])

    assert (asked["outcome"], asked["answer"]) == ("needs_input", "Of which account?")
    assert (answered["thread_id"], answered["unverified_figures"]) == (asked["thread_id"], ["98765"])


async def test_a_spent_budget_is_an_error_that_still_reports_the_request(faced):
    async with mcp_client(faced.ana) as client:
        result = await client.call_tool("ask", {"text": BALANCE, "budget": {"tokens": 5}})

    assert (result.is_error, result.structured_content["error"]["code"]) == (True, "budget_exceeded")


async def test_a_file_arrives_whole_and_a_retry_with_its_key_makes_no_second_request(faced):
    content = bytes(range(256)) * 8
    file = {"name": "extracto ñ.bin", "content_base64": base64.encodebytes(content).decode()}
    arguments = {"text": BALANCE, "files": [file], "specialist": "treasury", "idempotency_key": "mcp-once"}
    async with mcp_client(faced.ana) as client:
        first, again = [await called(client, "ask", **arguments) for _ in range(2)]
        status, _ = await refused(client, "ask", **arguments | {"text": "Another"})

    (file_id,) = faced.ana.request({"id": first["request_id"]})["attachments"]
    assert (again, status, first["cost"]["supervisor"]["model_calls"]) == (first, 422, 0)
    assert faced.ana.http.get(f"/files/{file_id}/content").content == content


async def test_no_tool_decides_an_approval_even_for_an_admin_and_a_person_can(faced):
    before = faced.boss.funds("prov-0042")[0]
    async with mcp_client(faced.ana) as client, mcp_client(faced.boss) as admin:
        waiting = await called(client, "ask", text=PAYMENT)
        (approval,), request_id = waiting["pending_approvals"], waiting["request_id"]
        names = {tool.name for tool in (await admin.list_tools()).tools}
        with pytest.raises(MCPError, match="no such tool"):
            await admin.call_tool("approve", {"approval_id": approval["id"]})
        assert (await refused(admin, "get_request", request_id=request_id, decision="approve"))[0] == 422
        await called(admin, "ask", text=f"Approve {approval['id']}")
        await called(client, "ask", text="Yes, I approve", thread_id=waiting["thread_id"])
        still = await called(admin, "get_request", request_id=request_id, wait_seconds=0.1)

        assert names == {"ask", "get_request", "cancel_request", "list_specialists"}
        assert (still["status"], still["pending_approvals"]) == ("awaiting_approval", [approval])
        assert "prov-0042" in approval["summary"]
        assert faced.boss.funds("prov-0042")[0] == before

        ending = asyncio.create_task(called(client, "get_request", request_id=request_id, wait_seconds=30))
        await asyncio.sleep(0.1)
        faced.boss.approve(approval)
        assert (await ending)["outcome"] == "answered"
    assert faced.boss.funds("prov-0042")[0] == before + 7


@both_eras
async def test_a_dropped_client_does_not_stop_its_request(faced, held, mode):
    accepted = asyncio.Future()

    async def note(progress, total, message):
        if progress == 1:
            accepted.set_result(message.split()[-1])

    async def ask():
        async with mcp_client(faced.ana, mode) as client:
            await client.call_tool("ask", {"text": SLOW}, progress_callback=note)

    asking = asyncio.create_task(ask())
    request_id = await asyncio.wait_for(accepted, 30)
    asking.cancel()
    with suppress(asyncio.CancelledError):
        await asking
    held()

    assert faced.ana.finished({"id": request_id})["outcome"] == "answered"


async def test_a_request_that_outlasts_the_wait_is_returned_running_and_can_be_cancelled(faced, held):
    async with mcp_client(faced.ana) as client:
        running = await called(client, "ask", text=SLOW, wait_seconds=0.2)
        cancelled = await called(client, "cancel_request", request_id=running["request_id"])

    assert (running["status"] in ("queued", "running"), cancelled["status"]) == (True, "cancelled")


async def test_another_callers_request_and_thread_are_not_found(faced):
    theirs = faced.ana.ask(BALANCE)
    async with mcp_client(faced.intern) as client:
        assert (await refused(client, "get_request", request_id=theirs["id"]))[0] == 404
        assert (await refused(client, "cancel_request", request_id=theirs["id"]))[0] == 404
        assert (await refused(client, "ask", text=BALANCE, thread_id=theirs["thread_id"]))[0] == 404


async def test_a_callers_scope_and_role_hold(faced):
    async with mcp_client(faced.intern) as client, mcp_client(faced.auditor) as auditor:
        assert (await refused(client, "ask", text=BALANCE, specialist="documents"))[0] == 403
        assert (await refused(auditor, "ask", text=BALANCE))[0] == 403
        own, other, payment = [await called(client, "ask", text=text) for text in (BALANCE, "Of ops-main", PAYMENT)]

    assert ("available_micros" in own["answer"], "available_micros" in other["answer"]) == (True, False)
    assert (payment["status"], faced.intern.request({"id": payment["request_id"]})["approvals"]) == ("completed", [])
    assert faced.nobody.http.post("/mcp", json={}).status_code == 401


async def test_bad_input_is_refused_with_its_cause(faced):
    cases = [
        ({}, "text: Field required"),
        ({"text": " "}, "text: is empty"),
        ({"text": "x" * 501}, "the limit is 500"),
        ({"text": "x", "specialist": "tresury"}, "The specialists are"),
        ({"text": "x", "budget": {"usd": "-1"}}, "budget.usd"),
        ({"text": "x", "files": [{"name": "a", "content_base64": "not base64!"}]}, "is not base64"),
        ({"text": "x", "files": [{"name": "a", "content_base64": ""}]}, '"a" is empty'),
        ({"text": "x", "thread_id": "\0"}, "No thread"),
    ]
    async with mcp_client(faced.ana) as client:
        for arguments, cause in cases:
            assert cause in (await refused(client, "ask", **arguments))[1]
        assert (await refused(client, "get_request", request_id="\0"))[0] == 404
    async with mcp_client(faced.ana, headers={"Desk-Path": "a b c d"}) as client:
        assert "passed through 4 desks" in (await refused(client, "ask", text=BALANCE))[1]
