"""One tool call, from the model's request to its result: checked, prepared, approved and run at most once."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from itertools import count

import structlog
from pydantic import BaseModel, JsonValue
from pydantic_core import to_json

from intake_desk import Language, Prepared, Risk, ToolContext, ToolError
from intake_desk_service.domain.approval import Approval
from intake_desk_service.domain.conversation import ToolCall, ToolMessage
from intake_desk_service.domain.event import ToolReturned
from intake_desk_service.domain.nesting import too_deep
from intake_desk_service.engine.adapter import Subtask
from intake_desk_service.engine.agents.model_call import milliseconds_since
from intake_desk_service.engine.runs.run import Mark
from intake_desk_service.engine.tools import gate
from intake_desk_service.engine.tools.messages import say
from intake_desk_service.engine.tools.toolbox import Broken, Result, RunnableTool, Toolbox

INTENT = "#intent"
EVENT_RESULT_CHARS = 256_000
"""A larger or deeper result is stored as the excerpt that the model read."""
RETRY_PAUSES = (0.5, 2)
"""Seconds between the tries of an idempotent write, or of a release."""

log = structlog.get_logger()


class Intent(BaseModel, frozen=True):
    """What was checked before a write. A later change of configuration does not reopen the gate's verdict."""

    call_id: str
    tool: str
    arguments: dict[str, JsonValue]
    risk: Risk
    idempotent: bool
    gated: bool


class Preparation(BaseModel, frozen=True):
    about: Prepared


class GivenUp(BaseModel, frozen=True):
    why: str
    uncertain: bool


