"""Requests and payments against real processes that are killed at seeded random moments, and what must hold after."""

import json
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field

import httpx
from httpx_sse import SSEError, connect_sse

from tests.support import crash_payables
from tests.support.desk import RunningDesk
from tests.support.fake_model import FakeModel
from tests.support.plans import BALANCE, SERVICES, follow_the_plan, pay, plan, to

CLIENTS = 24
PATIENCE_SECONDS = 120
SILENCE_SECONDS = 10
"""Shorter than the heartbeat, so that a stuck request is noticed."""
CONFIG = "server.adopt_seconds = 3"
JOBS = ("pay", "invoice", "read", "pay", "supplier", "read", "pay", "read", "read")


@dataclass
class Errand:
    number: int
    job: str
    choice: str
    chance: random.Random
    events: list = field(default_factory=list)
    """As the client received them, through every reconnection."""
    id: str | None = None

    @property
    def amount(self):
        return 1000 + self.number if self.job == "pay" else 0

    @property
    def is_approved(self):
        return self.choice == "approve"

    @property
    def text(self):
        slow = {"delay": round(random.Random(self.number).uniform(0.02, 0.6), 2)}
        if self.job == "invoice":
            return crash_payables.invoice_job(self.number, slow)
        if self.job == "supplier":
            return crash_payables.supplier_job(self.number, slow)
        call = pay(self.amount, "ops-main", reference=f"crash-{self.number}") if self.amount else BALANCE
        return plan([to("observability", [SERVICES], slow), to("treasury", [call], slow)], slow)

    @property
    def paid(self):
        return any(
            event["type"] == "tool_result" and event["tool"] == "pay" and "result" in event for event in self.events
        )


def crash_test(directory, *, requests, kills, replicas, database_url=None, seed=1):
    """Returns the figures. Raises AssertionError if a promise was broken."""
    chance = random.Random(seed)
    errands = [
        Errand(
            number,
            job=JOBS[number % len(JOBS)],
            choice=chance.choices(["approve", "reject", "cancel"], [6, 2, 2])[0],
            chance=random.Random(chance.random()),
        )
        for number in range(requests)
    ]
    with ExitStack() as stack:
        model = stack.enter_context(FakeModel(follow_the_plan))
        options = {"model": model, "database_url": database_url, "config": CONFIG}
        desks = [
            stack.enter_context(closing(RunningDesk(directory / f"replica-{n}", **options))) for n in range(replicas)
        ]
        for desk in [desk.launch() for desk in desks]:
            desk.until_ready()
        before = {account: desks[0].funds(account) for account in ("ops-main", "prov-0042")}
        euros_before = desks[0].funds(crash_payables.PAYER)
        in_flight = _under_fire(errands, desks, kills, chance)
        figures = _audit(errands, desks[0], before, len(model.calls))
        figures |= crash_payables.audit_invoices(_doing("invoice", errands), desks[0], euros_before)
        figures |= crash_payables.audit_suppliers(_doing("supplier", errands), desks[0])
        assert all("Traceback" not in desk.log for desk in desks), "a replica logged an exception"
    return {"requests": requests, "kills": kills, "open_at_a_kill": in_flight, **figures}


def _doing(job, errands):
    return [each for each in errands if each.job == job]


