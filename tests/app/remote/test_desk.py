"""A desk behind another, with keys, a priced model, and a network between them that can misbehave."""

import asyncio
import json
import threading
import time
from collections import Counter
from dataclasses import dataclass, field

import httpx
import pytest
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from tests.support.desk import RunningDesk, eventually
from tests.support.fake_model import FakeModel, say, use
from tests.support.served import NONE_BUNDLED, Served, profile, relaying, without

PRICES = '[prices.fake-model]\ninput = "1.00"\noutput = "2.00"\n'
PAY = ("pay", {"source": "ops-main", "destination": "prov-0042", "amount_micros": 1000})
BALANCE = ("get_balance", {"account": "agt-7741"})
OUTCOMES = {"failed": "declined", "uncertain": "partial"}
TRACE = "4bf92f3577b34da6a3ce929d0e0e4736"
ANA, MARIA, BOB = ({"On-Behalf-Of": name.encode()} for name in ("ana", "maría", "bob"))


@dataclass
class Brain:
    may_go_on: threading.Event = field(default_factory=threading.Event)

    async def __call__(self, call):
        if call.is_supervisor:
            return say("done") if call.results and "tersely" in call.question else relaying(call)
        if "slowly" in call.question and call.results:
            await asyncio.to_thread(self.may_go_on.wait, 60)
        if call.results:
            said = {"invent": "4812400 and 987.65", "tersely": "4,217.50 EUR"}
            return say(said.get(call.question, " ".join(call.results)))
        if "Attachments" in call.question:
            return use(("read_statement", {"file": "marzo.csv"}))
        if "twice" in call.question:
            return use(PAY, ("pay", {**PAY[1], "destination": "agt-7741"}))
        return use(PAY if "pay" in call.question else BALANCE)


@dataclass
class Network:
    """Passes calls on. It can be down, lose a submission's reply, and cut each stream after one event."""

    target: str
    submissions: list = field(default_factory=list)
    replies_to_lose: int = 0
    choppy: bool = False
    down: bool = False

    async def __call__(self, scope, receive, send):
        request = Request(scope, receive)
        body = await request.body()
        if self.down:
            return await Response(status_code=502)(scope, receive, send)
        submits = (request.method, request.url.path) == ("POST", "/requests")
        if submits:
            self.submissions.append((request.headers, json.loads(body)))
        async with httpx.AsyncClient(base_url=self.target, timeout=60, trust_env=False) as client:
            path = f"{request.url.path}?{request.url.query}"
            sent = client.build_request(request.method, path, headers=request.headers.raw, content=body)
            try:
                reply = await client.send(sent, stream=True)
            except httpx.TransportError:
                return await Response(status_code=502)(scope, receive, send)
            if submits and self.replies_to_lose:
                self.replies_to_lose -= 1
                return await Response(status_code=502)(scope, receive, send)
            kind = reply.headers.get("content-type", "")
            pieces = self._chopped(reply) if self.choppy and "event-stream" in kind else reply.aiter_bytes()
            return await StreamingResponse(pieces, reply.status_code, media_type=kind)(scope, receive, send)

    async def _chopped(self, reply):
        """It also gives `accepted` a type that this version does not know."""
        text = ""
        async for piece in reply.aiter_text():
            text += piece
            while "\n\n" in text:
                event, _, text = text.partition("\n\n")
                yield f"{event}\n\n".replace("accepted", "novelty")
                if event.startswith("id:"):
                    return


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    brain, folder = Brain(), tmp_path_factory.mktemp("desks")
    with FakeModel(brain) as model:
        back, front = RunningDesk(folder / "back", model=model), RunningDesk(folder / "front", model=model)
        network = Network(back.url)
        back.configure(f"""{PRICES}{without("observability", "documents")}
            [auth.callers."maría"]
            roles = ["approver"]
            [specialists.home]
            kind = "desk"
            url = "{front.url}"
            specialist = "around"
            """)
        roles = ("--role", "admin", "--on-behalf-of")
        key = back.command("keys", "create", "front", *roles).stdout.strip()
        back.http.headers["Authorization"] = f"Bearer {key}"
        with Served(network, interface="asgi3") as between:
            link = f'kind = "desk"\nurl = "{between.url}"\nheaders = {{ Authorization = "Bearer {key}" }}'
            front.configure(f"""{PRICES}{NONE_BUNDLED}
                [budgets.callers.thrifty]
                tokens = 40000
                [specialists.money]
                {link}
                specialist = "treasury"
                risk = "read"
                approval = "never"
                [specialists.hasty]
                {link}
                specialist = "treasury"
                timeout = 2
                reconnect_seconds = 0
                [specialists.guarded]
                {link}
                specialist = "treasury"
                approval = "hard_write"
                [specialists.whole]
                {link}
                [specialists.around]
                {link}
                specialist = "home"
                [specialists.keyless]
                kind = "desk"
                url = "{back.url}"
                """)
            try:
                back.launch(), front.launch(), back.until_ready(), front.until_ready()
                yield front, back, network, brain
            finally:
                front.close(), back.close()


