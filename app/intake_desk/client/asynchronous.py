"""Everything that a client can ask of a desk."""

import hashlib
import os
import uuid
from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import aclosing, suppress
from pathlib import Path
from typing import Any, Literal, Self, TypedDict, TypeVar, Unpack
from urllib.parse import quote

import httpx
from pydantic import BaseModel, ValidationError
from pydantic_core import to_jsonable_python

from intake_desk.client.connection import AsyncConnection, Connection, ConnectionOptions, not_a_desk
from intake_desk.client.replies import Approval, Event, Feedback, Page, Request, Schedule, SpecialistProfile, StoredFile
from intake_desk.errors import DeskError
from intake_desk.files import File
from intake_desk.text import Language

Model = TypeVar("Model", bound=BaseModel)
Attached = str | os.PathLike[str] | File
"""A path, or `File.of(name, content)`."""
Decision = Literal["approve", "reject", "retry", "mark_done", "abandon"]

PAUSE_SECONDS = 0.25
EMPTY_STREAMS = 240
"""How many streams in a row may end with no event before the desk counts as lost."""


class RequestOptions(TypedDict, total=False):
    files: Sequence[Attached]
    attachments: Sequence[str]
    """The ids of files that are already uploaded."""
    thread_id: str | None
    specialist: str | None
    budget: Mapping[str, Any] | None
    metadata: Mapping[str, Any]
    language: Language | None
    scope: Mapping[str, Any] | None
    timezone: str | None
    idempotency_key: str
    """Makes the call safe to repeat from another process. The client's own retries always are."""


