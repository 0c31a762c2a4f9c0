"""A request's events as server-sent events."""

from collections.abc import AsyncGenerator, AsyncIterator, Mapping, Sequence
from contextlib import aclosing

from fastapi import Response
from sse_starlette import EventSourceResponse

from intake_desk_service.domain.event import AnswerDelta, StoredEvent

MEDIA_TYPE = "text/event-stream"
Batches = AsyncGenerator[Sequence[StoredEvent | AnswerDelta]]


def stream(events: Batches | None, heartbeat: float, headers: Mapping[str, str] | None = None) -> Response:
    if events is None:
        return Response(status_code=204, headers=headers)
    return EventSourceResponse(_messages(events), headers=headers, ping=heartbeat, sep="\n")


async def _messages(events: Batches) -> AsyncIterator[bytes]:
    async with aclosing(events):
        async for batch in events:
            yield "".join(map(_message, batch)).encode()


def _message(event: StoredEvent | AnswerDelta) -> str:
    if isinstance(event, StoredEvent):
        return f"id: {event.seq}\nevent: {event.type}\ndata: {_one_line(event.data)}\n\n"
    return f"event: {event.type}\ndata: {_one_line(event.model_dump_json())}\n\n"


def _one_line(data: str) -> str:
    """JSON may hold these unescaped, and many clients' line readers break at them."""
    return data.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")
