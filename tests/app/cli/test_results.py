"""What the commands show, save and export. The model does what each request's text says."""

import json
import os
import pty
import re
import subprocess
import tomllib
from contextlib import ExitStack

import pytest

from tests.support import reports
from tests.support.desk import DESK, RunningDesk
from tests.support.fake_model import FakeModel
from tests.support.plans import BALANCE, follow_the_plan, pay, plan, to
from tests.support.terminal import read_until

PAYMENT = plan([to("treasury", [pay(900)])])
READ = plan([to("treasury", [BALANCE])])


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("commands")
    with FakeModel(follow_the_plan) as model, RunningDesk(folder, config=reports.CONFIG, model=model) as desk:
        yield desk


@pytest.fixture
def desk(shared):
    return shared.reset()


def printed(desk, *arguments):
    ran = desk.command(*map(str, arguments))
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def test_tables_and_series_are_drawn_in_the_requests_zone(desk, tmp_path):
    text = plan([to("reports", [("sales", {})], "Here.")])

    screen = printed(desk, "ask", text, "--timezone", "America/Lima", "--save", tmp_path)

    assert re.search(r"By shop\nShop +Sold \(EUR\)\n─+\nCádiz \| \[red\]�\[2J +1210.50\nLugo *\n… and 3 more", screen)
    assert "▁█ ▁  1 to 8 EUR\n2027-01-04 07:00 to 2027-01-04 10:00 America/Lima" in screen


def test_a_file_is_saved_inside_the_folder_and_replaces_nothing(desk, tmp_path):
    (tmp_path / "profile").write_text("Mine.")
    text = plan([to("reports", [("sales", {"name": "../.profile"})], "Here.")])

    asked = json.loads(printed(desk, "ask", text, "--save", tmp_path, "--json"))

    assert asked == desk.request(asked)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {
        "profile": b"Mine.",
        "profile-2": reports.CONTENT,
    }


def test_what_was_left_undone_is_shown(desk):
    text = plan([to("treasury", [BALANCE]), ("decline", {"part": "and a poem", "reason": "No poems here."})])

    assert 'Only part of this was done.\n  Not done: "and a poem". No poems here.' in printed(desk, "ask", text)


def test_an_edited_payment_waits_again_and_only_the_new_amount_is_paid(desk):
    before = desk.funds("agt-7741")[0]
    [first] = re.findall(r"desk edit (\S+)", printed(desk, "ask", PAYMENT))
    mistaken = desk.command("edit", first, "amount_micros=1,5")

    [second] = re.findall(r"desk approve (\S+)", printed(desk, "edit", first, "amount_micros=800"))
    ending = printed(desk, "approve", second)

    assert (mistaken.returncode, "is not JSON" in mistaken.stderr) == (1, True)
    assert re.search(r"Changes:\n  rejected: .*900.*\n  done: .*800", ending)
    assert f"edited into {second}" in printed(desk, "approvals", "--all")
    assert desk.funds("agt-7741")[0] == before - 800


def test_at_a_terminal_a_warning_is_shown_and_the_call_can_be_edited(desk):
    text = plan([to("reports", [("send", {"readers": 90})])])
    ours, theirs = pty.openpty()
    screens = []
    with ExitStack() as stack:
        stack.callback(os.close, ours)
        ask = subprocess.Popen([DESK, "ask", text], env=desk.env, stdin=theirs, stdout=theirs, stderr=theirs)
        stack.callback(ask.kill)
        os.close(theirs)
        for prompt, typed in (("(later): ", "edit"), ("VALUE: ", "readers=7"), ("(later): ", "reject")):
            screens.append(read_until(ours, prompt.encode()).decode())
            os.write(ours, f"{typed}\n".encode())
        read_until(ours, b"total")

    new, old = desk.get("/approvals", limit=2)["items"]
    assert ("It is still a draft." in screens[0], "Checked: Its totals add up." in screens[0]) == (True, True)
    assert (old["replaced_by"], new["arguments"]["readers"], new["decision"]) == (new["id"], 7, "reject")


def test_feedback_becomes_cases_with_their_turns_and_files_and_examples(desk, tmp_path):
    first = desk.ask(READ, attachments=[desk.upload("año 2026.txt", b"Notes.")["id"]])
    follow_up = desk.ask(f"{READ} Again.", thread_id=first["thread_id"])
    misrouted, unexplained = desk.ask(f'{READ} "Ventas" de ayer'), desk.ask(READ)
    printed(desk, "feedback", "give", follow_up["id"], "--right")
    printed(desk, "feedback", "give", misrouted["id"], "--wrong", "--specialist", "reports")
    desk.http.post(f"/requests/{unexplained['id']}/feedback", json={"right": False})

    exported = printed(desk, "feedback", "cases", tmp_path / "cases.jsonl")
    scored = json.loads(printed(desk, "eval", tmp_path / "cases.jsonl", "--json", "--concurrency", 1))
    printed(desk, "feedback", "give", unexplained["id"], "--wrong", "--specialist", "desk")
    examples = tomllib.loads(printed(desk, "feedback", "examples"))

    assert f"Left out, since it does not say what was right: {unexplained['id']}" in exported
    assert (scored["accuracy"]["all"], scored["misses"][0]["text"]) == ({"right": 1, "of": 2}, misrouted["text"])
    _, again, opening = desk.get("/requests", limit=3)["items"]
    assert (again["thread_id"], again["metadata"]) == (opening["thread_id"], {"eval": True})
    assert desk.get(f"/files/{again['attachments'][0]}")["name"] == "año 2026.txt"
    assert examples == {"specialists": {"reports": {"examples": [misrouted["text"]]}}}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "Hi"}', "nothing to check"),
        ('{"turns": [{"text": "Hi", "files": ["gone.pdf"], "expect": []}]}', "there is no file"),
        ('{"text": "Hi", "outcome": "fine"}', "outcome"),
        ("Hi", "not JSON"),
    ],
)
def test_a_bad_case_is_named_by_its_line(desk, tmp_path, line, cause):
    (tmp_path / "cases.jsonl").write_text(f'{{"text": "Hi", "expect": []}}\n{line}\n')

    ran = desk.command("eval", str(tmp_path / "cases.jsonl"))

    assert (ran.returncode, "line 2: " in ran.stderr, cause in ran.stderr) == (1, True, True)


def test_a_schedule_is_made_paused_and_deleted(desk):
    made = printed(desk, "schedules", "create", READ, "--cron", "0 9 1 1 *", "--timezone", "Europe/Madrid")
    schedule_id = made.split()[0]

    assert re.search(r'active  "0 9 1 1 \*" Europe/Madrid  by operator  next \w+ \d+-01-01 09:00', made)
    printed(desk, "schedules", "pause", schedule_id)
    assert f"{schedule_id}  paused" in printed(desk, "schedules", "list")
    printed(desk, "schedules", "delete", schedule_id)
    assert desk.get("/schedules")["items"] == []
