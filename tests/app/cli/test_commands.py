import json
import os
import pty
import re
import signal
import subprocess
from contextlib import ExitStack, closing

import pytest

from tests.support.desk import DESK, PAYMENT, README_REQUEST, RunningDesk, eventually
from tests.support.fake_model import FakeModel
from tests.support.plans import BALANCE, follow_the_plan, plan, to
from tests.support.programs import free_port
from tests.support.terminal import read_until


@pytest.fixture
def no_server(tmp_path, model_cache):
    with closing(RunningDesk(tmp_path, cache=model_cache)) as desk:
        yield desk


def test_a_payment_is_asked_listed_and_approved_with_no_server(no_server):
    asked = no_server.command("ask", PAYMENT)
    [approval_id] = re.findall(r"desk approve (\S+)", asked.stdout)
    assert approval_id in no_server.command("approvals").stdout

    approved = json.loads(no_server.command("approve", approval_id, "--reason", "Fine", "--json").stdout)

    assert (approved["outcome"], approved["approvals"][0]["reason"]) == ("answered", "Fine")
    assert "books balance" in no_server.command("ledger", "audit").stdout
    late = no_server.command("reject", approval_id)
    assert (late.returncode, "closed" in late.stderr) == (1, True)


@pytest.mark.parametrize(("typed", "code", "status"), [(b"reject\n", 0, "decided"), (None, 1, "cancelled")])
def test_ask_on_a_terminal_asks_for_the_decision_and_ctrl_c_cancels(start_desk, typed, code, status):
    desk = start_desk()
    ours, theirs = pty.openpty()
    with ExitStack() as stack:
        stack.callback(os.close, ours)
        # A process inherits an ignored SIGINT, as under a suite started with `&`, but not a handler.
        stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        ask = subprocess.Popen([DESK, "ask", PAYMENT], env=desk.env, stdin=theirs, stdout=theirs, stderr=theirs)
        stack.callback(ask.kill)
        os.close(theirs)
        screen = read_until(ours, b"Decide")
        if typed:
            os.write(ours, typed)
        else:
            ask.send_signal(signal.SIGINT)
        screen += read_until(ours, b"total")
        ask.wait(30)

    assert (ask.returncode, b'"amount_micros":50000' in screen) == (code, True)
    assert desk.get("/approvals", limit=1)["items"][0]["status"] == status


def test_ask_beside_a_server_uses_it_and_repeats_none_of_its_work(start_desk):
    with FakeModel(follow_the_plan) as model:
        desk = start_desk(model=model)
        slow = desk.submit(plan([to("treasury", [BALANCE], {"delay": 2})]))

        asked = json.loads(desk.command("ask", plan([to("treasury", [BALANCE])]), "--json").stdout)

        assert (asked, desk.finished(slow)["outcome"], len(model.calls)) == (desk.request(asked), "answered", 8)
        assert asked["id"] in desk.log


def test_ask_waits_for_a_server_that_is_still_starting(no_server):
    no_server.launch()
    eventually((no_server.directory / "demo.sqlite").exists)

    asked = json.loads(no_server.command("ask", README_REQUEST, "--json").stdout)

    assert (asked["outcome"], asked["id"] in no_server.log) == ("answered", True)


def test_ask_attaches_a_file_and_keeps_escape_codes_off_the_terminal(demo_desk, tmp_path):
    (tmp_path / "invoice.txt").write_text("Acme Ltd\nINVOICE\nInvoice number: A-77\nTotal: 120.00 USD\n")

    text = "What is the total of this invoice? \x1b[2J"
    asked = demo_desk.command("ask", text, "--file", str(tmp_path / "invoice.txt"), "--url", demo_desk.url)

    assert ("120" in asked.stdout, "\x1b" in asked.stdout) == (True, False)


def test_eval_reports_accuracy_misses_latency_and_cost(start_desk, tmp_path):
    desk = start_desk()
    cases = [
        {
            "text": README_REQUEST,
            "expect": ["treasury", "observability"],
            "tools": ["get_balance"],
            "contains": ["5.9"],
        },
        {"text": PAYMENT, "expect": ["treasury"], "tools": ["pay"]},
        {"text": "What is the balance of ops-main?", "expect": ["documents"]},
    ]
    (tmp_path / "cases.jsonl").write_text("\r\n".join(map(json.dumps, cases)), encoding="utf-8-sig")

    ran = desk.command("eval", str(tmp_path / "cases.jsonl"), "--at-least", "0.9")

    assert ran.returncode == 1
    for line in ("went to ['treasury'], not ['documents']", "specialists: 2/3", "tools: 2/2", "latency: p50", "USD 0"):
        assert line in ran.stdout
    assert desk.funds("agt-7741") == (4_812_400, 150_000)


def test_check_says_which_service_is_wrong_without_its_secret(no_server):
    with FakeModel(follow_the_plan, api_key="right") as model:
        no_server.configure(
            f'[model]\nbase_url = "{model.url}"\nname = "m"\napi_key = "sk-wrong-key"\n'
            f'[specialists.observability.settings.jaeger]\nurl = "http://127.0.0.1:{free_port()}"'
        )
        checked = no_server.command("check")

    failures = [line.split(":")[0] for line in checked.stdout.splitlines() if line.startswith("FAIL")]
    assert (checked.returncode, failures) == (1, ["FAIL  model m", "FAIL  specialist observability"])
    assert "sk-wrong-key" not in checked.stdout + checked.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ask", " "], "The text is empty"),
        (["ask", "hello", "--url", "http://127.0.0.1:{closed}"], "Cannot reach a desk"),
        (["serve", "--config", "missing.toml"], "Cannot read missing.toml"),
        (["serve", "--port", "{taken}"], "Choose another --host or --port"),
    ],
)
def test_a_mistake_gets_one_clear_line(demo_desk, arguments, message):
    ran = demo_desk.command(*(each.format(closed=free_port(), taken=demo_desk.port) for each in arguments))

    assert (ran.returncode > 0, message in ran.stderr, len(ran.stderr.splitlines())) == (True, True, 1)
