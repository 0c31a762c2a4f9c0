"""One call over a protocol: the desk, as the caller whom the guard admitted may use it. It has no way to decide."""

import re
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from typing import TypeVar

import anyio
from pydantic import BaseModel, ValidationError
from starlette.datastructures import Headers
from starlette.types import Scope

from intake_desk_service.domain.access import Principal
from intake_desk_service.domain.event import Event, StoredEvent
from intake_desk_service.domain.history import History
from intake_desk_service.domain.ids import ID_PATTERN
from intake_desk_service.domain.refusal import Invalid, NotFound, TooLarge
from intake_desk_service.domain.request import MAX_ATTACHMENTS, Origin, Request, Submission
from intake_desk_service.engine.desk import Desk

FAULTS_SHOWN = 5

Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True)
class SentFile:
    name: str
    content: bytes


@dataclass(frozen=True)
class Session:
    desk: Desk
    caller: Principal
    headers: Headers

    @classmethod
    def of(cls, scope: Scope) -> "Session":
        return cls(scope["app"].state.desk, scope["state"]["caller"], Headers(scope=scope))

    async def submit(
        self,
        submission: Submission,
        files: Sequence[SentFile],
        key: str | None,
        traceparent: str | None = None,
        history: History | None = None,
    ) -> str:
        if len(submission.attachments) + len(files) > MAX_ATTACHMENTS:
            raise Invalid(f"A request takes at most {MAX_ATTACHMENTS} files. Split it.")
        if (size := sum(len(file.content) for file in files)) > (limit := self.desk.settings.limits.file_bytes):
            raise TooLarge(f"The files have {size} bytes; the limit is {limit}. Send smaller ones.")
        origin = Origin(
            idempotency_key=key,
            traceparent=traceparent or self.headers.get("traceparent"),
            desks=tuple(self.headers.get("desk-path", "").split()),
        )
        # The MCP SDK cancels a handler whose client has left, which must not part storing a request from starting it.
        with anyio.CancelScope(shield=True):
            uploads = [await self.desk.upload(file.name, file.content, self.caller) for file in files]
            attachments = (*submission.attachments, *(upload.id for upload in uploads))
            whole = submission.model_copy(update={"attachments": attachments})
            request_id = await self.desk.submit(whole, self.caller, origin, history)
        return request_id  # noqa: RET504  # To mypy, a cancel scope may swallow the return.

    async def request(self, request_id: str) -> Request:
        if not is_id(request_id):
            raise NotFound("Nothing has that id. Use one that the desk returned.")
        return await self.desk.request(request_id, self.caller)

    async def cancel(self, request: Request) -> Request:
        with anyio.CancelScope(shield=True):
            request = await self.desk.cancel(request.id, self.caller)
        return request  # noqa: RET504

    async def steps(self, request_id: str, after: int) -> AsyncGenerator[Event]:
        """Ends after `final`, or when the process shuts down."""
        if following := await self.desk.follow(request_id, self.caller, after):
            async with aclosing(following):
                async for batch in following:
                    for event in batch:
                        if isinstance(event, StoredEvent):
                            yield event.parse()


def is_id(text: str) -> bool:
    return re.fullmatch(ID_PATTERN, text) is not None


def checked(model: type[Model], fields: object) -> Model:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        faults = (
            f"{'.'.join(str(part)[:80] for part in fault['loc'])}: {fault['msg'].removeprefix('Value error, ')}."
            for fault in error.errors()[:FAULTS_SHOWN]
        )
        raise Invalid(" ".join(faults)) from None
