import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from intake_desk_service.operations.chat import slack_message, teams_message
from intake_desk_service.operations.notice import Notice
from intake_desk_service.settings import Settings
from tests.support.desk import eventually
from tests.support.plans import BALANCE, pay, plan, to

CONSOLE = "https://tools.example.com/desk/#"
BROWSER = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}
MARKUP = [
    "<!channel>",
    "<@U012>",
    "@here",
    "<at>Ana</at>",
    "https://a.example",
    "www.a.example",
    "[a](b)",
    "{{DATE(x)}}",
]


def posted(watched, path):
    return [json.loads(call.body) for call in watched.channel.calls if call.path == path]


def drained(desk):
    def backlog():
        lines = desk.http.get("/metrics").text.splitlines()
        return [float(line.split()[-1]) for line in lines if line.startswith('desk_undelivered{kind="notifications.')]

    eventually(lambda: backlog() == [0, 0, 0])


def texts(paragraph):
    notice = Notice("Answered", [paragraph], CONSOLE, "en")
    in_slack = [block["text"] for block in slack_message(notice)["blocks"][1:-1]]
    in_teams = [block["inlines"][0] for block in teams_message(notice)["attachments"][0]["content"]["body"][1:]]
    assert {each["type"] for each in in_slack + in_teams} <= {"plain_text", "TextRun"}
    return ["".join(each["text"] for each in found) for found in (in_slack, in_teams)]


def test_each_channel_gets_what_its_filters_let_through_with_a_console_link(watched):
    desk = watched.desk
    drained(desk)
    watched.channel.calls.clear()
    desk.ask(plan([to("treasury", [BALANCE])]))
    request = desk.ask(plan([to("treasury", [pay()])]))
    (approval,) = request["approvals"]
    desk.decide(approval, "reject", "Not ours")
    request = desk.finished(request)
    drained(desk)

    asked, *ended = posted(watched, "/slack")
    assert (asked["text"], approval["summary"] in asked["blocks"][2]["text"]["text"]) == ("Approval needed", True)
    assert asked["blocks"][-1]["text"]["text"] == f"<{CONSOLE}/approvals/{approval['id']}|Open in the console>"
    assert [message["text"] for message in ended] == ["Not done"] * (request["outcome"] == "declined")
    (decided,) = [message["attachments"][0]["content"] for message in posted(watched, "/teams")]
    assert decided["body"][0]["text"] == "Rechazada"
    assert decided["body"][-1]["inlines"][0]["text"] == "Decidido por: operator: Not ours"
    assert decided["actions"][0]["url"] == f"{CONSOLE}/approvals/{approval['id']}"
    assert posted(watched, "/other") == []


def test_a_busy_channel_is_tried_again_and_a_deleted_one_is_not(watched):
    drained(watched.desk)
    watched.channel.calls.clear()
    replies = iter([429, 404])
    watched.channel.answer = lambda call: next(replies)
    watched.desk.ask(plan([to("treasury", [pay()])]))
    drained(watched.desk)

    assert [call.status for call in watched.channel.calls] == [429, 404]


@pytest.mark.parametrize("markup", MARKUP)
def test_peoples_text_cannot_mention_or_link_and_stays_readable(markup):
    in_slack, in_teams = texts(f"Pay \u202e1,210.50 EUR {markup}")

    assert markup not in in_slack + in_teams
    assert "<" not in in_slack
    assert in_teams.replace("\u200b", "") == f"Pay 1,210.50 EUR {markup}"


@given(st.text("&<ñ😀@a", min_size=1, max_size=4), st.integers(1, 3000))
def test_a_long_text_fits_and_says_when_it_was_cut(piece, times):
    in_slack, in_teams = texts(piece * times)

    assert len(in_slack) <= 3000
    assert in_teams.replace("\u200b", "") == piece * times or in_teams.endswith("(the rest is in the console)")


@pytest.mark.parametrize(
    ("receiver", "saying"),
    [
        ({"kind": "slack"}, "set server.public_url"),
        ({"kind": "slack", "specialists": ["tresury"]}, "not a specialist"),
        ({"kind": "teams", "secret": "a" * 32}, "checks no signature"),
        ({"kind": "teams", "outcomes": ["done"]}, "needs_input"),
    ],
)
def test_a_receiver_that_could_not_work_is_refused(receiver, saying):
    with pytest.raises(ValidationError, match=saying):
        Settings(notifications={"finance": {"url": "http://127.0.0.1/", **receiver}})


def test_a_webhooks_link_opens_the_console_in_a_browser_and_stays_json_for_a_program(watched):
    request = watched.desk.ask(plan([to("treasury", [pay()])]))
    path = f"/approvals/{request['approvals'][0]['id']}"

    opened = watched.desk.http.get(path, headers=BROWSER, follow_redirects=True)
    assert (opened.url.path, opened.url.fragment, "<html" in opened.text) == ("/", path, True)
    assert watched.desk.http.get(path, headers={"Accept": "text/html, */*"}).json()["status"] == "pending"