def _under_fire(errands, desks, kills, chance):
    """Each kill comes a moment after a share of the requests is let in, so that it always finds work in flight."""
    admitted, in_flight = threading.Semaphore(0), set()

    def see_through(errand):
        admitted.acquire()
        _see_through(errand, desks)

    with ThreadPoolExecutor(CLIENTS) as pool:
        work = [pool.submit(see_through, errand) for errand in errands]
        try:
            for _ in range(kills):
                admitted.release(len(errands) // kills)
                time.sleep(chance.uniform(0.05, 2))
                victim = chance.choice(desks)
                victim.kill()
                in_flight |= {
                    each.number for each, done in zip(errands, work, strict=True) if each.id and not done.done()
                }
                victim.start()
        finally:
            admitted.release(len(errands))
        for done in work:
            done.result()
    return len(in_flight)


def _see_through(errand, desks):
    def persist(call):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                if result := call(errand.chance.choice(desks).http):
                    return result
            except (httpx.TransportError, SSEError):
                pass  # That replica is down: try any again.
            time.sleep(0.1)
        raise AssertionError(f"request {errand.number} ({errand.id}) is stuck after {errand.events[-1:]}")

    def post(path, **options):
        return persist(lambda http: (reply := http.post(path, **options)).is_success and reply.json())

    def has_ended():
        return errand.events and errand.events[-1]["type"] == "final"

    def follow(http):
        resume = {"Last-Event-ID": str(len(errand.events))}
        with connect_sse(
            http, "GET", f"/requests/{errand.id}/events", headers=resume, timeout=SILENCE_SECONDS
        ) as source:
            for event in (json.loads(message.data) for message in source.iter_sse() if message.data):
                errand.events += [event] if "seq" in event else []
                if event["type"] == "approval_requested" and errand.choice == "cancel":
                    post(f"/requests/{errand.id}/cancel")
                elif event["type"] == "approval_requested":
                    post(f"/approvals/{event['approval']['id']}", json={"decision": errand.choice})
        return has_ended()

    headers = {"Idempotency-Key": f"crash-{errand.number}", "Prefer": "respond-async"}
    body = {"text": errand.text}
    if errand.job == "invoice":
        file = ("invoice.txt", crash_payables.invoice_of(errand.number))
        body["attachments"] = [post("/files", files={"file": file})["id"]]
    errand.id = post("/requests", json=body, headers=headers)["id"]
    # A kill may come between the last event and the end of its stream.
    persist(lambda http: has_ended() or follow(http))


def _audit(errands, desk, before, calls_served):
    for errand in errands:
        assert errand.events == desk.events({"id": errand.id}), f"{errand.id}: the stream differs from what is stored"
    for errand in (*_doing("pay", errands), *_doing("read", errands)):
        told = Counter(event["type"] for event in errand.events)
        request = errand.events[-1]["request"]
        assert (told["final"], told["delegation"], told["delegation_result"]) == (1, 2, 2), f"{errand.id}: {told}"
        if errand.amount and errand.choice == "cancel":
            assert request["status"] == "cancelled", errand.id
        else:
            outcome = "partial" if errand.amount and errand.choice == "reject" else "answered"
            assert (request["outcome"], told["tool_call"], told["tool_result"]) == (outcome, 2, 2), errand.id
            assert request["cost"]["total"]["input_tokens"] == 600, f"{errand.id}: a finished model call was repeated"
        assert errand.paid == bool(errand.amount and errand.choice == "approve"), errand.id
    stored, page = 0, {"next_cursor": ""}
    while page["next_cursor"] is not None:
        page = desk.get("/requests", limit=500, cursor=page["next_cursor"])
        stored += len(page["items"])
    assert stored == len(errands), "a retried submission became a second request"
    moved = sum(errand.amount for errand in errands if errand.paid)
    for account, change in (("ops-main", -moved), ("prov-0042", moved)):
        available, held = before[account]
        assert desk.funds(account) == (available + change, held), f"{account}: a payment was doubled or a hold was left"
    audit = desk.command("ledger", "audit")
    assert audit.returncode == 0, audit.stderr
    total = desk.get("/costs")["total"]
    assert total["model_calls"] >= calls_served, "the model served a call that no cost report shows"
    return {
        "payments_proposed": sum(bool(errand.amount) for errand in errands),
        "payments_made": sum(errand.paid for errand in errands),
        "model_calls_served": calls_served,
        "model_calls_counted": total["model_calls"],
        "counted_as_unmetered": total["unmetered_calls"],
    }
