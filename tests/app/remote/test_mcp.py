"""Against the official SDK's server, over both transports."""

import json
import sys
from types import SimpleNamespace

import pytest

from tests.support.desk import RunningDesk, eventually
from tests.support.fake_model import FakeModel, say, use
from tests.support.programs import ROOT
from tests.support.served import NONE_BUNDLED, Script, profile, relaying

SERVER = "tests/support/mcp_server.py"
both = pytest.mark.parametrize("name", ["web", "child"])


def brain(call):
    if call.is_supervisor or call.results:
        return relaying(call) if call.is_supervisor else say(" ".join(call.results))
    tool, _, arguments = call.question.partition(" ")
    return use((tool, arguments or "{}"))


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mcp")
    ledger = folder / "ledger"
    with FakeModel(brain) as model, Script(SERVER, ledger) as server:
        config = f"""{NONE_BUNDLED}
            [specialists.web]
            kind = "mcp"
            url = "{server.url}/mcp"
            headers = {{ X-Key = "k-1" }}
            reply_bytes = 50000
            [specialists.child]
            kind = "mcp"
            command = "{sys.executable}"
            args = ["{ROOT / SERVER}", "{ledger}"]
            env = {{ GIVEN = "yes" }}
            reply_bytes = 50000
            [specialists.narrow]
            kind = "mcp"
            url = "{server.url}/mcp"
            timeout = 1.5
            only = ["scrap", "hang"]
            tools.scrap = {{ risk = "soft_write", idempotent = true }}
            [specialists.mistyped]
            kind = "mcp"
            url = "{server.url}/mcp"
            only = ["scarp"]
            [specialists.misplaced]
            kind = "mcp"
            url = "{server.url}/other"
            [specialists.absent]
            kind = "mcp"
            command = "{folder / "absent"}"
            """
        with RunningDesk(folder, config=config, model=model) as desk:
            server.until_ready()
            eventually(lambda: all(profile(desk, name)["health"] == "up" for name in ("web", "child", "narrow")))
            yield SimpleNamespace(desk=desk, ledger=ledger, server=server)


@pytest.fixture
def desk(world):
    if world.server.process.poll() is not None:
        world.server.launch().until_ready()
    world.ledger.write_text("")
    return world.desk.reset()


def risks(desk, name):
    return {tool["name"]: (tool["risk"], tool["idempotent"]) for tool in profile(desk, name)["tools"]}


def test_annotations_give_the_risk_and_a_tool_without_any_is_destructive(desk):
    found = risks(desk, "web")

    assert found["stock_count"] == ("read", True)
    assert found["crash_writing"] == ("soft_write", False)
    assert found["order"] == ("hard_write", True)
    assert found["scrap"] == ("destructive", False)
    assert profile(desk, "child") == profile(desk, "web") | {"name": "child", "description": "Stock in the warehouse."}


def test_the_configuration_overrides_risk_and_limits_the_tools(desk):
    assert risks(desk, "narrow") == {"hang": ("read", True), "scrap": ("soft_write", True)}
    assert "No tool" in desk.ask('narrow: stock_count {"sku": "a"}')["answer"]


@pytest.mark.parametrize(("name", "says"), [("mistyped", '"scarp"'), ("misplaced", "404"), ("absent", "cannot be run")])
def test_a_mistake_in_the_configuration_shows_in_the_list(desk, name, says):
    assert eventually(lambda: says in profile(desk, name)["problem"], 10)
    assert desk.ask(f"{name}: x")["outcome"] == "declined"


@both
def test_its_tools_run_in_our_loop_with_steps_and_cost(desk, name):
    request = desk.ask(f'{name}: stock_count {{"sku": "a"}}')

    (result,) = desk.events(request, "tool_result")
    assert (result["result"], result["path"]) == ({"units": 4217}, [name])
    assert (request["cost"]["by_specialist"][name]["model_calls"], request["unverified_figures"]) == (2, [])
    assert desk.tool(name, "stock_count", sku="a") == {"units": 4217}


def test_wrong_arguments_and_the_tools_own_error_go_back_to_the_model(desk):
    assert "sku: 5 is not of type 'string'" in desk.ask('web: stock_count {"sku": 5}')["answer"]
    assert "No such SKU." in desk.ask('web: stock_count {"sku": "none"}')["answer"]


def test_it_gets_the_trace_and_its_own_credentials_and_none_of_the_desks(desk):
    trace = "4bf92f3577b34da6a3ce929d0e0e4736"
    headers = {"traceparent": f"00-{trace}-00f067aa0ba902b7-01"}

    web, child = (json.loads(desk.ask(f"{name}: context", headers)["answer"]) for name in ("web", "child"))

    assert all(trace in parent for parent in (web["traceparent"], web["meta"], child["meta"]))
    assert (web["x-key"], child["GIVEN"], child["DESK_DATA_DIR"]) == ("k-1", "yes", "")


@both
def test_a_destructive_tool_waits_for_a_person_and_runs_once(desk, world, name):
    request = desk.ask(f'{name}: scrap {{"sku": "a"}}')
    assert (request["status"], world.ledger.read_text()) == ("awaiting_approval", "")

    desk.approve(request["approvals"][0])

    assert (desk.finished(request)["answer"], world.ledger.read_text()) == ("Scrapped.", "scrapped a\n")


@both
def test_a_reply_over_the_limit_is_refused(desk, name):
    request = desk.ask(f"{name}: dump")

    assert request["outcome"] == "declined" and "limit of 50000 bytes" in request["answer"]


def test_a_tool_that_hangs_is_given_up(desk):
    request = desk.ask("narrow: hang")

    assert request["outcome"] == "declined" and "within 1.5 s" in request["answer"]


@both
def test_a_server_that_dies_mid_call_gives_an_error_and_is_used_when_it_returns(desk, world, name):
    request = desk.ask(f"{name}: crash_reading")

    assert (request["outcome"], request["delegations"][0]["status"]) == ("declined", "failed")
    assert "connection to its server was lost" in request["answer"]
    if name == "web":
        world.server.kill()
        assert "cannot be reached" in desk.ask("web: order")["answer"]
        assert profile(desk, "web")["health"] == "down"
        world.server.launch().until_ready()
    assert desk.ask(f'{name}: stock_count {{"sku": "a"}}')["outcome"] == "answered"


def test_a_write_that_is_cut_off_is_put_to_a_person_and_not_repeated(desk, world):
    request = desk.ask("child: crash_writing")
    assert request["approvals"][0]["kind"] == "uncertain"

    desk.decide(request["approvals"][0], "abandon")

    ended = desk.finished(request)
    assert (ended["outcome"], ended["delegations"][0]["status"]) == ("partial", "uncertain")
    assert world.ledger.read_text() == "crashed\n"