class AsyncClient:
    """`url` and `api_key` default to `DESK_URL` and `DESK_API_KEY`. A call that fails raises `DeskError`."""

    _connection_type: type[Connection] = AsyncConnection

    def __init__(
        self, url: str | None = None, api_key: str | None = None, **options: Unpack[ConnectionOptions]
    ) -> None:
        self._connection = self._connection_type(url, api_key, **options)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        await self._connection.close()

    async def ask(self, text: str, **options: Unpack[RequestOptions]) -> Request:
        """Makes a request, and returns it once it has ended or awaits approval."""
        body, headers = await self._prepared(text, options)
        while True:
            request = await self._fetch(Request, "POST", "requests", json=body, headers=headers)
            if request.status not in ("queued", "running"):
                return request
            await self._connection.sleep(PAUSE_SECONDS)

    async def submit(self, text: str, **options: Unpack[RequestOptions]) -> Request:
        """Makes a request, and returns at once."""
        body, headers = await self._prepared(text, options)
        return await self._fetch(Request, "POST", "requests", json=body, headers=headers | {"Prefer": "respond-async"})

    async def stream(self, request: Request | str, after: int = 0) -> AsyncGenerator[Event]:
        """Each event after a `seq`, once, through dropped connections and restarts. It ends with `final`."""
        path, empty = f"requests/{_id(request)}/events", 0
        while empty < EMPTY_STREAMS:
            reply = await self._connection.call(
                "GET", path, stream=True, params={"after": after}, headers={"Accept": "text/event-stream"}
            )
            if "text/event-stream" not in reply.headers.get("content-type", ""):
                await self._connection.read(reply)
                if reply.status_code == httpx.codes.NO_CONTENT:
                    return
                raise not_a_desk(reply)
            empty += 1
            with suppress(httpx.TransportError):
                async with aclosing(self._connection.messages(reply)) as messages:
                    async for data in messages:
                        empty = 0
                        if not data:
                            continue
                        event = Event.model_validate_json(data)
                        after = event.seq or after
                        yield event
                        if event.type == "final":
                            return
            await self._connection.sleep(PAUSE_SECONDS)
        raise DeskError(f"Lost the desk at {self._connection.url}. The request, {_id(request)}, goes on.")

    async def events(self, request: Request | str) -> list[Event]:
        """Those that have happened so far."""
        return await self._all(Page[Event], f"requests/{_id(request)}/events")

    async def wait(self, request: Request | str) -> Request:
        """The request once it has ended, however long its approvals take."""
        async for _ in self.stream(request):
            pass
        return await self.request(request)

    async def request(self, request: Request | str) -> Request:
        return await self._fetch(Request, "GET", f"requests/{_id(request)}")

    async def requests(self, /, **filters: str) -> list[Request]:
        """All that match the filters of `GET /requests`, newest first."""
        return await self._all(Page[Request], "requests", filters)

    async def cancel(self, request: Request | str) -> Request:
        return await self._fetch(Request, "POST", f"requests/{_id(request)}/cancel")

    async def upload(self, file: Attached) -> StoredFile:
        if not isinstance(file, File):
            file = File.of(Path(file).name, Path(file).read_bytes())  # noqa: ASYNC240
        name = file.name.encode(errors="replace").decode()
        return await self._fetch(StoredFile, "POST", "files", files={"file": (name, file.content)})

    async def file(self, file_id: str) -> StoredFile:
        return await self._fetch(StoredFile, "GET", f"files/{_id(file_id)}")

    async def download(self, file: StoredFile | str) -> bytes:
        content = (await self._connection.call("GET", f"files/{_id(file)}/content")).content
        if isinstance(file, StoredFile) and hashlib.sha256(content).hexdigest() != file.sha256:
            raise DeskError(f'What arrived is not "{file.name}": its SHA-256 differs. Download it again.')
        return content

    async def specialists(self) -> list[SpecialistProfile]:
        """Those that the caller may use."""
        return await self._all(Page[SpecialistProfile], "specialists")

    async def approvals(self, status: str | None = "pending") -> list[Approval]:
        return await self._all(Page[Approval], "approvals", {"status": status} if status else {})

    async def approval(self, approval: Approval | str) -> Approval:
        return await self._fetch(Approval, "GET", f"approvals/{_id(approval)}")

    async def decide(self, approval: Approval | str, decision: Decision, reason: str | None = None) -> Approval:
        body = {"decision": decision, "reason": reason}
        return await self._fetch(Approval, "POST", f"approvals/{_id(approval)}", json=body)

    async def edit(self, approval: Approval | str, arguments: Mapping[str, Any], reason: str | None = None) -> Approval:
        """Rejects the call, and proposes it again with these as all its arguments. Returns the closed approval."""
        body = {"decision": "edit", "arguments": to_jsonable_python(arguments), "reason": reason}
        return await self._fetch(Approval, "POST", f"approvals/{_id(approval)}", json=body)

    async def give_feedback(
        self, request: Request | str, *, right: bool, specialist: str | None = None, comment: str | None = None
    ) -> Feedback:
        body = {"right": right, "specialist": specialist, "comment": comment}
        return await self._fetch(Feedback, "POST", f"requests/{_id(request)}/feedback", json=body)

    async def feedback(self) -> list[Feedback]:
        return await self._all(Page[Feedback], "feedback")

    async def schedule(self, text: str, cron: str, **options: Unpack[RequestOptions]) -> Schedule:
        body, headers = await self._prepared(text, options)
        return await self._fetch(Schedule, "POST", "schedules", json=body | {"cron": cron}, headers=headers)

    async def schedules(self) -> list[Schedule]:
        return await self._all(Page[Schedule], "schedules")

    async def pause_schedule(self, schedule: Schedule | str) -> Schedule:
        return await self._fetch(Schedule, "POST", f"schedules/{_id(schedule)}/pause")

    async def resume_schedule(self, schedule: Schedule | str) -> Schedule:
        return await self._fetch(Schedule, "POST", f"schedules/{_id(schedule)}/resume")

    async def delete_schedule(self, schedule: Schedule | str) -> None:
        await self._connection.call("DELETE", f"schedules/{_id(schedule)}")

    async def _prepared(self, text: str, options: RequestOptions) -> tuple[dict[str, Any], dict[str, str]]:
        """A request's body and headers. What is not set is left out, since an older desk refuses unknown fields."""
        fields: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
        key = fields.pop("idempotency_key", None) or uuid.uuid4().hex
        files = fields.pop("files", ())
        if isinstance(files, str | os.PathLike | File):
            raise TypeError("files takes a list, as in files=['invoice.pdf']")
        if uploads := [await self.upload(file) for file in files]:
            fields["attachments"] = [*fields.get("attachments", ()), *(upload.id for upload in uploads)]
        return to_jsonable_python({"text": text, **fields}), {"Idempotency-Key": key}

    async def _fetch(self, model: type[Model], method: str, path: str, **options: Any) -> Model:
        reply = await self._connection.call(method, path, **options)
        try:
            return model.model_validate_json(reply.content)
        except ValidationError as error:
            raise not_a_desk(reply) from error

    async def _all(self, page: type[Page[Model]], path: str, query: Mapping[str, str] | None = None) -> list[Model]:
        items: list[Model] = []
        params = {**(query or {}), "limit": "500"}
        while True:
            found = await self._fetch(page, "GET", path, params=params)
            items += found.items
            if not found.next_cursor:
                return items
            params["cursor"] = found.next_cursor


def _id(subject: Request | Approval | StoredFile | Schedule | str) -> str:
    text = subject if isinstance(subject, str) else subject.id
    if not text.strip("."):
        raise DeskError(f'"{text}" is not an id. Use one that the desk returned.')
    return quote(text, safe="", errors="replace")
