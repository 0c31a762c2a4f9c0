"""A request's events as server-sent events."""

from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from contextlib import aclosing

from fastapi import Response
from sse_starlette import EventSourceResponse

from intake_desk_service.domain.event import AnswerDelta, StoredEvent

MEDIA_TYPE = "text/event-stream"


def stream(
    events: AsyncGenerator[StoredEvent | AnswerDelta] | None, heartbeat: float, headers: Mapping[str, str] | None = None
) -> Response:
    if events is None:
        return Response(status_code=204, headers=headers)
    return EventSourceResponse(_messages(events), headers=headers, ping=heartbeat, sep="\n")


async def _messages(events: AsyncGenerator[StoredEvent | AnswerDelta]) -> AsyncIterator[bytes]:
    async with aclosing(events):
        async for event in events:
            if isinstance(event, StoredEvent):
                yield f"id: {event.seq}\nevent: {event.type}\ndata: {_one_line(event.data)}\n\n".encode()
            else:
                yield f"event: {event.type}\ndata: {_one_line(event.model_dump_json())}\n\n".encode()


def _one_line(data: str) -> str:
    """JSON may hold these unescaped, and many clients' line readers break at them."""
    return data.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")
