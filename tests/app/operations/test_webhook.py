import json
import time
from collections import Counter

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from tests.support.desk import eventually
from tests.support.fake_model import FakeModel
from tests.support.plans import follow_the_plan, pay, plan, to
from tests.support.receiver import Receiver
from tests.support.served import without

HELLO = plan("¡Hola, ñandú!")


def about(receiver, request, count=1):
    def found():
        calls = [call for call in receiver.calls if request["id"] in call.headers["webhook-id"] and call.status]
        return len(calls) >= count and calls

    return eventually(found)


def drained(desk):
    return eventually(lambda: 'desk_undelivered{kind="webhook"} 0.0' in desk.http.get("/metrics").text)


def test_an_approval_and_the_end_are_each_told_once_and_signed(watched):
    desk, (secret, previous) = watched.desk, watched.secrets
    request = desk.ask(plan([to("treasury", [pay()])]))
    (asked,) = about(watched.receiver, request)
    desk.approve(request["approvals"][0])
    request = desk.finished(request)
    drained(desk)

    _, ended = about(watched.receiver, request, 2)
    notice = Webhook(secret).verify(asked.body, asked.headers)
    [event] = desk.events(request, "approval_requested")
    for_no_caller = {**event["approval"], "may_decide": False, "editable": False}
    assert notice["data"] == {**event, "approval": for_no_caller}
    assert notice["type"] == "approval_requested"
    assert notice["url"] == f"https://tools.example.com/desk/approvals/{request['approvals'][0]['id']}"
    assert notice["console_url"] == notice["url"].replace("/desk/", "/desk/#/")
    notice = Webhook(previous).verify(ended.body, ended.headers)
    assert (notice["type"], notice["data"]["request"], ended.headers["x-team"]) == ("final", request, "sre")
    with pytest.raises(WebhookVerificationError):
        Webhook(secret).verify(ended.body.replace(b"completed", b"cancelled"), ended.headers)


def test_a_failed_delivery_is_signed_and_sent_again_after_retry_after(watched):
    replies = iter([(503, {"retry-after": "2"}), 204])
    watched.receiver.answer = lambda call: next(replies)

    first, second = about(watched.receiver, watched.desk.ask(HELLO), 2)

    assert second.at - first.at >= 2
    assert (second.headers["webhook-id"], second.body) == (first.headers["webhook-id"], first.body)
    assert second.headers["webhook-timestamp"] != first.headers["webhook-timestamp"]
    assert Webhook(watched.secrets[0]).verify(second.body, second.headers)["type"] == "final"
    assert "delivery_failed" in watched.desk.log
    assert not any(secret in watched.desk.log for secret in ("hush-hush", *watched.secrets))


def test_a_receiver_that_says_gone_is_not_asked_again(watched):
    watched.receiver.answer = lambda call: 410
    request = watched.desk.ask(HELLO)
    drained(watched.desk)

    assert len(about(watched.receiver, request)) == 1
    assert "delivery_given_up" in watched.desk.log


def test_two_replicas_send_each_notice_once_even_to_a_slow_receiver(watched, start_desk):
    url = watched.desk.env["DESK_DATABASE_URL"]
    desks = [watched.desk, start_desk(config=watched.config, model=watched.model, database_url=url)]
    # Longer than a poll, so that the other replica looks while a notice is on its way.
    watched.receiver.answer = lambda call: time.sleep(1.2) or 200
    requests = [desks[number % 2].submit(HELLO) for number in range(20)]
    for request in requests:
        watched.desk.finished(request)
    drained(watched.desk)
    assert desks[1].stop() == 0

    told = Counter(json.loads(call.body)["data"]["request_id"] for call in watched.receiver.calls)
    assert [told[request["id"]] for request in requests] == [1] * 20


def test_a_notice_outlives_a_crash_but_not_its_retry_period(start_desk, watched):
    with Receiver() as receiver, FakeModel(follow_the_plan) as model:
        config = without("documents", "observability")
        config += f'[webhook]\nurl = "{receiver.url}"\nsecret = "{watched.secrets[0]}"\nevents = ["final"]\n'
        receiver.answer = lambda call: 500
        desk = start_desk(config=config, model=model)
        desk.ask(plan([to("treasury", [pay()])]))
        request = desk.ask(HELLO)
        eventually(lambda: "delivery_failed" in desk.log)
        time.sleep(0.3)  # Killed while it still held the lease, the next process would wait that out.
        desk.kill()
        desk.configure(f"{config}retry_hours = 0\n")
        desk.launch()
        time.sleep(0.1)
        tried = len(receiver.calls)
        drained(desk.until_ready())

    assert len(about(receiver, request)) == len(receiver.calls) == tried + 1
    assert "delivery_given_up" in desk.log
