import json

import pytest
from httpx_sse import connect_sse

from tests.support.desk import README_REQUEST


def test_one_request_is_answered_by_two_specialists_with_three_cost_figures(demo_desk):
    request = demo_desk.ask(README_REQUEST, metadata={"team": "sre"})

    assert (request["status"], request["outcome"], request["metadata"]) == ("completed", "answered", {"team": "sre"})
    assert {each["specialist"]: each["risk"] for each in request["delegations"]} == {
        "observability": "read",
        "treasury": "hard_write",
    }
    for said in ("recarga el modelo", "5,9 s", "6,4 s", "4.812.400µ", "150.000µ"):
        assert said in request["answer"]
    assert request["unverified_figures"] == []
    cost = request["cost"]
    assert [cost[level]["model_calls"] for level in ("supervisor", "specialists", "total")] == [2, 4, 6]
    assert cost["total"]["input_tokens"] == cost["supervisor"]["input_tokens"] + cost["specialists"]["input_tokens"] > 0
    assert cost["total"]["usd"] == "0"


def test_a_document_in_the_inbox_is_classified(demo_desk):
    request = demo_desk.ask("¿Qué tipo de documento es /entrada/88231.pdf?")

    [result] = [event["result"] for event in demo_desk.events(request, "tool_result")]
    assert (result["type"], result["pages"], result["needs_ocr"]) == ("payslip", 1, False)
    assert "boleta de pago" in request["answer"]


def test_the_stream_tells_every_step_and_ends_with_the_request(demo_desk):
    with connect_sse(demo_desk.http, "POST", "/requests", json={"text": README_REQUEST}) as source:
        headers = source.response.headers
        messages = [message for message in source.iter_sse() if message.event != "answer_delta"]

    events = [json.loads(message.data) for message in messages]
    assert [message.id for message in messages] == [str(seq) for seq in range(1, len(events) + 1)]
    assert [message.event for message in messages] == [event["type"] for event in events]
    assert (events[0]["type"], events[-1]["type"]) == ("accepted", "final")
    assert {tuple(event["path"]) for event in events if event["type"] == "tool_call"} == {
        ("observability",),
        ("treasury",),
    }
    assert events[-1]["request"] == demo_desk.get(headers["location"])
    assert events == demo_desk.events(events[-1]["request"])
    assert headers["x-accel-buffering"] == "no"


def test_a_stream_resumes_after_any_event_and_is_204_after_the_last(demo_desk):
    request = demo_desk.ask(README_REQUEST)
    events = demo_desk.events(request)

    with demo_desk.stream(request, {"Last-Event-ID": "2"}) as resumed:
        assert list(resumed) == events[2:]
    path, accept = f"/requests/{request['id']}/events", {"Accept": "text/event-stream"}
    assert demo_desk.http.get(path, params={"after": len(events)}, headers=accept).status_code == 204
    first = demo_desk.get(path, limit=3)
    assert first["items"] + demo_desk.get(path, cursor=first["next_cursor"])["items"] == events


def test_respond_async_returns_at_once_with_a_location(demo_desk):
    reply = demo_desk.http.post("/requests", json={"text": README_REQUEST}, headers={"Prefer": "respond-async"})

    assert (reply.status_code, reply.headers["location"]) == (202, f"/requests/{reply.json()['id']}")
    assert demo_desk.finished(reply.json())["outcome"] == "answered"


def test_an_idempotency_key_names_one_request_and_one_body(demo_desk):
    key = {"Idempotency-Key": "one-request"}
    first = demo_desk.ask(README_REQUEST, headers=key)

    assert demo_desk.ask(README_REQUEST, headers=key) == first
    other = demo_desk.http.post("/requests", json={"text": "Something else"}, headers=key)
    assert (other.status_code, "different body" in other.json()["detail"]) == (422, True)


