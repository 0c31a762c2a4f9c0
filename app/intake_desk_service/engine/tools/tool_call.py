"""One tool call, from the model's request to its result: checked, prepared, approved and run at most once."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count

import structlog
from pydantic import BaseModel, JsonValue

from intake_desk import Language, Prepared, Risk, Text, ToolError
from intake_desk_service.domain.approval import Approval
from intake_desk_service.domain.conversation import Replacement, ToolCall, ToolMessage
from intake_desk_service.domain.effects import status_of
from intake_desk_service.domain.excerpts import as_text
from intake_desk_service.domain.report import EffectStatus, Unhandled
from intake_desk_service.engine import messages
from intake_desk_service.engine.agent import Agent
from intake_desk_service.engine.agents.model_call import milliseconds_since
from intake_desk_service.engine.runs import keys
from intake_desk_service.engine.runs.gate import warnings_of
from intake_desk_service.engine.runs.journal import Journal, Mark
from intake_desk_service.engine.tools.recording import Output, Recorder, unprepared
from intake_desk_service.engine.tools.step_host import StepHost
from intake_desk_service.engine.tools.toolbox import Broken, Result, RunnableTool, Toolbox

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
    unhandled: tuple[Unhandled, ...] = ()


class GivenUp(BaseModel, frozen=True):
    why: str
    uncertain: bool = False
    status: EffectStatus = "refused"
    """Unless it is uncertain."""
    replacement: Replacement | None = None


@dataclass(frozen=True)
class ToolStep:
    agent: Agent
    box: Toolbox
    key: str
    call: ToolCall
    edit: Replacement | None = None
    """Set when an approver, not the model, made this call."""

    async def perform(self) -> ToolMessage:
        if done := self._journal.recall(self.key, ToolMessage):
            return done
        branches = self.agent.run.branches
        branches.step_ahead()
        intent = self._journal.recall(self.key + keys.INTENT, Intent)
        if intent is None:
            tool = self.box.tools.get(self.call.name)
            if tool and tool.risk > self.agent.max_risk:
                return self._refused(tool, self._say(messages.TOO_RISKY, risk=tool.risk, limit=self.agent.max_risk))
            try:
                tool, arguments = self._checked(tool)
            except ToolError as error:
                return self._refused(tool, self._worded(error), malformed=True)
            gated = self.box.gates(tool) or self.edit is not None or self.agent.run.intake.origin.gates(tool.risk)
            if tool.risk is Risk.READ and not gated:
                return await self._read(tool, arguments)
            intent = Intent(
                call_id=self.call.id,
                tool=tool.name,
                arguments=arguments,
                risk=tool.risk,
                idempotent=tool.idempotent,
                gated=gated,
            )
            self._journal.save(self.key + keys.INTENT, intent)
        return await branches.shield(self.key, self._write(intent))

    async def abandon(self, intent: Intent) -> str | None:
        """Releases the call if it has no result. Says so if it wrote, or may have."""
        done = self._journal.recall(self.key, ToolMessage)
        if done is None:
            started = self._journal.has(keys.started(self.key, 0))
            approval = self.agent.gate.closed(self.key)
            status = status_of(approval) if approval else None
            why = self._say(messages.DOUBT if started else messages.STOPPED)
            done = await self._give_up(intent, GivenUp(why=why, uncertain=started, status=status or "cancelled"))
        if done.wrote:
            return written(done, self.agent.language)
        return done.text if done.status == "uncertain" or intent.tool not in self.box.tools else None

    def _checked(self, tool: RunnableTool | None) -> tuple[RunnableTool, dict[str, JsonValue]]:
        if tool is None:
            raise ToolError(f'No tool "{self.call.name}". The tools are: {", ".join(self.box.tools)}.')
        if self.call.problem:
            raise ToolError(self.call.problem)
        return tool, tool.validate(self.call.arguments)

    async def _read(self, tool: RunnableTool, arguments: dict[str, JsonValue]) -> ToolMessage:
        # The model call that asked for it is finished work, which a crash inside the tool must not repeat.
        await self._journal.flush()
        started, host = time.perf_counter(), self._host()
        recorder = Recorder(self.agent, self.key, self.call)
        try:
            result = await self.box.attempt(
                tool.name, lambda: tool.run(arguments, host.context(self.box)), repeatable=True
            )
        except (ToolError, Broken) as error:
            took = milliseconds_since(started)
            return recorder.failed(self._worded(error), took=took, broken=isinstance(error, Broken))
        took = milliseconds_since(started)
        return recorder.completed(tool, Output(result, took, await host.store_files(), host.unhandled))

    async def _write(self, intent: Intent) -> ToolMessage:
        tool = self.box.tools.get(intent.tool)
        if tool is None:
            raise Broken(f"{intent.tool} is no longer configured.")
        if given_up := self._journal.recall(self.key + keys.GIVEN_UP, GivenUp):
            return await self._give_up(intent, given_up)
        try:
            preparation = self._preparation or await self._prepare(tool, intent)
        except (ToolError, Broken) as error:
            if self.edit:
                refused = self._approval(intent, Prepared(self._worded(error)))
                self.agent.gate.record(refused.model_copy(update={"status": "cancelled"}))
            return await self._give_up(intent, GivenUp(why=self._worded(error)))
        if not intent.gated:
            return await self._at_most_once(tool, intent, preparation, None)
        approval = await self.agent.gate.decision(self.key, self._approval(intent, preparation.about))
        if approval.decision == "approve" and approval.arguments == intent.arguments:
            return await self._at_most_once(tool, intent, preparation, approval.decided_by)
        return await self._give_up(intent, self._turned_down(approval))

    async def _prepare(self, tool: RunnableTool, intent: Intent) -> Preparation:
        await self._journal.flush()
        host = self._host()

        async def prepare() -> Prepared | None:
            await tool.authorize(intent.arguments, host.context(self.box))
            return await tool.prepare(intent.arguments, host.context(self.box))

        about = await self.box.attempt(tool.name, prepare, repeatable=True)
        preparation = Preparation(
            about=about or unprepared(intent.tool, intent.arguments), unhandled=tuple(host.unhandled)
        )
        return self._journal.save(self.key + keys.PREPARED, preparation)

    def _approval(self, intent: Intent, about: Prepared) -> Approval:
        approval = self.agent.gate.draft("permission", intent.tool, intent.arguments, intent.risk, about, self.call.id)
        if self.edit is None:
            return approval
        return approval.model_copy(update={"id": self.edit.approval_id, "edited_by": self.edit.edited_by})

    def _turned_down(self, approval: Approval) -> GivenUp:
        if approval.replaced_by is None or approval.edited_arguments is None:
            why = self.agent.gate.refusal(approval, self.call.name)
            return GivenUp(why=why, status=status_of(approval) or "cancelled")
        editors = (*approval.edited_by, approval.decided_by, approval.decided_via)
        replacement = Replacement(
            arguments=approval.edited_arguments,
            approval_id=approval.replaced_by,
            edited_by=tuple(dict.fromkeys(filter(None, editors))),
        )
        why = self._say(messages.EDITED, by=approval.decided_by, arguments=as_text(approval.edited_arguments))
        return GivenUp(why=why, status="rejected", replacement=replacement)

    async def _at_most_once(
        self, tool: RunnableTool, intent: Intent, preparation: Preparation, approved_by: str | None
    ) -> ToolMessage:
        gate, about = self.agent.gate, preparation.about
        for attempt in count():
            doubt = keys.doubt(self.key, attempt)
            cut_off = self._journal.has(keys.started(self.key, attempt))
            if gate.raised(doubt) is None and (intent.idempotent or not cut_off):
                self.agent.run.branches.step_ahead()
                self._journal.save(keys.started(self.key, attempt), Mark())
                await self._journal.flush()
                if done := await self._run(tool, intent, preparation, approved_by, in_doubt=cut_off):
                    return done
            unsure = replace(about, summary=f"{self._say(messages.DOUBT)} {about.summary}", checks=())
            asked = gate.draft("uncertain", intent.tool, intent.arguments, intent.risk, unsure, self.call.id)
            approval = await gate.decision(doubt, asked)
            if approval.decision == "mark_done":
                confirmed = Output(self._say(messages.MARKED_DONE, by=approval.decided_by))
                return self._recorder(intent).completed(None, confirmed)
            if approval.decision != "retry":
                return await self._give_up(intent, GivenUp(why=self._say(messages.DOUBT), uncertain=True))
        raise AssertionError

    async def _run(
        self, tool: RunnableTool, intent: Intent, preparation: Preparation, approved_by: str | None, *, in_doubt: bool
    ) -> ToolMessage | None:
        """None when it is not known whether the write happened."""
        started, host = time.perf_counter(), self._host()
        tries = int(in_doubt)

        async def write() -> JsonValue:
            nonlocal tries
            tries += 1
            return await tool.run(intent.arguments, host.context(self.box, approved_by))

        try:
            result = await self._persist(write, intent.idempotent)
        except ToolError as error:
            # A refusal speaks only for its own try, not for an earlier one that was cut off.
            return await self._give_up(intent, GivenUp(why=self._worded(error))) if tries == 1 else None
        except Broken as error:
            log.warning("write_cut_off", tool=tool.name, error=str(error))
            return None
        took = milliseconds_since(started)
        output = Output(result, took, await host.store_files(), [*preparation.unhandled, *host.unhandled])
        unseen_warnings = [] if intent.gated else warnings_of(preparation.about, self.agent.language)
        done = self._recorder(intent).completed(tool, output, unseen_warnings)
        await self._journal.flush()
        return done

    async def _persist(self, work: Callable[[], Awaitable[Result]], repeatable: bool) -> Result:
        for pause in RETRY_PAUSES if repeatable else ():
            try:
                return await self.box.attempt(self.call.name, work, repeatable=True)
            except Broken:
                await asyncio.sleep(pause)
        return await self.box.attempt(self.call.name, work, repeatable=repeatable)

    async def _give_up(self, intent: Intent, given_up: GivenUp) -> ToolMessage:
        why, context = given_up.why, self._host().context(self.box)
        not_released = self._say(messages.NOT_RELEASED, key=context.idempotency_key)
        if tool := self.box.tools.get(intent.tool):
            # Committed first: neither a recovery nor another execution may then run what is being released.
            self._journal.save(self.key + keys.GIVEN_UP, given_up)
            await self._journal.flush()
            try:
                await self._persist(lambda: tool.release(intent.arguments, context), repeatable=True)
            except (ToolError, Broken) as error:
                log.error("release_failed", tool=tool.name, key=context.idempotency_key, error=str(error))
                why = f"{why} {not_released}"
        else:
            why = f"{why} {not_released}"
        status = "uncertain" if given_up.uncertain else given_up.status
        return self._recorder(intent).failed(why, status, replacement=given_up.replacement)

    def _refused(self, tool: RunnableTool | None, why: str, *, malformed: bool = False) -> ToolMessage:
        write = unprepared(tool.name, self.call.arguments) if tool and tool.risk is not Risk.READ else None
        return Recorder(self.agent, self.key, self.call, write).failed(why, malformed=malformed)

    def _recorder(self, intent: Intent) -> Recorder:
        preparation = self._preparation
        about = preparation.about if preparation else unprepared(intent.tool, intent.arguments)
        return Recorder(self.agent, self.key, self.call, None if intent.risk is Risk.READ else about)

    def _host(self) -> StepHost:
        return StepHost(self.agent, self.key, self.call)

    def _worded(self, error: ToolError | Broken) -> str:
        return error.in_language(self.agent.language) if isinstance(error, ToolError) else str(error)

    def _say(self, sentence: Text, **values: object) -> str:
        return sentence[self.agent.language].format(tool=self.call.name, **values)

    @property
    def _journal(self) -> Journal:
        return self.agent.run.journal

    @property
    def _preparation(self) -> Preparation | None:
        return self._journal.recall(self.key + keys.PREPARED, Preparation)


async def abandon_calls(agent: Agent, box: Toolbox) -> Sequence[str]:
    """Releases an agent's open writes. Returns a sentence for each that it did or may have done."""
    journal, notes = agent.run.journal, []
    for key in journal.marked(agent.place.key, keys.INTENT):
        if intent := journal.recall(key + keys.INTENT, Intent):
            notes.append(await ToolStep(agent, box, key, ToolCall(id=intent.call_id, name=intent.tool)).abandon(intent))
    return [note for note in notes if note]


def written(done: ToolMessage, language: Language) -> str:
    return f"{messages.CARRIED_OUT[language].format(tool=done.tool)} {done.wording or done.text}"