@pytest.fixture
def front(world, back):
    desk = world[0].reset()
    eventually(lambda: [each["health"] for each in desk.get("/specialists")["items"]].count("up") == 5)
    return desk


@pytest.fixture
def back(world):
    return world[1].reset()


@pytest.fixture
def network(world):
    yield world[2]
    world[2].replies_to_lose, world[2].choppy, world[2].down = 0, False, False


@pytest.fixture
def brain(world):
    world[3].may_go_on.clear()
    yield world[3]
    world[3].may_go_on.set()


def behind(back):
    return back.get("/requests")["items"][0]


def decide(front, approval, by):
    return front.http.post(f"/approvals/{approval['id']}", json={"decision": "approve"}, headers=by).raise_for_status()


def test_its_dollars_are_in_the_total_and_in_the_report_by_model(front):
    def calls_by_model():
        return Counter({row["key"]: row["model_calls"] for row in front.get("/costs", group_by="model")["items"]})

    before = calls_by_model()
    request = front.ask("money: balance")

    assert request["cost"]["by_specialist"]["money"]["usd"] == "0.00028"
    assert (request["cost"]["total"]["usd"], request["cost"]["total"]["model_calls"]) == ("0.00056", 4)
    assert calls_by_model() - before == {"fake-model": 4}


def test_a_whole_desk_brings_its_supervisor(front):
    request = front.ask("whole: treasury: balance")

    assert request["cost"]["by_specialist"]["whole"]["model_calls"] == 4
    assert front.events(request, "tool_call")[0]["path"] == ["whole", "treasury"]


def test_the_caller_gets_the_exact_answer_when_the_supervisor_only_says_done(front):
    assert "4,217.50 EUR" in front.ask("money: tersely")["answer"]


def test_a_figure_that_it_could_not_verify_stays_unverified(front):
    assert front.ask("money: invent")["unverified_figures"] == ["987.65"]


def test_attachments_language_scope_and_trace_travel_down(front, back, network):
    statement = b"Fecha;Concepto;Importe;Saldo\n02/03/2026;Luz;-45,10;954,90\n03/03/2026;Cobro;100,00;1054,90\n"
    file = front.upload("marzo.csv", statement)
    scope = {"max_risk": "read", "only": {"accounts": ["agt-7741"]}}
    headers = {"traceparent": f"00-{TRACE}-00f067aa0ba902b7-01"}

    request = front.ask("money: read", headers, attachments=[file["id"]], scope=scope, language="es")

    sent, body = network.submissions[-1]
    assert sent["traceparent"].startswith(f"00-{TRACE}-")
    assert (body["scope"], body["language"]) == (scope, "es")
    assert back.http.get(f"/files/{body['attachments'][0]}/content").content == statement
    assert front.events(request, "tool_result")[0]["result"]["accounts"][0]["movement_count"] == 2


def test_slices_fit_in_the_budget_together_and_are_given_back(front, network):
    request = front.ask("money: balance\nmoney: funds", budget={"tokens": 100_000, "usd": "1"})

    slices = [body["budget"] for _, body in network.submissions[-2:]]
    assert 50_000 < sum(each["tokens"] for each in slices) < 100_000 - 120
    assert 0.5 < sum(float(each["usd"]) for each in slices) < 1
    assert request["outcome"] == "answered"


def test_a_daily_budget_bounds_the_slice_and_gets_back_what_was_not_spent(front, network):
    for _ in range(4):
        assert front.ask("money: balance", {"On-Behalf-Of": "thrifty"})["outcome"] == "answered"
        assert network.submissions[-1][1]["budget"] == {"tokens": 20_000}


def test_a_slice_that_runs_out_is_the_requests_budget_exceeded(front):
    request = front.ask("balance", specialist="money", budget={"tokens": 50})

    assert (request["status"], request["error"]["code"]) == ("failed", "budget_exceeded")


def test_who_asked_and_who_decided_are_recorded_there_and_a_refused_approver_is_replaced(front, back):
    available, held = back.funds("ops-main")
    request = front.ask("money: pay", ANA)

    decide(front, request["approvals"][0], BOB)
    (again,) = front.pending(request)
    assert "refused the decision of bob" in again["summary"]
    decide(front, again, MARIA)

    assert front.finished(request)["outcome"] == "answered"
    (there,) = behind(back)["approvals"]
    assert (there["requested_by"], there["decided_by"], there["decided_via"]) == ("ana", "maría", "front")
    assert back.funds("ops-main") == (available - 1000, held)


