"""Requests and payments against real processes that are killed at seeded random moments, and what must hold after."""

import json
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from operator import itemgetter

import httpx
from httpx_sse import SSEError, connect_sse

from tests.support import crash_payables
from tests.support.desk import RunningDesk, eventually
from tests.support.fake_model import FakeModel
from tests.support.plans import BALANCE, SERVICES, follow_the_plan, pay, plan, to
from tests.support.troubles import Troubles

CLIENTS = 24
PATIENCE_SECONDS = 120
SILENCE_SECONDS = 10
"""Shorter than the heartbeat, so that a stuck request is noticed."""
CONFIG = "server.adopt_seconds = 3"
JOBS = ("pay", "invoice", "read", "pay", "supplier", "read", "pay", "edit", "read")
JOBS_OF_1_0 = ("pay", "read")


@dataclass
class Errand:
    number: int
    job: str
    choice: str
    chance: random.Random
    early: bool = False
    """It may be run by the earlier release."""
    events: list = field(default_factory=list)
    """As the client received them, through every reconnection."""
    id: str | None = None

    @property
    def amount(self):
        return 1000 + self.number if self.job in ("pay", "edit") else 0

    @property
    def call(self):
        return pay(self.amount, "ops-main", reference=f"crash-{self.number}") if self.amount else BALANCE

    def decision(self, approval):
        if self.job == "edit" and not approval["edited_by"]:
            return {"decision": "edit", "arguments": self.call[1]}
        return {"decision": self.choice}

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
        # An edit puts right an amount that was asked for too high.
        call = ("pay", {**self.call[1], "amount_micros": self.amount + 7}) if self.job == "edit" else self.call
        return plan([to("observability", [SERVICES], slow), to("treasury", [call], slow)], slow)

    @property
    def paid(self):
        return any(
            event["type"] == "tool_result" and event["tool"] == "pay" and "result" in event for event in self.events
        )


def crash_test(directory, *, requests, kills, replicas, database_url=None, seed=1, troubles=None):
    """Returns the figures. Raises AssertionError if a promise was broken."""
    chance, troubles = random.Random(seed), troubles or Troubles()
    early = troubles.early(requests)
    errands = [
        Errand(
            number,
            job=JOBS_OF_1_0[number % 2] if number < early else JOBS[number % len(JOBS)],
            choice=chance.choices(["approve", "reject", "cancel"], [6, 2, 2])[0],
            chance=random.Random(chance.random()),
            early=number < early,
        )
        for number in range(requests)
    ]
    with ExitStack() as stack:
        model = stack.enter_context(FakeModel(follow_the_plan))
        options = {"model": model, "database_url": database_url, "config": CONFIG}
        desks = [
            stack.enter_context(closing(RunningDesk(directory / f"replica-{n}", **options))) for n in range(replicas)
        ]
        for desk in desks if troubles.released else ():
            desk.executable = troubles.released
        for desk in [desk.launch() for desk in desks]:
            desk.until_ready()
        before = {account: desks[0].funds(account) for account in ("ops-main", "prov-0042")}
        euros_before = desks[0].funds(crash_payables.PAYER)
        in_flight = _under_fire(errands, desks, kills, chance, troubles)
        figures = _audit(errands, desks[0], before, len(model.calls), troubles.made["upgrades"])
        figures |= crash_payables.audit_invoices(_doing("invoice", errands), desks[0], euros_before)
        figures |= crash_payables.audit_suppliers(_doing("supplier", errands), desks[0])
        faults = [line for desk in desks for line in desk.log.splitlines() if "Traceback" in line]
        # DBOS logs each connection that it loses.
        faults = [each for each in faults if not (troubles.server and "OperationalError" in each)]
        assert not faults, f"{len(faults)} unexpected errors were logged, the first: {faults[0]}"
    return {"requests": requests, "kills": kills, **troubles.made, "open_at_a_kill": in_flight, **figures}


def _doing(job, errands):
    return [each for each in errands if each.job == job]


