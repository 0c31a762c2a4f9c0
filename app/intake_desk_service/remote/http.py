"""Any JSON endpoint as a specialist."""

import asyncio
import json
import re
import ssl
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import count

import httpx
from pydantic import JsonValue, ValidationError
from pydantic_core import to_json

from intake_desk_service.domain.finding import Finding
from intake_desk_service.domain.profile import Profile
from intake_desk_service.domain.usage import Usage
from intake_desk_service.engine.adapter import Subtask
from intake_desk_service.remote import link
from intake_desk_service.remote.discovery import Discovery
from intake_desk_service.remote.faults import Fault, Refused, Unusable, is_passing, unreached
from intake_desk_service.remote.opaque import OpaqueCall, Reply
from intake_desk_service.settings.specialists import HttpSettings, UsagePaths
from intake_desk_service.store.store import Store
from intake_desk_service.transport import proxy_for

ATTEMPTS = 3
FIRST_BACKOFF_SECONDS = 0.25
LONGEST_WAIT_SECONDS = 30


async def open_http(name: str, entry: HttpSettings, store: Store, stack: AsyncExitStack) -> "HttpService":
    profile = Profile(name=name, description=entry.description, kind="http", risk=entry.risk, examples=entry.examples)

    url, tls = httpx.URL(entry.url), None
    if url.scheme == "https":
        tls = own if isinstance(own := entry.tls(), ssl.SSLContext) else httpx.create_ssl_context()

    async def look() -> Profile:
        await _connect(url, tls)
        return profile

    discovery = Discovery(profile, entry, store, look)
    service = HttpService(entry, discovery, link.open_client(entry, stack))
    await discovery.watch(stack)
    return service


@dataclass(frozen=True)
class HttpService:
    settings: HttpSettings
    discovery: Discovery
    client: httpx.AsyncClient
    toolbox: None = None

    @property
    def profile(self) -> Profile:
        return self.discovery.profile

    async def answer(self, subtask: Subtask) -> Finding:
        call = OpaqueCall(subtask, self.discovery)
        return await call.answer(self.settings.approval, partial(self._exchange, call))

    async def abandon(self, subtask: Subtask) -> Sequence[str]:
        return OpaqueCall(subtask, self.discovery).abandon()

    async def _exchange(self, call: OpaqueCall) -> Reply:
        if call.may_have_arrived and not self.settings.idempotent:
            raise Fault("The desk restarted before its reply came, and it is not declared idempotent.")
        for attempt in count(1):
            try:
                return await call.send(partial(self._ask, call.subtask))
            except Fault as fault:
                asked = fault.retry_after if isinstance(fault, Refused) else 0
                repeatable = self.settings.idempotent and is_passing(fault) and asked <= LONGEST_WAIT_SECONDS
                if not repeatable or attempt == ATTEMPTS:
                    raise
            await asyncio.sleep(max(asked, FIRST_BACKOFF_SECONDS * 2**attempt))
        raise AssertionError

    async def _ask(self, subtask: Subtask) -> Reply:
        entry, intake = self.settings, subtask.intake
        values = {
            "question": subtask.question,
            "language": intake.language,
            "caller": intake.principal.id,
            "request_id": intake.id,
            "thread_id": intake.thread_id,
        }
        query = {name: _filled_text(text, values) for name, text in entry.query.items()}
        with link.as_faults():
            response = await self.client.request(
                entry.method,
                httpx.URL(entry.url).copy_merge_params(query) if query else entry.url,
                json=None if entry.method == "GET" else _filled(entry.body, values),
                headers={"Idempotency-Key": subtask.id, **link.lineage(subtask)},
            )
            await link.check_status(response, entry)
        return _read(response, entry)


async def _connect(url: httpx.URL, tls: ssl.SSLContext | None) -> None:
    """Only opens a connection, because any request might make an unknown service act."""
    try:
        proxy = proxy_for(url)
        target = httpx.URL(proxy or url)
        port = target.port or (443 if target.scheme == "https" else 80)
        _, writer = await asyncio.open_connection(target.raw_host.decode(), port, ssl=None if proxy else tls)
    except (OSError, httpx.ProxyError) as error:
        raise unreached(error) from error
    writer.close()


def _filled(template: JsonValue, values: Mapping[str, str]) -> JsonValue:
    if isinstance(template, dict):
        return {key: _filled(each, values) for key, each in template.items()}
    if isinstance(template, list):
        return [_filled(each, values) for each in template]
    return _filled_text(template, values) if isinstance(template, str) else template


def _filled_text(template: str, values: Mapping[str, str]) -> str:
    """In one pass, so that braces in a question stay text."""
    return re.sub(r"\{(\w+)\}", lambda match: values.get(match[1], match[0]), template)


def _read(response: httpx.Response, entry: HttpSettings) -> Reply:
    try:
        # As decimals, so that 4217.50 reaches the caller as it was written.
        body = json.loads(response.text.removeprefix("\ufeff"), parse_float=Decimal)
        answer = _at(body, entry.answer)
        text = answer if isinstance(answer, str) else str(answer) if isinstance(answer, Decimal) else _json(answer)
    except (ValueError, RecursionError):
        if entry.answer:
            raise Unusable('Its reply is not JSON. To take a plain text as the answer, set answer = "".') from None
        return Reply("completed", response.text.strip(), None)
    if answer is None:
        fields = f" It has: {', '.join(map(ascii, body))[:200]}." if isinstance(body, dict) and body else ""
        raise Unusable(f'Its reply has nothing at "{entry.answer}".{fields} Check its answer setting.')
    return Reply("completed", text.strip(), _usage(body, entry.usage))


def _json(value: object) -> str:
    return to_json(value).decode()


def _at(value: object, path: str) -> object:
    """The value at a path such as `choices.0.text`, or None."""
    for step in path.split(".") if path else ():
        if isinstance(value, list) and re.fullmatch(r"-?\d+", step):
            value = value[int(step)] if -len(value) <= int(step) < len(value) else None
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def _usage(body: object, paths: UsagePaths) -> Usage | None:
    found = {name: figure for name, path in paths if path and (figure := _at(body, path)) is not None}
    if not found.keys() & {"input_tokens", "output_tokens", "usd"}:
        return None
    try:
        usage = Usage.model_validate({"model_calls": 1, "usd": None, **found})
    except ValidationError:
        return None
    return usage if usage.usd is not None else usage.model_copy(update={"unpriced_calls": usage.model_calls})
