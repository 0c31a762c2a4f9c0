"""`Client` and `AsyncClient`, on a real desk."""

import asyncio
import re
import subprocess
import sys
from decimal import Decimal

import httpx
import pytest
import respx

from intake_desk import AsyncClient, Client, DeskError, File
from tests.support import reports
from tests.support.desk import RunningDesk
from tests.support.fake_model import FakeModel
from tests.support.plans import BALANCE, follow_the_plan, pay, plan, to
from tests.support.programs import ROOT

READ = plan([to("treasury", [BALANCE])])


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    config = f"server.wait_seconds = 1\n{reports.CONFIG}"
    folder = tmp_path_factory.mktemp("client")
    with FakeModel(follow_the_plan) as model, RunningDesk(folder, config=config, model=model) as desk:
        yield desk


@pytest.fixture
def desk(shared):
    return shared.reset()


@pytest.fixture
def client(desk):
    with Client(desk.url) as opened:
        yield opened


def test_files_go_up_and_typed_results_and_files_come_down(client, tmp_path):
    (tmp_path / "año.txt").write_text("One.")

    request = client.ask(plan([to("reports", [("sales", {})])]), files=[tmp_path / "año.txt", File.of("b", b"Two.")])

    assert [(client.file(each).name, client.download(each)) for each in request.attachments] == [
        ("año.txt", b"One."),
        ("b", b"Two."),
    ]
    assert (Decimal(request.tables[0].rows[0][1]), request.series[0].title) == (Decimal("1210.50"), "By hour")
    assert client.download(request.files[0]) == reports.CONTENT


def test_ask_outlasts_the_servers_wait_and_a_decision_ends_the_request(client):
    request = client.ask(plan([to("treasury", [pay(5)])], {"delay": 1.2}))

    client.decide(request.pending[0], "reject", "Not ours.")

    assert [effect.status for effect in client.wait(request).effects] == ["rejected"]


def test_a_call_whose_reply_is_lost_is_sent_again_and_makes_one_request(client, desk):
    replies = []

    def lose_the_first_reply(request):
        replies.append(desk.http.post("/requests", content=request.content, headers=request.headers).json())
        if len(replies) == 1:
            raise httpx.ReadError("Connection reset.")
        return httpx.Response(200, json=replies[-1])

    with respx.mock(using="httpx") as mock, Client(f"{desk.url}/through") as lossy:
        mock.post(f"{desk.url}/through/requests").mock(side_effect=lose_the_first_reply)
        mock.route().pass_through()
        request = lossy.submit(READ)

    assert [reply["id"] for reply in replies] == [request.id, request.id]


async def test_a_stream_gives_each_event_once_through_a_crash(desk):
    async with AsyncClient(desk.url) as client:
        request, numbers = await client.submit(plan([to("treasury", [pay(6)])])), []
        async for event in client.stream(request):
            numbers += [event.seq] if event.seq else []
            if event.type == "approval_requested":
                await asyncio.to_thread(desk.kill_and_restart)
                await client.decide(event.approval, "approve")

        assert (numbers, event.request.outcome) == (list(range(1, len(numbers) + 1)), "answered")
        assert [each async for each in client.stream(request, after=numbers[-1])] == []


async def test_the_blocking_client_works_inside_an_event_loop_as_in_a_notebook(client):
    assert [event.type for event in client.stream(client.submit(READ))][-1] == "final"


def test_a_failure_names_its_cause(client, desk):
    with pytest.raises(DeskError, match="timezone: is not a time zone") as refused:
        client.ask("Hi", timezone="Mars")
    with pytest.raises(DeskError, match="is not an http"):
        Client("localhost:8000")
    with pytest.raises(DeskError, match="is not an id"):
        client.cancel("..")

    assert refused.value.status == 422


def test_the_manuals_example_runs(demo_desk, capsys):
    [source] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/client.md").read_text(encoding="utf-8"), re.DOTALL)

    exec(source.replace("http://127.0.0.1:8000", demo_desk.url), {})

    words = capsys.readouterr().out.split()
    assert (words[0], words[-1]) == ("answered", "rejected")


def test_a_specialist_that_imports_the_sdk_loads_no_http_library():
    subprocess.run([sys.executable, "-c", "import sys, intake_desk; assert 'httpx' not in sys.modules"], check=True)
