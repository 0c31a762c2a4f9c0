"""Notices that an approval is needed or a request has ended, signed as Standard Webhooks specifies."""

import asyncio
import base64
import hmac
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from http import HTTPStatus

import httpx
from pydantic_core import to_json
from sqlalchemy import Connection

from intake_desk_service.domain.event import ApprovalRequested, Event
from intake_desk_service.domain.request import Intake
from intake_desk_service.operations.dispatch import DeliveryFailure, Dispatcher, Route, call
from intake_desk_service.settings.operations import Webhook, signing_key
from intake_desk_service.store import outbox
from intake_desk_service.store.outbox import Delivery
from intake_desk_service.store.store import Store

AT_ONCE = 16
BEHIND_A_GATEWAY = (HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT)


class Notifier:
    def __init__(self, settings: Webhook, public_url: str | None, store: Store) -> None:
        self._settings = settings
        self._base = public_url and public_url.rstrip("/")
        self._store = store
        self._keys = [signing_key(secret) for secret in (settings.secret, settings.previous_secret) if secret]
        self._client = settings.client(settings.timeout_seconds)
        route = Route("webhook", settings, AT_ONCE, self._send_all, lambda failure: failure.status != HTTPStatus.GONE)
        self._dispatcher = Dispatcher(store, route)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._store.companions.append(self._owe)
        self._store.observers.append(self._committed)
        async with self._client, self._dispatcher.running():
            yield

    def _owe(self, connection: Connection, intake: Intake, events: Sequence[Event]) -> None:
        for event in events:
            if event.type in self._settings.events:
                path = (
                    f"approvals/{event.approval.id}"
                    if isinstance(event, ApprovalRequested)
                    else f"requests/{intake.id}"
                )
                notice = {"type": event.type, "timestamp": event.at, "url": self._base and f"{self._base}/{path}"}
                body = to_json(notice | {"data": event}).decode()
                outbox.add(connection, "webhook", Delivery(f"{intake.id}_{event.seq}", event.at, body))

    def _committed(self, intake: Intake, events: Sequence[Event]) -> None:
        if any(event.type in self._settings.events for event in events):
            self._dispatcher.hurry()

    async def _send_all(self, deliveries: Sequence[Delivery]) -> Sequence[DeliveryFailure | None]:
        return await asyncio.gather(*map(self._send, deliveries))

    async def _send(self, delivery: Delivery) -> DeliveryFailure | None:
        timestamp = str(int(time.time()))
        signed = f"{delivery.id}.{timestamp}.{delivery.body}".encode()
        signatures = (base64.b64encode(hmac.digest(key, signed, "sha256")).decode() for key in self._keys)
        headers = {
            "content-type": "application/json",
            "webhook-id": delivery.id,
            "webhook-timestamp": timestamp,
            "webhook-signature": " ".join(f"v1,{signature}" for signature in signatures),
        }
        settings = self._settings
        return await call(self._client, "POST", settings.url, settings.timeout_seconds, headers, delivery.body.encode())


async def probe(settings: Webhook) -> str | None:
    """A receiver that takes only POST may refuse OPTIONS in any way, so a refusal still shows that it is there."""
    async with settings.client(settings.timeout_seconds) as client:
        failure = await call(client, "OPTIONS", settings.url, settings.timeout_seconds, {})
    if failure and failure.status and httpx.codes.is_redirect(failure.status):
        return f"{failure.problem} Redirects are not followed, so set webhook.url to where it leads."
    if failure and (failure.status is None or failure.status in BEHIND_A_GATEWAY):
        return f"{failure.problem} Check webhook.url and webhook.ca_bundle."
    return None