def _under_fire(errands, desks, kills, chance, troubles):
    """Each kill comes a moment after a share of the requests is let in, so that it always finds work in flight."""
    admitted, in_flight = threading.Semaphore(0), set()

    def see_through(errand):
        admitted.acquire()
        _see_through(errand, desks)

    with ThreadPoolExecutor(CLIENTS) as pool:
        work = [pool.submit(see_through, errand) for errand in errands]
        try:
            for number in range(1, kills + 1):
                admitted.release(len(errands) // kills)
                time.sleep(chance.uniform(0.05, 2))
                victim = chance.choice(desks)
                victim.kill()
                in_flight |= {
                    each.number for each, done in zip(errands, work, strict=True) if each.id and not done.done()
                }
                victim.start()
                troubles.after_kill(number, kills, desks, chance)
                if number == troubles.early(kills) + 1:
                    _schedule(desks[0])
        finally:
            admitted.release(len(errands))
        for done in work:
            done.result()
    return len(in_flight)


def _schedule(desk):
    body = {"text": plan([to("treasury", [BALANCE])]), "cron": "* * * * *"}
    eventually(lambda: desk.http.post("/schedules", json=body, headers={"Idempotency-Key": "crash"}).is_success)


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

    def decide(approval):
        if (body := errand.decision(approval))["decision"] == "cancel":
            post(f"/requests/{errand.id}/cancel")
        else:
            post(f"/approvals/{approval['id']}", json=body)

    def has_ended():
        return errand.events and errand.events[-1]["type"] == "final"

    def follow(http):
        resume = {"Last-Event-ID": str(len(errand.events))}
        with connect_sse(
            http, "GET", f"/requests/{errand.id}/events", headers=resume, timeout=SILENCE_SECONDS
        ) as source:
            for event in (json.loads(message.data) for message in source.iter_sse() if message.data):
                errand.events += [event] if "seq" in event else []
                if event["type"] == "approval_requested":
                    decide(event["approval"])
        return has_ended()

    headers = {"Idempotency-Key": f"crash-{errand.number}", "Prefer": "respond-async"}
    body = {"text": errand.text}
    if errand.job == "invoice":
        file = ("invoice.txt", crash_payables.invoice_of(errand.number))
        body["attachments"] = [post("/files", files={"file": file})["id"]]
    errand.id = post("/requests", json=body, headers=headers)["id"]
    # A kill may come between the last event and the end of its stream.
    persist(lambda http: has_ended() or follow(http))


def _audit(errands, desk, before, calls_served, other_requests):
    for errand in errands:
        # An approval that the earlier release streamed is now shown with more fields.
        same = itemgetter("seq", "type", "at") if errand.early else dict
        stored = desk.events({"id": errand.id})
        assert [*map(same, errand.events)] == [*map(same, stored)], f"{errand.id}: the stream is not what is stored"
    for errand in (each for each in errands if each.job in ("pay", "edit", "read")):
        told = Counter(event["type"] for event in errand.events)
        request = errand.events[-1]["request"]
        assert (told["final"], told["delegation"], told["delegation_result"]) == (1, 2, 2), f"{errand.id}: {told}"
        if errand.amount and errand.choice == "cancel":
            assert request["status"] == "cancelled", errand.id
        else:
            outcome = "partial" if errand.amount and errand.choice == "reject" else "answered"
            assert request["outcome"] in ((outcome, "answered") if errand.early else (outcome,)), errand.id
            assert told["tool_call"] == told["tool_result"] == 2 + (errand.job == "edit"), errand.id
            assert request["cost"]["total"]["input_tokens"] == 600, f"{errand.id}: a finished model call was repeated"
        assert errand.paid == bool(errand.amount and errand.choice == "approve"), errand.id
    [schedule] = desk.get("/schedules")["items"]
    desk.http.delete(f"/schedules/{schedule['id']}").raise_for_status()
    stored, page = [], {"next_cursor": ""}
    while page["next_cursor"] is not None:
        page = desk.get("/requests", limit=500, cursor=page["next_cursor"])
        stored += [(each["id"], "schedule" in each["metadata"]) for each in page["items"]]
    ticks = [desk.finished({"id": id}) for id, scheduled in stored if scheduled]
    assert len(stored) - len(ticks) - other_requests == len(errands), "a retried submission became a second request"
    minutes = (datetime.now(UTC) - datetime.fromisoformat(schedule["created_at"])) / timedelta(minutes=1)
    assert minutes - 3 <= len(ticks) <= minutes + 1, f"{len(ticks)} ticks in {minutes:.1f} minutes"
    assert all(each["outcome"] == "answered" for each in ticks)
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
        "payments_edited": len(_doing("edit", errands)),
        "scheduled_requests": len(ticks),
        "model_calls_served": calls_served,
        "model_calls_counted": total["model_calls"],
        "counted_as_unmetered": total["unmetered_calls"],
    }
