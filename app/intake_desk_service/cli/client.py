"""The commands' way to a desk: one that is running, or one opened for the moment."""

import asyncio
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote

import httpx
from httpx_sse import aconnect_sse
from pydantic import ValidationError

from intake_desk_service.cli import address
from intake_desk_service.cli.running import CommandError, printable
from intake_desk_service.domain.approval import Approval, Decision
from intake_desk_service.domain.event import EVENT, Event, Final
from intake_desk_service.domain.ids import new_id
from intake_desk_service.domain.page import Page
from intake_desk_service.domain.request import Request, Submission
from intake_desk_service.logs import configure_logs
from intake_desk_service.settings import load_settings
from intake_desk_service.transport import proxy_for

TIMEOUT = httpx.Timeout(90, connect=10)
RECONNECTS = 30


class Client:
    def __init__(self, http: httpx.AsyncClient) -> None:
        self._http = http

    async def upload(self, paths: Sequence[Path]) -> tuple[str, ...]:
        replies = [
            await self._call("POST", "files", files={"file": (printable(path.name), path.read_bytes())})
            for path in paths
        ]
        return tuple(reply.json()["id"] for reply in replies)

    async def submit(self, submission: Submission, *, wait: bool = False) -> Request:
        headers = {"Idempotency-Key": new_id("cli")} | ({} if wait else {"Prefer": "respond-async"})
        body = submission.model_dump(mode="json", exclude_defaults=True)
        return Request.model_validate_json((await self._call("POST", "requests", json=body, headers=headers)).content)

    async def request(self, request_id: str) -> Request:
        return Request.model_validate_json((await self._call("GET", f"requests/{request_id}")).content)

    async def cancel(self, request_id: str) -> Request:
        return Request.model_validate_json((await self._call("POST", f"requests/{request_id}/cancel")).content)

    async def events(self, request_id: str) -> AsyncIterator[Event]:
        """Every event once, through dropped connections and a restart of the server."""
        seq, failures = 0, 0
        while failures < RECONNECTS:
            try:
                async with aconnect_sse(
                    self._http, "GET", f"requests/{request_id}/events", params={"after": seq}
                ) as source:
                    if source.response.is_client_error:
                        await source.response.aread()
                        raise _refused(source.response)
                    async for message in source.aiter_sse():
                        if message.id and int(message.id) > seq:
                            seq, failures = int(message.id), 0
                            if event := _known(message.data):
                                yield event
                            if isinstance(event, Final):
                                return
            except httpx.TransportError:
                failures += 1
            await asyncio.sleep(1)
        raise CommandError(
            f"Lost the desk at {self._http.base_url}. The request, {request_id}, goes on when it is back."
        )

    async def approvals(self, status: str | None) -> list[Approval]:
        found: list[Approval] = []
        cursor: str | None = ""
        while cursor is not None:
            query = {"limit": "500", "cursor": cursor} | ({"status": status} if status else {})
            page = Page[Approval].model_validate_json((await self._call("GET", "approvals", params=query)).content)
            found, cursor = found + page.items, page.next_cursor
        return found

    async def approval(self, approval_id: str) -> Approval:
        return Approval.model_validate_json(
            (await self._call("GET", f"approvals/{quote(approval_id, safe='')}")).content
        )

    async def last_seq(self, request_id: str) -> int:
        return len((await self._call("GET", f"requests/{request_id}/events")).json()["items"])

    async def decide(self, approval_id: str, decision: Decision) -> Approval:
        reply = await self._call("POST", f"approvals/{approval_id}", json=decision.model_dump())
        return Approval.model_validate_json(reply.content)

    async def _call(self, method: str, path: str, **options: Any) -> httpx.Response:
        try:
            reply = await self._http.request(method, path, **options)
        except (httpx.TransportError, httpx.InvalidURL) as error:
            raise CommandError(
                f"Cannot reach a desk at {self._http.base_url}: {error or type(error).__name__}"
            ) from None
        if not reply.is_success:
            raise _refused(reply)
        return reply


@asynccontextmanager
async def connect(
    url: str | None, config: Path | None, part: Literal["guest", "reader"] = "guest"
) -> AsyncIterator[Client]:
    key = os.environ.get("DESK_API_KEY", "").strip()
    if not (key.isascii() and key.isprintable()):
        raise CommandError("DESK_API_KEY holds characters that no key has. Copy it again.")
    async with AsyncExitStack() as stack:
        if not url:
            local = await _local(config, part, stack)
            url, key = local.url, key or local.token
        http = httpx.AsyncClient(
            base_url=url,
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=TIMEOUT,
            transport=httpx.AsyncHTTPTransport(proxy=proxy_for(httpx.URL(url))),
        )
        yield Client(await stack.enter_async_context(http))


async def _local(config: Path | None, part: Literal["guest", "reader"], stack: AsyncExitStack) -> address.Address:
    settings = load_settings(config)
    if running := await address.find(settings, patiently=part != "reader"):
        return running
    from intake_desk_service.api.server import bind, serving
    from intake_desk_service.wiring import open_desk

    configure_logs(settings.logs.model_copy(update={"level": "debug" if settings.logs.level == "debug" else "error"}))
    desk = await stack.enter_async_context(open_desk(settings, part))
    listener = stack.enter_context(bind("127.0.0.1", 0))
    token = address.new_token()
    return address.Address(url=await stack.enter_async_context(serving(desk, listener, token, "command")), token=token)


def _known(data: str) -> Event | None:
    """None for a type of event that a later desk added."""
    try:
        return EVENT.validate_json(data)
    except ValidationError:
        return None


def _refused(reply: httpx.Response) -> CommandError:
    if "problem+json" in reply.headers.get("content-type", ""):
        hint = " Commands read the key from DESK_API_KEY." if reply.status_code == httpx.codes.UNAUTHORIZED else ""
        return CommandError(reply.json()["detail"] + hint)
    return CommandError(f"{reply.url} answered {reply.status_code}. Check that the URL is a desk's.")
