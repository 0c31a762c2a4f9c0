"""A request as a chat completion, whole or in chunks."""

import json
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from dataclasses import dataclass

from fastapi import Response
from fastapi.responses import JSONResponse

from intake_desk import Risk
from intake_desk_service.api.protocols.openai.errors import error_body
from intake_desk_service.api.protocols.openai.markdown import inert, message_of
from intake_desk_service.api.protocols.openai.messages import READS, ChatRequest
from intake_desk_service.api.protocols.openai.submitting import Submitted
from intake_desk_service.api.protocols.report import narrated
from intake_desk_service.api.protocols.session import Session
from intake_desk_service.domain.event import ApprovalRequested, Delegated, ToolCalled
from intake_desk_service.domain.refusal import Refusal
from intake_desk_service.domain.request import Request

Json = dict[str, object]

WORKING = ("queued", "running")
FAILURE_STATUSES = {"budget_exceeded": 429, "model_unavailable": 502, "timeout": 504, "cancelled": 409}
REPORTED = {"status", "outcome", "unhandled", "effects", "results", "files", "unverified_figures", "error", "cost"}


@dataclass(frozen=True)
class Completion:
    session: Session
    chat: ChatRequest
    submitted: Submitted
    base_url: str

    async def whole(self) -> Response:
        request = await self._settled()
        totals = {"usage": _usage(request), "desk": self._report(request)}
        if failure := _failure(request):
            status, error = failure
            # A client's own retry would spend again, and fail in the same way.
            return JSONResponse(error | totals, status, {"x-should-retry": "false"})
        message = {"role": "assistant", "content": self._content(request), "refusal": None}
        choice = {"index": 0, "message": message, "finish_reason": "stop", "logprobs": None}
        return JSONResponse(self._head(request, "chat.completion") | {"choices": [choice]} | totals)

    async def chunks(self) -> AsyncIterator[str]:
        try:
            async with aclosing(self._chunks()) as chunks:
                async for chunk in chunks:
                    yield json.dumps(chunk, separators=(",", ":"))
        except Refusal as refusal:
            yield json.dumps(error_body(refusal.status, refusal.detail))
        yield "[DONE]"

    async def _chunks(self) -> AsyncGenerator[Json]:
        """The answer comes once it is final: the desk may correct a model's text, and a chunk cannot be taken back."""
        request = await self.session.request(self.submitted.request_id)
        head = self._head(request, "chat.completion.chunk")

        def chunk(finish_reason: str | None = None, **delta: str) -> Json:
            return head | {"choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}]}

        yield chunk(role="assistant", content="")
        if not self.submitted.repeated:
            async with aclosing(self.session.steps(request.id, 0)) as steps:
                async for event in steps:
                    if isinstance(event, ApprovalRequested):
                        break
                    if isinstance(event, Delegated | ToolCalled):
                        yield chunk(reasoning_content=f"{inert(narrated(event))}\n\n")
        request = await self._settled()
        totals: Json = {"usage": _usage(request), "desk": self._report(request)}
        if failure := _failure(request):
            yield failure[1] | totals
            return
        yield chunk(content=self._content(request))
        if self.chat.stream_options and self.chat.stream_options.include_usage:
            yield chunk("stop")
            yield head | {"choices": []} | totals
        else:
            yield chunk("stop") | totals

    async def _settled(self) -> Request:
        """Still working only if this replica is shutting down."""
        desk = self.session.desk
        while True:
            seconds = desk.settings.server.wait_seconds
            request = await desk.settled(self.submitted.request_id, self.session.caller, seconds)
            if request.status not in WORKING or desk.is_closing:
                return request

    def _head(self, request: Request, kind: str) -> Json:
        created = int(request.created_at.timestamp())
        return {"id": f"chatcmpl-{request.id}", "object": kind, "created": created, "model": self.chat.model}

    def _content(self, request: Request) -> str:
        held = self.chat.model == READS and self.session.caller.scope.max_risk > Risk.READ
        return message_of(request, self.base_url, repeated=self.submitted.repeated, held_to_reading=held)

    def _report(self, request: Request) -> Json:
        ids = {"request_id": request.id, "thread_id": request.thread_id, "repeated": self.submitted.repeated}
        return {**ids, **request.model_dump(mode="json", include=REPORTED)}


def _usage(request: Request) -> Json:
    total = request.cost.total
    return {
        "prompt_tokens": total.input_tokens,
        "completion_tokens": total.output_tokens,
        "total_tokens": total.tokens,
        "prompt_tokens_details": {"cached_tokens": total.cached_input_tokens},
    }


def _failure(request: Request) -> tuple[int, Json] | None:
    """A request that failed after doing something is a message, so that what it did is told."""
    if request.error is None or request.answer or request.effects:
        return None
    status = FAILURE_STATUSES.get(request.error.code, 500)
    return status, error_body(status, request.error.message, request.error.code)
