import asyncio
import json
from dataclasses import dataclass, field

import pytest
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from tests.support.desk import RunningDesk, eventually
from tests.support.fake_model import FakeModel
from tests.support.receiver import loopback_certificate
from tests.support.served import NONE_BUNDLED, Served, profile, relaying

SECRET = "legacy-secret-123"


@dataclass
class Legacy:
    """Gives its `replies` in turn, then a plain answer. A number is a reply that takes that many seconds."""

    calls: list = field(default_factory=list)
    replies: list = field(default_factory=list)

    async def __call__(self, scope, receive, send):
        request = Request(scope, receive)
        self.calls.append((request, json.loads(await request.body() or "null")))
        reply = self.replies.pop(0) if self.replies else 0
        if isinstance(reply, int):
            await asyncio.sleep(reply)
            reply = {"answer": "4,217.50 EUR"}
        await (reply if isinstance(reply, Response) else JSONResponse(reply))(scope, receive, send)


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    legacy = Legacy()
    late = Served(legacy, interface="asgi3")
    folder = tmp_path_factory.mktemp("http")
    certificate, key = loopback_certificate(folder)
    with (
        FakeModel(relaying) as model,
        Served(legacy, interface="asgi3") as served,
        Served(legacy, interface="asgi3", ssl_keyfile=key, ssl_certfile=certificate) as secure,
    ):
        entries = {
            "reads": 'risk = "read"\nreply_bytes = 2000\nbreaker = { failures = 99 }',
            "retried": 'risk = "soft_write"\nidempotent = true',
            "writes": 'risk = "soft_write"\ntimeout = 1',
            "patient": 'risk = "soft_write"',
            "pays": 'risk = "hard_write"',
            "brittle": 'risk = "read"\ntimeout = 1\nbreaker = { failures = 2, seconds = 1.5 }',
            "text": 'risk = "read"\nmethod = "GET"\nquery = { q = "{question}" }\nanswer = ""',
            "shaped": f"""risk = "read"
                headers = {{ Authorization = "Bearer {SECRET}" }}
                body = {{ input = [{{ text = "Q: {{question}}", lang = "{{language}}" }}], top = 3 }}
                answer = "data.0.text"
                usage = {{ input_tokens = "meta.in", output_tokens = "meta.out", usd = "meta.usd" }}""",
        }
        config = NONE_BUNDLED + "".join(
            f'[specialists.{name}]\nkind = "http"\ndescription = "{name}"\nurl = "{url}/ask?v=1"\n{rest}\n'
            for name, url, rest in [
                *((name, served.url, rest) for name, rest in entries.items()),
                ("trusted", secure.url.replace("http", "https"), f'risk = "read"\nca_bundle = "{certificate}"'),
                ("untrusted", secure.url.replace("http", "https"), 'risk = "read"'),
                ("late", late.url, 'risk = "soft_write"'),
            ]
        )
        with RunningDesk(folder, config=config, model=model) as desk:
            yield desk, legacy, late
    late.stop()


@pytest.fixture
def desk(world):
    return world[0].reset()


@pytest.fixture
def legacy(world):
    world[1].calls.clear()
    world[1].replies.clear()
    return world[1]


def status(request):
    return request["outcome"], request["delegations"][0]["status"]


def test_the_body_answer_and_usage_are_where_the_configuration_says(desk, legacy):
    legacy.replies.append({"data": [{"text": "It is 19.5 °C."}], "meta": {"in": 30, "out": 7, "usd": 0.0012}})

    request = desk.ask('shaped: say "{caller}" \\ ñ', language="es")

    ((sent, body),) = legacy.calls
    assert body == {"input": [{"text": 'Q: say "{caller}" \\ ñ', "lang": "es"}], "top": 3}
    assert sent.headers["authorization"] == f"Bearer {SECRET}"
    assert sent.headers["idempotency-key"] == request["delegations"][0]["id"]
    assert sent.headers["traceparent"].startswith("00-") and sent.headers["desk-path"]
    assert (request["answer"], request["unverified_figures"]) == ("It is 19.5 °C.", [])
    usage = request["cost"]["by_specialist"]["shaped"]
    assert [usage[name] for name in ("input_tokens", "output_tokens", "usd", "unmetered_calls")] == [30, 7, "0.0012", 0]


def test_a_get_with_a_plain_reply(desk, legacy):
    legacy.replies.append(PlainTextResponse("Día 3\n"))

    assert desk.ask("text: a&b=c")["answer"] == "Día 3"
    assert dict(legacy.calls[0][0].query_params) == {"v": "1", "q": "a&b=c"}


@pytest.mark.parametrize("meta", [{}, {"in": -1}, {"in": "many"}, {"in": 10**30}, {"usd": 1e300}])
def test_usage_that_is_missing_or_absurd_is_unmetered_never_free(desk, legacy, meta):
    legacy.replies.append({"data": [{"text": "ok"}], "meta": meta})

    usage = desk.ask("shaped: hello")["cost"]["by_specialist"]["shaped"]

    assert (usage["unmetered_calls"], usage["usd"]) == (1, None)