def test_each_of_its_approvals_is_decided_apart_and_the_timeout_waits_for_people(front, back):
    available, held = back.funds("ops-main")
    request = front.ask("hasty: pay twice", ANA)
    first, second = front.pending(request, 2)

    decide(front, first, MARIA)
    eventually(lambda: front.events(request, "tool_result"))
    time.sleep(2.5)
    front.http.post(f"/approvals/{second['id']}", json={"decision": "reject"}, headers=MARIA)

    assert front.finished(request)["delegations"][0]["status"] == "completed"
    assert back.funds("ops-main") == (available - 1000, held)


def test_a_decision_that_comes_after_the_remotes_own_does_not_count_and_the_answer_says_so(front, back, network):
    before = back.funds("ops-main")
    request = front.ask("money: pay", ANA)
    network.down = True

    there = behind(back)["approvals"][0]
    back.http.post(f"/approvals/{there['id']}", json={"decision": "reject"}, headers=MARIA).raise_for_status()
    decide(front, request["approvals"][0], MARIA)
    network.down = False

    answer = front.finished(request)["answer"]
    assert "rejected it" in answer and "too late" in answer
    assert back.funds("ops-main") == before


def test_the_configuration_cannot_understate_its_risk_but_can_add_a_gate(front, network):
    assert profile(front, "money")["risk"] == "hard_write"
    sent = len(network.submissions)

    request = front.ask("guarded: balance")

    assert (request["approvals"][0]["tool"], len(network.submissions)) == ("ask", sent)
    front.approve(request["approvals"][0])
    assert front.finished(request)["outcome"] == "answered"


def test_a_lost_reply_and_a_broken_stream_repeat_nothing(front, back, network):
    clean = front.ask("money: balance")
    before = len(back.get("/requests", limit=1000)["items"])
    network.replies_to_lose, network.choppy = 2, True

    request = front.ask("money: balance")

    assert len(back.get("/requests", limit=1000)["items"]) == before + 1
    assert [each["type"] for each in front.events(request)] == [each["type"] for each in front.events(clean)]
    assert request["cost"] == clean["cost"]


def test_a_request_whose_id_never_came_back_is_still_cancelled(front, back, network):
    before = back.funds("ops-main")
    network.replies_to_lose = 1

    request = front.ask("hasty: pay")

    assert (request["outcome"], behind(back)["status"]) == ("declined", "cancelled")
    assert back.funds("ops-main") == before


def test_a_timeout_after_a_write_is_uncertain_and_after_reads_is_failed(front, back, brain):
    reading, paying = front.submit("hasty: balance slowly"), front.ask("hasty: pay slowly", ANA)
    decide(front, paying["approvals"][0], MARIA)

    for request, status in ((reading, "failed"), (paying, "uncertain")):
        ended = front.finished(request)
        assert (ended["outcome"], ended["delegations"][0]["status"]) == (OUTCOMES[status], status)
    assert "pay was carried out" in ended["answer"]


def test_a_cycle_is_refused(front):
    request = front.ask("around: anything")

    assert request["outcome"] == "declined"
    assert "cycle" in request["answer"]


def test_a_missing_key_shows_in_the_list(front):
    keyless = profile(front, "keyless")

    assert (keyless["health"], keyless["risk"]) == ("down", "destructive")
    assert "401" in keyless["problem"] and "headers" in keyless["problem"]


def test_steps_arrive_live_and_a_crash_of_the_front_reattaches(front, back, brain):
    before = len(back.get("/requests", limit=1000)["items"])
    request = front.submit("money: balance slowly")
    eventually(lambda: front.events(request, "tool_result"))

    front.kill_and_restart()
    brain.may_go_on.set()
    ended = front.finished(request)

    assert (ended["outcome"], len(front.events(request, "tool_result"))) == ("answered", 1)
    assert ended["cost"]["specialists"] == behind(back)["cost"]["total"]
    assert len(back.get("/requests", limit=1000)["items"]) == before + 1


def test_a_remote_that_dies_while_it_may_write_is_uncertain_and_not_free(front, back, brain):
    writing = front.submit("hasty: balance slowly")
    reading = front.submit("hasty: balance slowly", scope={"max_risk": "read"})
    eventually(lambda: front.events(writing, "tool_result") and front.events(reading, "tool_result"))

    back.kill()

    for request, status in ((writing, "uncertain"), (reading, "failed")):
        ended = front.finished(request)
        assert (ended["outcome"], ended["delegations"][0]["status"]) == (OUTCOMES[status], status)
        assert (ended["cost"]["specialists"]["model_calls"], ended["cost"]["specialists"]["unmetered_calls"]) == (1, 1)


def test_an_approval_that_expires_there_expires_here(front, back, monkeypatch, request):
    monkeypatch.setitem(back.env, "DESK_APPROVALS__EXPIRY_SECONDS", "1")
    request.addfinalizer(back.kill)
    before = back.kill_and_restart().funds("ops-main")

    ended = front.finished(front.submit("money: pay"))

    assert (ended["approvals"][0]["status"], ended["delegations"][0]["status"]) == ("expired", "completed")
    assert "expired" in ended["answer"]
    assert back.funds("ops-main") == before
