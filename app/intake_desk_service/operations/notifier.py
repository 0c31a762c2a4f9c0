"""Telling one receiver that an approval is needed or a request has ended."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from http import HTTPStatus

import httpx
from pydantic_core import to_json
from sqlalchemy import Connection

from intake_desk_service.domain.event import ApprovalDecided, ApprovalRequested, Event, Final
from intake_desk_service.domain.request import Intake
from intake_desk_service.operations import chat, webhook
from intake_desk_service.operations.dispatch import DeliveryFailure, Dispatcher, Route, call
from intake_desk_service.operations.notice import Noticed, notice_of, path_of
from intake_desk_service.settings.operations import Receiver
from intake_desk_service.store import outbox
from intake_desk_service.store.outbox import Delivery
from intake_desk_service.store.store import Store

WEBHOOKS_AT_ONCE = 16
BEHIND_A_GATEWAY = (HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT)
PASSING = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


class Notifier:
    """Each receiver has its own part of the outbox, so one that is down delays no other."""

    def __init__(self, name: str, receiver: Receiver, public_url: str | None, store: Store) -> None:
        self._name = name
        self._receiver = receiver
        self._base = public_url and public_url.rstrip("/")
        self._store = store
        self._client = receiver.client(receiver.timeout_seconds)
        # A channel is read in order, and takes about one message a second.
        at_once = WEBHOOKS_AT_ONCE if receiver.kind == "webhook" else 1
        self._dispatcher = Dispatcher(store, Route(name, receiver, at_once, self._send_all, self._worth_retrying))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._store.companions.append(self._owe)
        self._store.observers.append(self._committed)
        async with self._client, self._dispatcher.running():
            yield

    def _owe(self, connection: Connection, intake: Intake, events: Sequence[Event]) -> None:
        for event in wanted(self._receiver, intake, events):
            body = to_json(self._message(intake, event)).decode()
            outbox.add(connection, self._name, Delivery(f"{intake.id}_{event.seq}", event.at, body))

    def _message(self, intake: Intake, event: Noticed) -> object:
        url = self._base and f"{self._base}/{path_of(event)}"
        console_url = self._base and f"{self._base}/#/{path_of(event)}"
        if self._receiver.kind == "webhook":
            return {"type": event.type, "timestamp": event.at, "url": url, "console_url": console_url, "data": event}
        assert console_url is not None
        notice = notice_of(intake, event, self._receiver.language or intake.language, console_url)
        return chat.slack_message(notice) if self._receiver.kind == "slack" else chat.teams_message(notice)

    def _committed(self, intake: Intake, events: Sequence[Event]) -> None:
        if wanted(self._receiver, intake, events):
            self._dispatcher.hurry()

    async def _send_all(self, deliveries: Sequence[Delivery]) -> Sequence[DeliveryFailure | None]:
        return await asyncio.gather(*map(self._send, deliveries))

    async def _send(self, delivery: Delivery) -> DeliveryFailure | None:
        receiver, headers = self._receiver, {"content-type": "application/json"}
        if receiver.kind == "webhook":
            headers |= webhook.signature_headers(receiver, delivery)
        return await call(self._client, "POST", receiver.url, receiver.timeout_seconds, headers, delivery.body.encode())

    def _worth_retrying(self, failure: DeliveryFailure) -> bool:
        if self._receiver.kind == "webhook":
            return failure.status != HTTPStatus.GONE
        return failure.status is None or failure.status in PASSING or httpx.codes.is_server_error(failure.status)


def wanted(receiver: Receiver, intake: Intake, events: Sequence[Event]) -> list[Noticed]:
    if receiver.teams is not None and intake.principal.team not in receiver.teams:
        return []
    noticed = [event for event in events if isinstance(event, ApprovalRequested | ApprovalDecided | Final)]
    return [event for event in noticed if event.type in receiver.events and _matches(receiver, event)]


def _matches(receiver: Receiver, event: Noticed) -> bool:
    if isinstance(event, Final):
        request = event.request
        if receiver.outcomes is not None and (request.outcome or request.status) not in receiver.outcomes:
            return False
        specialists = {delegation.specialist for delegation in request.delegations}
    else:
        specialists = {event.approval.specialist}
    return receiver.specialists is None or bool(specialists & receiver.specialists)


async def probe(name: str, receiver: Receiver) -> str | None:
    """A receiver that takes only POST may refuse OPTIONS in any way, so a refusal still shows that it is there."""
    async with receiver.client(receiver.timeout_seconds) as client:
        failure = await call(client, "OPTIONS", receiver.url, receiver.timeout_seconds, {})
    if failure and failure.status and httpx.codes.is_redirect(failure.status):
        return f"{failure.problem} Redirects are not followed, so set {name}.url to where it leads."
    if failure and (failure.status is None or failure.status in BEHIND_A_GATEWAY):
        return f"{failure.problem} Check {name}.url and {name}.ca_bundle."
    return None