def test_what_it_spends_counts_against_the_budget(desk, legacy):
    legacy.replies.append({"data": [{"text": "ok"}], "meta": {"in": 50_000}})

    request = desk.ask("shaped: hello", budget={"tokens": 20_000})

    assert (request["error"]["code"], request["answer"]) == ("budget_exceeded", "ok")


def test_the_gate_holds_the_delegation_itself(desk, legacy):
    approved, rejected = desk.ask("pays: 5 to Ana"), desk.ask("pays: 6 to Bob")
    assert (approved["approvals"][0]["arguments"], legacy.calls) == ({"question": "5 to Ana"}, [])

    desk.approve(approved["approvals"][0])
    desk.decide(rejected["approvals"][0], "reject")

    assert desk.finished(approved)["answer"] == "4,217.50 EUR"
    assert "rejected" in desk.finished(rejected)["answer"]
    assert [body for _, body in legacy.calls] == [{"question": "5 to Ana"}]


def test_a_caller_limited_to_reads_cannot_reach_one_that_writes(desk, legacy):
    desk.ask("writes: x", scope={"max_risk": "read"})

    assert legacy.calls == []


@pytest.mark.parametrize(
    ("name", "reply", "expected", "says"),
    [
        ("writes", Response(status_code=500), "uncertain", "500"),
        ("writes", 3, "uncertain", "within 1 s"),
        ("writes", {"other": 1}, "uncertain", "It has: 'other'"),
        ("writes", JSONResponse({"detail": "No such order"}, 422), "failed", "No such order"),
        ("reads", Response(status_code=500), "failed", "500"),
        ("reads", PlainTextResponse("<html>"), "failed", "not JSON"),
        ("reads", {"answer": "x" * 3000}, "failed", "limit of 2000 bytes"),
        ("reads", Response(status_code=307, headers={"Location": "/elsewhere"}), "failed", "not followed"),
        ("shaped", JSONResponse({"error": f"Bad key {SECRET}"}, 401), "failed", "Bad key [hidden]"),
    ],
)
def test_a_failure_is_told_is_not_retried_and_is_uncertain_if_it_may_have_written(
    desk, legacy, name, reply, expected, says
):
    legacy.replies.append(reply)

    request = desk.ask(f"{name}: x")

    assert (status(request), len(legacy.calls)) == (("declined" if expected == "failed" else "partial", expected), 1)
    assert says in request["answer"]


def test_what_is_declared_idempotent_is_retried_with_one_key(desk, legacy):
    legacy.replies += [Response(status_code=503), Response(status_code=429)]

    request = desk.ask("retried: x")

    assert status(request) == ("answered", "completed")
    assert [sent.headers["idempotency-key"] for sent, _ in legacy.calls] == [request["delegations"][0]["id"]] * 3


def test_one_callers_cookie_is_not_sent_with_the_next_question(desk, legacy):
    legacy.replies.append(JSONResponse({"answer": "a"}, headers={"Set-Cookie": "session=1"}))

    desk.ask("reads: x"), desk.ask("reads: y")

    assert "cookie" not in legacy.calls[1][0].headers


def test_its_certificate_is_checked_against_the_configured_bundle(desk, legacy):
    assert desk.ask("trusted: x")["outcome"] == "answered"
    assert "ca_bundle" in desk.ask("untrusted: x")["answer"]
    assert (profile(desk, "untrusted")["health"], len(legacy.calls)) == ("down", 1)


def test_errors_and_hangs_open_the_breaker_and_a_success_closes_it(desk, legacy):
    legacy.replies += [Response(status_code=500), 3]

    answers = [desk.ask("brittle: x")["answer"] for _ in range(3)]

    assert (len(legacy.calls), profile(desk, "brittle")["health"]) == (2, "down")
    assert "2 times in a row" in answers[2]
    eventually(lambda: desk.ask("brittle: x")["outcome"] == "answered")
    assert (len(legacy.calls), profile(desk, "brittle")["health"]) == (3, "up")


def test_one_that_is_down_at_start_fails_at_no_cost_and_is_used_when_it_returns(world, desk):
    assert profile(desk, "late")["health"] == "down"
    request = desk.ask("late: x")
    assert (status(request), request["cost"]["specialists"]["unmetered_calls"]) == (("declined", "failed"), 0)

    world[2].start()

    assert desk.ask("late: x")["outcome"] == "answered"
    assert profile(desk, "late")["health"] == "up"


def test_after_a_crash_only_the_idempotent_call_is_sent_again(desk, legacy):
    legacy.replies += [30, 30]
    once, again = desk.submit("patient: once"), desk.submit("retried: again")
    eventually(lambda: len(legacy.calls) == 2)

    desk.kill_and_restart()

    assert status(desk.finished(once)) == ("partial", "uncertain")
    assert status(desk.finished(again)) == ("answered", "completed")
    assert sorted(body["question"] for _, body in legacy.calls) == ["again", "again", "once"]
