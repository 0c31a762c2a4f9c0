"""Both faces keep nothing in memory."""

import asyncio
import subprocess
import sys
from contextlib import closing

import pytest
from a2a.types import SubscribeToTaskRequest
from a2a.utils import errors

from tests.app.api.protocols.agents import SLOW, VAGUE, a2a_client, called, got, mcp_client, message, sent, state
from tests.support.desk import RunningDesk
from tests.support.programs import ROOT, free_port


async def test_a_task_outlives_its_replica_and_a_shutdown_ends_the_streams(faced, held, postgres, tmp_path):
    shared, port = {"model": faced.model, "database_url": postgres.new_database()}, free_port()
    public = f'[server]\ndrain_seconds = 0\npublic_url = "http://localhost:{port}/"'
    with (
        closing(RunningDesk(tmp_path / "first", **shared).launch()) as first,
        closing(RunningDesk(tmp_path / "second", port=port, config=public, **shared).launch()) as second,
    ):
        async with a2a_client(first.until_ready()) as client:
            asked = await sent(client, message(VAGUE))
        first.kill()

        card = second.until_ready().get("/.well-known/agent-card.json")
        assert card["supportedInterfaces"][0]["url"] == f"http://localhost:{port}/a2a"
        async with a2a_client(second) as client, mcp_client(second) as tools:
            assert await got(client, asked) == asked
            assert (await called(tools, "get_request", request_id=asked.id))["outcome"] == "needs_input"
            continued = await sent(client, message(SLOW, to=asked, at_once=True))
            assert (continued.id, state(continued) in ("submitted", "working")) == (asked.id, True)

        async with a2a_client(second, streaming=True) as client, mcp_client(second) as tools:
            updates, started = client.subscribe(SubscribeToTaskRequest(id=asked.id)), asyncio.Event()
            await anext(updates)

            async def note(*_):
                started.set()

            await tools.list_tools()
            asking = asyncio.create_task(tools.call_tool("ask", {"text": SLOW}, progress_callback=note))
            await asyncio.wait_for(started.wait(), 30)
            assert await asyncio.to_thread(second.stop) == 0

            assert (await asking).structured_content["status"] in ("queued", "running")
            with pytest.raises(errors.InternalError, match="subscribe to it again"):
                [each async for each in updates]


def test_neither_sdk_is_imported_before_its_first_call():
    check = (
        "import sys, intake_desk_service.api.server, intake_desk_service.wiring; "
        "print([name for name in ('mcp', 'a2a') if name in sys.modules])"
    )

    assert subprocess.check_output([sys.executable, "-c", check], cwd=ROOT, text=True) == "[]\n"
