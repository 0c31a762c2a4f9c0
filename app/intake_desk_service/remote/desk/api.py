"""Another desk's HTTP API. Its replies are read loosely, because it may be a later version."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated, Any, TypeVar
from urllib.parse import quote

import httpx
from httpx_sse import EventSource, ServerSentEvent
from pydantic import AwareDatetime, BaseModel, BeforeValidator, Field, JsonValue, ValidationError

from intake_desk import Risk, Text
from intake_desk_service.domain.approval import Approval, Decision
from intake_desk_service.domain.ids import ID_PATTERN, now
from intake_desk_service.domain.profile import ToolProfile
from intake_desk_service.domain.report import Unhandled
from intake_desk_service.domain.request import Failure
from intake_desk_service.domain.usage import Cost
from intake_desk_service.remote import link
from intake_desk_service.remote.cancellations import Cancellation
from intake_desk_service.remote.faults import Fault, Unusable
from intake_desk_service.settings.specialists import DeskSettings

Shape = TypeVar("Shape", bound=BaseModel)

SILENCE_SECONDS = 45
"""Three of a desk's heartbeats."""
CANCEL_SECONDS = 10
SEARCHED_PAGES = 40
IN_TRANSIT = timedelta(minutes=1)
"""How long after it was given up a submission might still arrive."""

AnyRisk = Annotated[Risk, BeforeValidator(lambda risk: risk if risk in list(Risk) else Risk.DESTRUCTIVE)]


class RemoteTool(ToolProfile, frozen=True):
    risk: AnyRisk


class RemoteSpecialist(BaseModel):
    name: str
    description: str
    kind: str
    risk: AnyRisk
    tools: tuple[RemoteTool, ...] = ()
    examples: tuple[str, ...] = ()
    about: Text | None = None


class RemoteDelegation(BaseModel):
    status: str
    answer: str | None = None


class RemoteRequest(BaseModel):
    id: str = Field(pattern=ID_PATTERN)
    thread_id: str
    status: str
    outcome: str | None = None
    answer: str | None = None
    unverified_figures: tuple[str, ...] = ()
    unhandled: tuple[Unhandled, ...] | None = None
    delegations: tuple[RemoteDelegation, ...] = ()
    cost: Cost
    error: Failure | None = None
    metadata: dict[str, JsonValue] = {}
    created_at: AwareDatetime


class Roster(BaseModel):
    items: list[RemoteSpecialist]
    features: tuple[str, ...] = ()


class _Result(BaseModel):
    result: JsonValue


class _Requests(BaseModel):
    items: list[RemoteRequest]
    next_cursor: str | None = None


class _Named(BaseModel):
    id: str


@dataclass(frozen=True)
class DeskApi:
    """Every method raises a `Fault` when it does not get what it asked for."""

    entry: DeskSettings
    client: httpx.AsyncClient

    async def specialists(self) -> Roster:
        return await self._call(Roster, "GET", "/specialists", {})

    async def call_tool(
        self, specialist: str, tool: str, arguments: JsonValue, caller: str, headers: Mapping[str, str]
    ) -> JsonValue:
        path = f"/specialists/{quote(specialist, safe='')}/tools/{quote(tool, safe='')}"
        return (await self._call(_Result, "POST", path, {**headers, **self._as(caller)}, json=arguments)).result

    async def download(self, file_id: str, caller: str) -> bytes:
        return (await self._send("GET", f"/files/{quote(file_id, safe='')}/content", self._as(caller))).content

    async def upload(self, name: str, content: bytes, caller: str) -> str:
        return (await self._call(_Named, "POST", "/files", self._as(caller), files={"file": (name, content)})).id

    async def submit(self, body: JsonValue, key: str, caller: str, lineage: Mapping[str, str]) -> RemoteRequest:
        headers = {"Idempotency-Key": key, "Prefer": "respond-async", **lineage, **self._as(caller)}
        return await self._call(RemoteRequest, "POST", "/requests", headers, json=body)

    async def request(self, request_id: str, caller: str) -> RemoteRequest:
        return await self._call(RemoteRequest, "GET", f"/requests/{request_id}", self._as(caller))

    @asynccontextmanager
    async def events(self, request_id: str, caller: str, after: int) -> AsyncIterator[AsyncIterator[ServerSentEvent]]:
        headers = _in_utf8({"Accept": "text/event-stream", "Last-Event-ID": str(after), **self._as(caller)})
        with link.as_faults():
            async with self.client.stream("GET", self._url(f"/requests/{request_id}/events"), headers=headers) as reply:
                await link.check_status(reply, self.entry)
                async with aclosing(EventSource(reply).aiter_sse()) as messages:
                    yield messages

    async def decide(self, approval_id: str, taken: Approval) -> None:
        assert taken.decision and taken.decided_by
        reason = taken.reason
        if not self.entry.on_behalf_of:
            # The remote will record this desk's key as the decider; the person is kept where it can be.
            reason = f"Decided by {taken.decided_by} at the front desk. {reason or ''}".strip()[:2000]
        body = Decision(decision=taken.decision, reason=reason).model_dump(exclude={"arguments"})
        await self._call(
            _Named, "POST", f"/approvals/{quote(approval_id, safe='')}", self._as(taken.decided_by), json=body
        )

    async def cancel(self, owed: Cancellation) -> RemoteRequest | None:
        """The request as it then stands, or None if it never arrived."""
        try:
            async with asyncio.timeout(CANCEL_SECONDS):
                request_id = owed.remote_id or await self._find(owed)
                if request_id:
                    return await self._call(
                        RemoteRequest, "POST", f"/requests/{request_id}/cancel", self._as(owed.caller)
                    )
        except TimeoutError:
            raise Fault("It did not confirm the cancellation.") from None
        if now() - owed.at < IN_TRANSIT:
            raise Fault("It does not have the request yet.")
        return None

    async def _find(self, owed: Cancellation) -> str | None:
        """Sending the key again would tell the id too, but would start the work if it had never arrived."""
        cursor, earliest = "", owed.at - timedelta(days=1)
        for _ in range(SEARCHED_PAGES):
            page = await self._call(_Requests, "GET", "/requests", self._as(owed.caller), params={"cursor": cursor})
            for request in page.items:
                if request.metadata.get("delegation_id") == owed.delegation_id:
                    return request.id
            if not page.next_cursor or all(request.created_at < earliest for request in page.items):
                break
            cursor = page.next_cursor
        return None

    async def _call(self, shape: type[Shape], method: str, path: str, headers: Mapping[str, str], **sent: Any) -> Shape:
        response = await self._send(method, path, headers, **sent)
        try:
            return shape.model_validate_json(response.content)
        except ValidationError:
            raise Unusable("Its reply is not an intake desk's. Check its url setting.") from None

    async def _send(self, method: str, path: str, headers: Mapping[str, str], **sent: Any) -> httpx.Response:
        with link.as_faults():
            response = await self.client.request(method, self._url(path), headers=_in_utf8(headers), **sent)
            await link.check_status(response, self.entry)
        return response

    def _url(self, path: str) -> str:
        return self.entry.url.rstrip("/") + path

    def _as(self, person: str) -> dict[str, str]:
        return {"On-Behalf-Of": person} if self.entry.on_behalf_of else {}


def _in_utf8(headers: Mapping[str, str]) -> httpx.Headers:
    """A person's id need not be ASCII."""
    return httpx.Headers(headers, encoding="utf-8")
