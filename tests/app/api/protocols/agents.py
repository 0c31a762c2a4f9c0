"""The official SDKs' clients, and the model behind the desks that they call."""

import asyncio
import uuid
from contextlib import asynccontextmanager

import httpx
import httpx2
from a2a.client import ClientConfig, ClientFactory
from a2a.types import GetTaskRequest, Message, Part, Role, SendMessageRequest, TaskState
from google.protobuf.json_format import MessageToDict
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from tests.support.fake_model import fail, say, use

PRICES = '[prices.fake-model]\ninput = "1.00"\noutput = "2.00"\n'
BALANCE = "Balance of agt-7741"
PAYMENT = "Pay 7 from ops-main to prov-0042"
VAGUE = "Balance"
SLOW = "Slowly: Balance of agt-7741"
TRACE = "4bf92f3577b34da6a3ce929d0e0e4736"


class Brain:
    """A question that starts with "Slowly" is held at the specialist until `holding` is false."""

    def __init__(self):
        self.holding = False

    async def __call__(self, call):
        question = call.question
        if call.results:
            return say(" ".join(call.results) + (" That is 98765." if "Invent" in question else ""))
        if call.is_supervisor:
            if question.partition("\n")[0] == VAGUE:
                return use(("ask_user", {"question": "Of which account?"}))
            if "poem" in question:
                return use(("decline", {"reason": "No poems here."}))
            return fail(400) if "Break" in question else use(("treasury", {"question": question}))
        for _ in range(3000):
            if not (self.holding and question.startswith("Slowly")):
                break
            await asyncio.sleep(0.02)
        if "Pay" in question:
            return use(("pay", {"source": "ops-main", "destination": "prov-0042", "amount_micros": 7}))
        return use(("get_balance", {"account": "ops-main" if "ops-main" in question else "agt-7741"}))


def credentials(desk):
    return {name: value for name, value in desk.http.headers.items() if name == "authorization"}


@asynccontextmanager
async def mcp_client(desk, mode="auto", headers=None):
    async with (
        httpx2.AsyncClient(headers=credentials(desk) | (headers or {}), timeout=60, trust_env=False) as http,
        Client(streamable_http_client(f"{desk.url}/mcp", http_client=http), mode=mode) as client,
    ):
        yield client


async def called(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content


async def refused(client, tool, **arguments):
    """(HTTP status, words) of a call that the desk refuses."""
    result = await client.call_tool(tool, arguments)
    assert result.is_error, result
    return result.meta["intake-desk/refusal"]["status"], result.content[0].text


@asynccontextmanager
async def a2a_client(desk, streaming=False, headers=None):
    async with httpx.AsyncClient(headers=credentials(desk) | (headers or {}), timeout=60, trust_env=False) as http:
        yield await ClientFactory(ClientConfig(httpx_client=http, streaming=streaming)).create_from_url(desk.url)


def message(text, *parts, to=None, at_once=False, **fields):
    fields = {"message_id": uuid.uuid4().hex, "role": Role.ROLE_USER, "task_id": to and to.id, **fields}
    sent = Message(parts=[Part(text=text), *parts], **fields)
    return SendMessageRequest(message=sent, configuration={"return_immediately": at_once})


async def sent(client, request):
    """The task, from a client that does not stream."""
    (reply,) = [each async for each in client.send_message(request)]
    return reply.task


async def got(client, task):
    return await client.get_task(GetTaskRequest(id=task.id))


def state(holder):
    return TaskState.Name(holder.status.state).removeprefix("TASK_STATE_").lower()


def words(holder):
    return "".join(part.text for part in holder.status.message.parts)


def metadata(holder):
    return MessageToDict(holder.metadata)


def request_of(desk, task):
    return desk.get(f"/requests/{metadata(task)['request_id']}")