@dataclass(frozen=True)
class ToolStep:
    subtask: Subtask
    box: Toolbox
    key: str
    call: ToolCall

    async def perform(self) -> ToolMessage:
        run = self.subtask.run
        if done := run.recall(self.key, ToolMessage):
            return done
        run.step_ahead()
        intent = run.recall(self.key + INTENT, Intent)
        if intent is None:
            try:
                tool, arguments = self._checked()
            except ToolError as error:
                return self._failed(error.in_language(run.intake.language))
            if tool.risk is Risk.READ and not self.box.gates(tool):
                return await self._read(tool, arguments)
            intent = Intent(
                call_id=self.call.id,
                tool=tool.name,
                arguments=arguments,
                risk=tool.risk,
                idempotent=tool.idempotent,
                gated=self.box.gates(tool),
            )
            run.save(self.key + INTENT, intent)
        return await run.shield(self.key, self._write(intent))

    async def abandon(self, intent: Intent) -> str | None:
        """Releases the call if it has no result. Says so if it wrote, or may have."""
        done = self.subtask.run.recall(self.key, ToolMessage)
        if done is None:
            started = self.subtask.run.recall(f"{self.key}#started.0", Mark) is not None
            done = await self._given_up(intent, self._say("doubt" if started else "stopped"), uncertain=started)
        if done.wrote:
            return written(done, self.subtask.run.intake.language)
        return done.text if done.status == "uncertain" or intent.tool not in self.box.tools else None

    def _checked(self) -> tuple[RunnableTool, dict[str, JsonValue]]:
        tool = self.box.tools.get(self.call.name)
        if tool is None:
            raise ToolError(f'No tool "{self.call.name}". The tools are: {", ".join(self.box.tools)}.')
        if tool.risk > self.subtask.max_risk:
            raise ToolError(self._say("too_risky", risk=tool.risk, limit=self.subtask.max_risk))
        if self.call.problem:
            raise ToolError(self.call.problem)
        return tool, tool.validate(self.call.arguments)

    async def _read(self, tool: RunnableTool, arguments: dict[str, JsonValue]) -> ToolMessage:
        # The model call that asked for it is finished work, which a crash inside the tool must not repeat.
        await self.subtask.run.flush()
        started = time.perf_counter()
        try:
            result = await self.box.attempt(tool.name, lambda: tool.run(arguments, self._context), repeatable=True)
        except (ToolError, Broken) as error:
            return self._failed(self._worded(error), milliseconds_since(started), broken=isinstance(error, Broken))
        return self._completed(tool, result, milliseconds_since(started))

    async def _write(self, intent: Intent) -> ToolMessage:
        run = self.subtask.run
        tool = self.box.tools.get(intent.tool)
        if tool is None:
            raise Broken(f"{intent.tool} is no longer configured.")
        if given_up := run.recall(f"{self.key}#given_up", GivenUp):
            return await self._given_up(intent, given_up.why, uncertain=given_up.uncertain)
        preparation = run.recall(f"{self.key}#prepared", Preparation)
        if preparation is None:
            await run.flush()
            try:
                about = await self.box.attempt(
                    tool.name, lambda: tool.prepare(intent.arguments, self._context), repeatable=True
                )
            except (ToolError, Broken) as error:
                return await self._given_up(intent, self._worded(error))
            plain = Prepared(f"{intent.tool} {to_json(intent.arguments).decode()}")
            preparation = run.save(f"{self.key}#prepared", Preparation(about=about or plain))
        if intent.gated:
            asked = gate.draft(
                self.subtask, "permission", intent.tool, intent.arguments, intent.risk, preparation.about
            )
            approval = await gate.decision(run, self.subtask.place, self.key, asked)
            if approval.decision != "approve" or approval.arguments != intent.arguments:
                return await self._given_up(intent, self._refusal(approval))
        return await self._at_most_once(tool, intent, preparation.about)

    async def _at_most_once(self, tool: RunnableTool, intent: Intent, about: Prepared) -> ToolMessage:
        run = self.subtask.run
        for attempt in count():
            doubt = f"{self.key}#doubt.{attempt}"
            cut_off = run.recall(f"{self.key}#started.{attempt}", Mark) is not None
            if run.recall(doubt + gate.RAISED, Approval) is None and (intent.idempotent or not cut_off):
                run.step_ahead()
                run.save(f"{self.key}#started.{attempt}", Mark())
                await run.flush()
                if done := await self._run(tool, intent, in_doubt=cut_off):
                    return done
            unsure = Prepared(f"{self._say('doubt')} {about.summary}", about.amount_micros, about.currency)
            asked = gate.draft(self.subtask, "uncertain", intent.tool, intent.arguments, intent.risk, unsure)
            approval = await gate.decision(run, self.subtask.place, doubt, asked)
            if approval.decision == "mark_done":
                return self._completed(None, self._say("marked_done", by=approval.decided_by), 0)
            if approval.decision != "retry":
                return await self._given_up(intent, self._say("doubt"), uncertain=True)
        raise AssertionError

    async def _run(self, tool: RunnableTool, intent: Intent, *, in_doubt: bool) -> ToolMessage | None:
        """None when it is not known whether the write happened."""
        started = time.perf_counter()
        tries = int(in_doubt)

        async def write() -> JsonValue:
            nonlocal tries
            tries += 1
            return await tool.run(intent.arguments, self._context)

        try:
            result = await self._persist(write, intent.idempotent)
        except ToolError as error:
            # A refusal speaks only for its own try, not for an earlier one that was cut off.
            return await self._given_up(intent, self._worded(error)) if tries == 1 else None
        except Broken as error:
            log.warning("write_cut_off", tool=tool.name, error=str(error))
            return None
        done = self._completed(tool, result, milliseconds_since(started))
        await self.subtask.run.flush()
        return done

    async def _persist(self, work: Callable[[], Awaitable[Result]], repeatable: bool) -> Result:
        for pause in RETRY_PAUSES if repeatable else ():
            try:
                return await self.box.attempt(self.call.name, work, repeatable=True)
            except Broken:
                await asyncio.sleep(pause)
        return await self.box.attempt(self.call.name, work, repeatable=repeatable)

    async def _given_up(self, intent: Intent, why: str, *, uncertain: bool = False) -> ToolMessage:
        not_released = self._say("not_released", key=self._context.idempotency_key)
        if tool := self.box.tools.get(intent.tool):
            # Committed first: neither a recovery nor another execution may then run what is being released.
            self.subtask.run.save(f"{self.key}#given_up", GivenUp(why=why, uncertain=uncertain))
            await self.subtask.run.flush()
            try:
                await self._persist(lambda: tool.release(intent.arguments, self._context), repeatable=True)
            except (ToolError, Broken) as error:
                log.error("release_failed", tool=tool.name, key=self._context.idempotency_key, error=str(error))
                why = f"{why} {not_released}"
        else:
            why = f"{why} {not_released}"
        return self._failed(why, uncertain=uncertain)

    def _completed(self, tool: RunnableTool | None, result: JsonValue, took: float) -> ToolMessage:
        run, limit = self.subtask.run, self.subtask.components.settings.limits.tool_result_chars
        whole = result if isinstance(result, str) else to_json(result).decode()
        text = excerpt(whole, limit)
        kept = result if len(whole) <= EVENT_RESULT_CHARS and not too_deep(result) else text
        run.emit(
            ToolReturned(call_id=self.call.id, tool=self.call.name, result=kept, duration_ms=took), self.subtask.place
        )
        wording = self._rendered(tool, result) if tool else text
        wrote = tool is None or tool.risk is not Risk.READ
        message = ToolMessage(
            call_id=self.call.id,
            tool=self.call.name,
            text=text,
            wording=wording and excerpt(wording, limit),
            wrote=wrote,
        )
        return run.save(self.key, message)

    def _failed(self, why: str, took: float = 0, *, uncertain: bool = False, broken: bool = False) -> ToolMessage:
        run, call = self.subtask.run, self.call
        why = excerpt(why, self.subtask.components.settings.limits.tool_result_chars)
        run.emit(ToolReturned(call_id=call.id, tool=call.name, error=why, duration_ms=took), self.subtask.place)
        message = ToolMessage(
            call_id=call.id,
            tool=call.name,
            text=why,
            wording=why,
            status="uncertain" if uncertain else "failed",
            broken=broken,
        )
        return run.save(self.key, message)

    def _rendered(self, tool: RunnableTool, result: JsonValue) -> str | None:
        try:
            return tool.render(result, self.subtask.run.intake.language)
        except Exception:
            # The tool has run; a fault in its wording must not lose the result.
            log.exception("render_failed", tool=tool.name)
            return None

    def _refusal(self, approval: Approval) -> str:
        if approval.decision == "reject":
            said = self._say("rejected", by=approval.decided_by)
            return f"{said} {self._say('reason', reason=approval.reason)}" if approval.reason else said
        return self._say("expired" if approval.status == "expired" else "stopped")

    def _worded(self, error: ToolError | Broken) -> str:
        return error.in_language(self.subtask.run.intake.language) if isinstance(error, ToolError) else str(error)

    def _say(self, sentence: str, **values: object) -> str:
        return say(sentence, self.subtask.run.intake.language, tool=self.call.name, **values)

    @property
    def _context(self) -> ToolContext:
        return self.box.context_in(self.subtask.run, self.subtask.components.file_store, self.key)


async def abandon_calls(subtask: Subtask, box: Toolbox) -> Sequence[str]:
    """`SpecialistAdapter.abandon` for a specialist whose writes went through `ToolStep`."""
    notes = []
    for key in subtask.run.marked(subtask.place.key, INTENT):
        if intent := subtask.run.recall(key + INTENT, Intent):
            notes.append(
                await ToolStep(subtask, box, key, ToolCall(id=intent.call_id, name=intent.tool)).abandon(intent)
            )
    return [note for note in notes if note]


def turned_down(subtask: Subtask) -> list[str]:
    """What was said of each call whose approval was rejected or expired."""
    run = subtask.run
    closed = {key: run.recall(key + gate.CLOSED, Approval) for key in run.marked(subtask.place.key, gate.CLOSED)}
    results = [run.recall(key, ToolMessage) for key, each in closed.items() if each and each.decision != "approve"]
    return [result.text for result in results if result]


def written(done: ToolMessage, language: Language) -> str:
    return f"{say('carried_out', language, tool=done.tool)} {done.wording or done.text}"


def excerpt(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    return f"{text[:limit]}\n[Truncated: these are the first {limit} of {len(text)} characters.]"
