"""Against the official SDK's server."""

import asyncio
import threading
from types import SimpleNamespace

import pytest
from a2a.helpers import new_task_from_user_message, new_text_message
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes, create_rest_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill, Part, TaskState
from starlette.applications import Starlette

from tests.support.desk import RunningDesk, eventually
from tests.support.fake_model import FakeModel
from tests.support.served import NONE_BUNDLED, Served, profile, relaying

COST = {"total": {"model_calls": 2, "input_tokens": 300, "output_tokens": 40, "usd": "0.00038"}}
every_way = pytest.mark.parametrize("name", ["travel", "rest", "unstreamed"])


class Travel(AgentExecutor):
    def __init__(self):
        self.calls, self.cancelled, self.may_go_on = [], [], threading.Event()

    async def execute(self, context, event_queue):
        self.calls.append(context)
        question, task = context.get_user_input(), TaskUpdater(event_queue, context.task_id, context.context_id)
        if question == "hello":
            return await event_queue.enqueue_event(new_text_message("Hello."))
        if not context.current_task:
            await event_queue.enqueue_event(new_task_from_user_message(context.message))
        await task.start_work()
        if question == "approval":
            await task.update_status(TaskState.TASK_STATE_AUTH_REQUIRED, metadata={"status": "awaiting_approval"})
        if question in ("slowly", "approval"):
            await asyncio.to_thread(self.may_go_on.wait, 60)
        if end := {"book": task.requires_input, "fail": task.failed, "sing": task.reject}.get(question):
            return await end(task.new_agent_message([Part(text=f"About {question}: where to?")]))
        for index, piece in enumerate(["x" * 900] * 9 if question == "flood" else ["The fare is 4,2", "17.50 EUR."]):
            await task.add_artifact([Part(text=piece)], "fare", append=index > 0)
        metadata = {"cost": COST} if question == "cost" else None
        return await task.update_status(TaskState.TASK_STATE_COMPLETED, metadata=metadata)

    async def cancel(self, context, event_queue):
        self.cancelled.append(context.task_id)
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()


def served(agent, binding="JSONRPC", streaming=True):
    server = Served()
    # As a server in a container does, it names an address at which its callers cannot reach it.
    elsewhere = Served().url
    card = AgentCard(
        name="Travel",
        description="Books trips.",
        supported_interfaces=[AgentInterface(url=f"{elsewhere}/a2a", protocol_binding=binding, protocol_version="1.0")],
        capabilities=AgentCapabilities(streaming=streaming),
        skills=[AgentSkill(id="fares", name="Fares", description="Quotes fares.", examples=["Fare to Lima?"])],
    )
    handler = DefaultRequestHandler(agent, InMemoryTaskStore(), card)
    rpc = (
        create_jsonrpc_routes(handler, "/a2a")
        if binding == "JSONRPC"
        else create_rest_routes(handler, path_prefix="/a2a")
    )
    server.app = Starlette(routes=[*create_agent_card_routes(card), *rpc])
    return server


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    agent = Travel()
    late = served(agent)
    with (
        FakeModel(relaying) as model,
        served(agent) as rpc,
        served(agent, "HTTP+JSON") as rest,
        served(agent, streaming=False) as unstreamed,
    ):
        entries = {
            "travel": (rpc.url, 'risk = "read"\nreply_bytes = 4000\nheaders = { X-Key = "k-1" }'),
            "rest": (rest.url, 'risk = "read"'),
            "unstreamed": (f"{unstreamed.url}/.well-known/agent-card.json", 'risk = "read"'),
            "writes": (rpc.url, 'risk = "soft_write"'),
            "hasty": (rpc.url, 'risk = "soft_write"\ntimeout = 2'),
            "pays": (rpc.url, 'risk = "hard_write"'),
            "late": (late.url, 'risk = "soft_write"\nreconnect_seconds = 0.5'),
        }
        config = NONE_BUNDLED + "".join(
            f'[specialists.{name}]\nkind = "a2a"\nurl = "{url}"\n{more}\n' for name, (url, more) in entries.items()
        )
        with RunningDesk(tmp_path_factory.mktemp("a2a"), config=config, model=model) as desk:
            yield SimpleNamespace(desk=desk, agent=agent, late=late)
    late.stop()


@pytest.fixture
def desk(world):
    return world.desk.reset()