def test_a_form_sent_again_with_its_key_is_the_same_request(demo_desk):
    def send(content):
        form = {"data": {"text": "What kind of document is this?"}, "files": {"file": ("note.txt", content)}}
        return demo_desk.http.post("/requests", headers={"Idempotency-Key": "one-form"}, **form)

    assert send(b"Invoice 7").json()["id"] == send(b"Invoice 7").json()["id"]
    assert send(b"Invoice 8").status_code == 422


def test_a_thread_is_listed_newest_first_in_pages(demo_desk):
    first = demo_desk.ask("¿Cuánto saldo tiene ops-main?")
    second = demo_desk.ask("¿y sus movimientos?", thread_id=first["thread_id"])

    assert demo_desk.events(second, "tool_call")[0]["arguments"]["account"] == "ops-main"
    page = demo_desk.get("/requests", thread_id=first["thread_id"], limit=1)
    rest = demo_desk.get("/requests", thread_id=first["thread_id"], cursor=page["next_cursor"])
    assert (page["items"], rest) == ([second], {"items": [first], "next_cursor": None})


def test_naming_the_specialist_skips_the_supervisor(demo_desk):
    request = demo_desk.ask("What is the balance of agt-7741?", specialist="treasury")

    assert "4,812,400µ" in request["answer"]
    assert request["cost"]["supervisor"]["model_calls"] == 0


def test_an_unknown_account_gets_an_answer_that_names_the_closest(demo_desk):
    request = demo_desk.ask("What is the balance of agt-774?")

    assert request["status"] == "completed"
    assert "agt-7741" in request["answer"]
    assert "4,812,400" not in request["answer"]


def test_what_no_specialist_covers_is_declined_with_what_the_desk_can_do(demo_desk):
    request = demo_desk.ask("Who won the World Cup in 2010?")

    assert (request["outcome"], request["delegations"]) == ("declined", [])
    assert "treasury" in request["answer"]


def test_text_that_postgres_or_a_line_reader_would_choke_on_is_kept(demo_desk):
    text = "saldo de agt-7741 \x00 \u2028 \x85\n\ndata: x"
    with demo_desk.stream(demo_desk.ask(text)) as events:
        assert next(events)["text"] == text


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ('{"text": "  "}', 422, "text: is empty"),
        ("{}", 422, "text: Field required"),
        ('{"text": ', 422, "not valid JSON"),
        ("[" * 5000, 422, "not valid JSON"),
        ('{"text": "\\ud800"}', 422, "not valid JSON"),
        ('{"text": "hi", "txet": 1}', 422, '"txet" is not a field'),
        (json.dumps({"text": "a" * 20_001}), 413, "limit is 20000"),
        (json.dumps({"text": "hi", "metadata": {"a": "b" * 9000}}), 422, "metadata: is over 8192 bytes"),
        ('{"text": "hi", "budget": {"usd": "-1"}}', 422, "budget.usd"),
        ('{"text": "hi", "specialist": "legal"}', 422, "observability, documents, treasury"),
        ('{"text": "hi", "thread_id": "thr_0"}', 404, "No thread"),
        ('{"text": "hi", "attachments": ["file_0"]}', 404, "POST /files"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_submission_is_refused_with_its_cause(demo_desk, body, status, cause):
    reply = demo_desk.http.post("/requests", content=body, headers={"Content-Type": "application/json"})

    assert (reply.status_code, reply.headers["content-type"]) == (status, "application/problem+json")
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize(
    "path",
    ["/requests/req_0", "/requests/req_0/events", "/requests/%00", "/approvals/apr_0", "/files/f/content", "/nope"],
)
def test_an_unknown_id_is_a_404_problem(demo_desk, path):
    reply = demo_desk.http.get(path, headers={"Accept": "text/event-stream"})

    assert (reply.status_code, reply.json()["status"]) == (404, 404)


def test_log_lines_carry_the_request_id_and_not_its_text(demo_desk):
    request = demo_desk.ask("What is the balance of ops-main, zanzibar?")

    lines = [json.loads(line) for line in demo_desk.log.splitlines()]
    assert "request_accepted" in [line["event"] for line in lines if line.get("request_id") == request["id"]]
    assert "zanzibar" not in demo_desk.log
