"""How a tool call ended: told on the stream, and kept for the model that made it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import structlog
from pydantic import JsonValue

from intake_desk import Prepared, Risk
from intake_desk_service.domain.answer import quoted
from intake_desk_service.domain.conversation import Replacement, ToolCall, ToolMessage, Value
from intake_desk_service.domain.event import ToolReturned
from intake_desk_service.domain.excerpts import RESULT_CHARS, as_text, bounded, excerpt, for_a_model
from intake_desk_service.domain.plain_wording import worded
from intake_desk_service.domain.report import Effect, EffectStatus, ProducedFile, Unhandled
from intake_desk_service.engine.agent import Agent
from intake_desk_service.engine.runs.gate import summary_of
from intake_desk_service.engine.tools.toolbox import RunnableTool

log = structlog.get_logger()


@dataclass(frozen=True)
class Output:
    """All that a call gave."""

    result: JsonValue
    took: float = 0
    files: tuple[ProducedFile, ...] = ()
    unhandled: Sequence[Unhandled] = ()


@dataclass(frozen=True)
class Recorder:
    agent: Agent
    key: str
    call: ToolCall
    write: Prepared | None = None
    """What is known of the call, if it is a write."""

    def completed(self, tool: RunnableTool | None, output: Output, notices: Sequence[str] = ()) -> ToolMessage:
        """With no tool, the result is a person's word that the write happened."""
        result, wording = output.result, self._worded(tool, output.result)
        teller = self
        if self.write and self.write.summary.startswith(f"{self.call.name} {{"):
            # What it did says more than the bare call, which is all that `unprepared` knew.
            teller = replace(self, write=replace(self.write, summary=quoted(wording)))
        teller._tell("done", output.took, result=bounded(result, RESULT_CHARS), files=output.files)
        message = ToolMessage(
            call_id=self.call.id,
            tool=self.call.name,
            text=for_a_model(result, self._limit),
            wording=excerpt(wording, self._limit),
            wrote=tool is None or tool.risk is not Risk.READ,
            values=_values(tool, result) if tool else (),
            unhandled=tuple(dict.fromkeys(output.unhandled)),
            notices=tuple(notices),
        )
        return self.agent.run.journal.save(self.key, message)

    def failed(
        self,
        why: str,
        status: EffectStatus = "refused",
        *,
        took: float = 0,
        broken: bool = False,
        malformed: bool = False,
        replacement: Replacement | None = None,
    ) -> ToolMessage:
        why = excerpt(why, self._limit)
        self._tell(status, took, error=why)
        message = ToolMessage(
            call_id=self.call.id,
            tool=self.call.name,
            text=why,
            wording=why,
            status="uncertain" if status == "uncertain" else "failed",
            broken=broken,
            malformed=malformed,
            turned_down=status in ("rejected", "expired"),
            replacement=replacement,
        )
        return self.agent.run.journal.save(self.key, message)

    @property
    def _limit(self) -> int:
        return self.agent.components.settings.limits.tool_result_chars

    def _tell(
        self,
        status: EffectStatus,
        took: float,
        result: JsonValue = None,
        error: str | None = None,
        files: tuple[ProducedFile, ...] = (),
    ) -> None:
        agent, call = self.agent, self.call
        event = ToolReturned(
            call_id=call.id, tool=call.name, result=result, error=error, duration_ms=took, files=files or None
        )
        if self.write:
            event.effect = Effect(
                specialist=agent.place.specialist or "",
                tool=call.name,
                summary=summary_of(self.write, agent.language),
                status=status,
                reason=error,
                warnings=tuple(self.write.warnings),
            )
        agent.run.journal.emit(event, agent.place)

    def _worded(self, tool: RunnableTool | None, result: JsonValue) -> str:
        language = self.agent.language
        try:
            rendered = tool.render(result, language) if tool else None
        except Exception:
            # The tool has run; a fault in its wording must not lose the result.
            log.exception("render_failed", tool=self.call.name)
            rendered = None
        return rendered or worded(result, language)


def unprepared(tool: str, arguments: dict[str, JsonValue]) -> Prepared:
    """For a write that has no summary of its own."""
    return Prepared(f"{tool} {as_text(arguments)}")


def _values(tool: RunnableTool, result: JsonValue) -> tuple[Value, ...]:
    fields = result if isinstance(result, dict) else {}
    return tuple(
        Value(field=name, kind=slot.kind, names=slot.names, value=fields[name])
        for name, slot in tool.yields.items()
        if fields.get(name) is not None
    )
