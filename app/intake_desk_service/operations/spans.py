"""A request's events as spans, in OpenTelemetry's GenAI conventions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from opentelemetry.proto.common.v1.common_pb2 import AnyValue, KeyValue
from opentelemetry.proto.trace.v1.trace_pb2 import Span, Status
from pydantic import JsonValue
from pydantic_core import to_json

from intake_desk_service.domain import trace
from intake_desk_service.domain.event import (
    ApprovalDecided,
    ApprovalRequested,
    Delegated,
    DelegationEnded,
    Event,
    Final,
    ModelCalled,
    ToolCalled,
    ToolReturned,
)
from intake_desk_service.domain.request import Intake
from intake_desk_service.domain.usage import Usage
from intake_desk_service.operations.provenance import is_relayed, kind_of
from intake_desk_service.settings import Settings
from intake_desk_service.settings.schema import BUILTIN

Attributes = Mapping[str, str | int | None]

CONTENT_CHARS = 4000
OWN_PROVIDER = "intake_desk"
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass
class Step:
    """A span in the making."""

    id: str
    parent: str | None
    name: str
    start: datetime
    attributes: dict[str, str | int | None]
    content: dict[str, str | None] = field(default_factory=dict)
    """Attributes that hold what people wrote or what tools returned."""
    kind: Span.SpanKind.ValueType = Span.SPAN_KIND_INTERNAL
    end: datetime | None = None
    error: str | None = None
    message: str | None = None


class Story:
    """The steps of one ended request."""

    def __init__(self, intake: Intake, settings: Settings, *, content: bool) -> None:
        self._intake = intake
        self._settings = settings
        self._content = content
        self._trace_id, caller_span, _ = trace.incoming(intake)
        self._root = self._agent(intake.id, caller_span, "desk", intake.created_at, intake.text)
        # Service graphs join a caller's client span to a server span, and the desk is always called from outside.
        self._root.kind = Span.SPAN_KIND_SERVER
        self._steps = [self._root]
        self._open: dict[tuple[str | None, ...], Step] = {}

    def spans(self, events: Sequence[Event]) -> Iterator[Span]:
        for event in events:
            if not is_relayed(event, self._settings):
                self._take(event)
        ends = {step.id: step.end for step in self._steps}
        for step in self._steps:
            if step.end is None:
                step.end, step.error = ends.get(step.parent or "") or events[-1].at, "unfinished"
            yield self._span(step, step.end)

    def _take(self, event: Event) -> None:
        where = event.delegation_id
        match event:
            case ModelCalled():
                self._steps.append(self._chat(event))
            case Delegated(delegation_id=str(id)):
                step = self._agent(id, self._root.id, event.specialist, event.at, event.question)
                kind = kind_of(event.specialist, self._settings)
                step.attributes |= {"desk.specialist.kind": kind, "desk.risk": str(event.risk)}
                if kind in ("desk", "http", "a2a"):
                    step.kind = Span.SPAN_KIND_CLIENT
                self._begin((where,), step)
            case DelegationEnded() if agent := self._finish((where,), event.at):
                agent.attributes |= {"desk.status": event.status, **_totals(event.usage)}
                agent.content["gen_ai.output.messages"] = _messages("assistant", event.answer, finish_reason="stop")
                if event.status in ("failed", "uncertain"):
                    agent.error, agent.message = event.status, event.answer
            case ToolCalled():
                self._begin((where, "tool", event.call_id), self._tool(event))
            case ToolReturned() if tool := self._finish((where, "tool", event.call_id), event.at):
                # It was asked for earlier if it waited for a person, and that wait is a span of its own.
                tool.start = max(tool.start, event.at - timedelta(milliseconds=event.duration_ms))
                tool.error, tool.message = event.error and "tool_error", event.error
                tool.content["gen_ai.tool.call.result"] = None if event.error else _json(event.result)
            case ApprovalRequested(approval=approval):
                about: Attributes = {"desk.approval.id": approval.id, "desk.approval.kind": approval.kind}
                self._begin(
                    (where, "approval", approval.id), self._step(event, f"await_approval {approval.tool}", about)
                )
            case ApprovalDecided(approval=closed) if wait := self._finish((where, "approval", closed.id), event.at):
                wait.attributes |= {"desk.status": closed.status, "desk.approval.decision": closed.decision}
            case Final():
                self._conclude(event)

    def _begin(self, key: tuple[str | None, ...], step: Step) -> None:
        self._open[key] = step
        self._steps.append(step)

    def _finish(self, key: tuple[str | None, ...], at: datetime) -> Step | None:
        if step := self._open.pop(key, None):
            step.end = at
        return step

    def _step(self, event: Event, name: str, attributes: Attributes) -> Step:
        own, parent = f"{self._intake.id}:{event.seq}", event.delegation_id or self._intake.id
        return Step(trace.span_id(own), trace.span_id(parent), name, event.at, dict(attributes))

    def _agent(self, id: str, parent: str | None, name: str, start: datetime, question: str) -> Step:
        step = Step(trace.span_id(id), parent, f"invoke_agent {name}", start, self._operation("invoke_agent"))
        step.attributes |= {"gen_ai.provider.name": OWN_PROVIDER, "gen_ai.agent.name": name}
        step.content["gen_ai.input.messages"] = _messages("user", question)
        return step

    def _provider(self, model: str) -> str:
        configured = (self._settings.model, *self._settings.models.values())
        api = next((each.api for each in configured if each and each.name == model), "chat")
        return {"anthropic": "anthropic", "gemini": "gcp.gemini"}.get(api, "openai")

    def _chat(self, event: ModelCalled) -> Step:
        usage, local = event.usage, event.model == BUILTIN
        step = self._step(event, f"chat {event.model}", self._operation("chat"))
        step.start, step.end = event.at - timedelta(milliseconds=event.duration_ms), event.at
        step.kind = Span.SPAN_KIND_INTERNAL if local else Span.SPAN_KIND_CLIENT
        step.error, step.message = event.error and "model_error", event.error
        step.attributes |= {
            "gen_ai.provider.name": OWN_PROVIDER if local else self._provider(event.model),
            "gen_ai.request.model": event.model,
            "desk.usage.usd": _usd(usage),
        }
        if not usage.unmetered_calls:
            step.attributes |= {
                "gen_ai.usage.input_tokens": usage.input_tokens,
                "gen_ai.usage.cache_read.input_tokens": usage.cached_input_tokens,
                "gen_ai.usage.output_tokens": usage.output_tokens,
            }
        return step

    def _tool(self, event: ToolCalled) -> Step:
        # A name that the model made up could be any text.
        name = event.tool if event.risk else "unknown"
        step = self._step(event, f"execute_tool {name}", self._operation("execute_tool"))
        step.attributes |= {
            "gen_ai.tool.name": name,
            "gen_ai.tool.type": "function",
            "gen_ai.tool.call.id": event.call_id,
            "desk.risk": event.risk and str(event.risk),
        }
        step.content["gen_ai.tool.call.arguments"] = _json(event.arguments)
        return step

    def _conclude(self, event: Final) -> None:
        root, request = self._root, event.request
        root.end = event.at
        root.attributes |= {
            "desk.request.id": request.id,
            "desk.status": request.status,
            "desk.outcome": request.outcome,
            "desk.team": self._intake.principal.team,
            **_totals(request.cost.total),
        }
        root.content["user.id"] = request.caller
        if request.answer:
            root.content["gen_ai.output.messages"] = _messages("assistant", request.answer, finish_reason="stop")
        if request.error and request.status == "failed":
            root.error, root.message = request.error.code, request.error.message

    def _operation(self, name: str) -> dict[str, str | int | None]:
        return {"gen_ai.operation.name": name, "gen_ai.conversation.id": self._intake.thread_id}

    def _span(self, step: Step, end: datetime) -> Span:
        attributes = {**step.attributes, "error.type": step.error or None, **(step.content if self._content else {})}
        message = (self._content and step.message) or step.error or ""
        return Span(
            trace_id=bytes.fromhex(self._trace_id),
            span_id=bytes.fromhex(step.id),
            parent_span_id=bytes.fromhex(step.parent or ""),
            name=step.name,
            kind=step.kind,
            start_time_unix_nano=_nanoseconds(step.start),
            # Two replicas' clocks may differ by more than a step takes.
            end_time_unix_nano=_nanoseconds(max(step.start, end)),
            attributes=attributes_of(attributes),
            status=Status(code=Status.STATUS_CODE_ERROR, message=message[:CONTENT_CHARS]) if step.error else None,
        )


def attributes_of(values: Attributes) -> list[KeyValue]:
    return [
        KeyValue(key=key, value=AnyValue(string_value=value) if isinstance(value, str) else AnyValue(int_value=value))
        for key, value in values.items()
        if value is not None
    ]


def _totals(usage: Usage) -> Attributes:
    """Not as `gen_ai.usage.*`, which a backend sums over a trace and would then count at each level."""
    return {
        "desk.total.input_tokens": usage.input_tokens,
        "desk.total.output_tokens": usage.output_tokens,
        "desk.total.usd": _usd(usage),
        "desk.total.unmetered_calls": usage.unmetered_calls,
        "desk.total.unpriced_calls": usage.unpriced_calls,
    }


def _usd(usage: Usage) -> str | None:
    return None if usage.usd is None else format(usage.usd.normalize(), "f")


def _messages(role: str, text: str, **more: str) -> str:
    return to_json([{"role": role, "parts": [{"type": "text", "content": text[:CONTENT_CHARS]}], **more}]).decode()


def _json(value: JsonValue) -> str:
    return to_json(value).decode()[:CONTENT_CHARS]


def _nanoseconds(at: datetime) -> int:
    return (at - EPOCH) // timedelta(microseconds=1) * 1000