@pytest.fixture
def agent(world, desk):
    world.agent.calls.clear()
    world.agent.may_go_on.clear()
    yield world.agent
    world.agent.may_go_on.set()


def status(request):
    return request["outcome"], request["delegations"][0]["status"]


def started(desk, agent, text):
    request = desk.submit(text)
    eventually(lambda: agent.calls)
    # A later request's commit comes after the one that recorded the task's id.
    desk.ask("travel: hello")
    return request


def test_it_is_found_by_its_card(desk):
    found = profile(desk, "travel")

    assert (found["description"], found["examples"]) == ("Books trips. Quotes fares.", ["Fare to Lima?"])


@every_way
def test_its_answer_is_whole_verified_and_unmetered(desk, name):
    request = desk.ask(f"{name}: fare")

    assert (request["answer"], request["unverified_figures"]) == ("The fare is 4,217.50 EUR.", [])
    assert (request["cost"]["specialists"]["unmetered_calls"], request["cost"]["specialists"]["usd"]) == (1, None)


@every_way
def test_the_cost_that_it_reports_is_counted(desk, name):
    usage = desk.ask(f"{name}: cost")["cost"]["specialists"]

    assert usage == COST["total"] | {"cached_input_tokens": 0, "unmetered_calls": 0, "unpriced_calls": 0}


@every_way
def test_the_reply_to_input_required_continues_the_same_task(desk, agent, name):
    asked = desk.ask(f"{name}: book")
    assert (asked["outcome"], asked["answer"]) == ("needs_input", "About book: where to?")

    answered = desk.ask(f"{name}: Lima", thread_id=asked["thread_id"])
    desk.ask(f"{name}: fare", thread_id=asked["thread_id"])

    assert answered["answer"] == "The fare is 4,217.50 EUR."
    first, second, third = (call.task_id for call in agent.calls)
    assert first == second != third


def test_attachments_credentials_and_the_trace_reach_it(desk, agent):
    file = desk.upload("ticket.pdf", b"%PDF-\xff")

    desk.ask("travel: fare", attachments=[file["id"]])

    (call,) = agent.calls
    part, headers = call.message.parts[1], call.call_context.state["headers"]
    assert (part.filename, part.media_type, part.raw) == ("ticket.pdf", "application/pdf", b"%PDF-\xff")
    assert headers["x-key"] == "k-1" and headers["traceparent"].startswith("00-")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("travel: hello", ("answered", "completed")),
        ("travel: sing", ("declined", "declined")),
        ("travel: fail", ("declined", "failed")),
        ("writes: fail", ("partial", "uncertain")),
        ("travel: flood", ("declined", "failed")),
    ],
)
def test_each_way_of_ending(desk, text, expected):
    assert status(desk.ask(text)) == expected


def test_the_gate_holds_the_delegation_itself(desk, agent):
    request = desk.ask("pays: fare")
    assert (request["status"], agent.calls) == ("awaiting_approval", [])

    desk.approve(request["approvals"][0])

    assert (status(desk.finished(request)), len(agent.calls)) == (("answered", "completed"), 1)


def test_a_task_that_awaits_approval_at_a_desk_is_waited_for_with_the_timeout_paused(desk, agent):
    request = started(desk, agent, "hasty: approval")

    threading.Timer(2.5, agent.may_go_on.set).start()

    assert desk.finished(request)["answer"] == "The fare is 4,217.50 EUR."


def test_cancelling_cancels_its_task(desk, agent):
    request = started(desk, agent, "writes: slowly")

    desk.cancel(request)

    assert desk.finished(request)["delegations"][0]["status"] == "uncertain"
    assert eventually(lambda: agent.calls[0].task_id in agent.cancelled)


def test_it_is_used_once_it_is_up_and_is_uncertain_if_it_dies_at_work(desk, agent, world):
    assert (profile(desk, "late")["health"], status(desk.ask("late: fare"))) == ("down", ("declined", "failed"))
    world.late.start()
    request = started(desk, agent, "late: slowly")

    world.late.stop(wait=False)

    assert status(desk.finished(request)) == ("partial", "uncertain")


def test_after_a_crash_the_task_is_taken_up_and_not_sent_again(desk, agent):
    request = started(desk, agent, "writes: slowly")

    desk.kill_and_restart()
    agent.may_go_on.set()

    assert desk.finished(request)["answer"] == "The fare is 4,217.50 EUR."
    assert [call.get_user_input() for call in agent.calls].count("slowly") == 1
