"""A tool's host inside a request, where its checks and progress are journaled and shown on the stream."""

import asyncio
import hashlib
import json
import time

from pydantic import BaseModel, JsonValue
from pydantic_core import to_jsonable_python

from intake_desk import Risk, Text, ToolError, ToolUnavailable
from intake_desk_service.domain.conversation import ToolCall
from intake_desk_service.domain.event import Progressed, ToolCalled, ToolReturned
from intake_desk_service.domain.excerpts import RESULT_CHARS, bounded
from intake_desk_service.engine.agent import Agent
from intake_desk_service.engine.agents.model_call import milliseconds_since
from intake_desk_service.engine.runs import keys
from intake_desk_service.engine.runs.journal import Mark
from intake_desk_service.engine.tools.host import Call, DeskHost
from intake_desk_service.engine.tools.toolbox import Arguments

PROGRESS_SECONDS = 0.5


class Checked(BaseModel, frozen=True):
    """What a check found. A call that asks again, after its approval or a crash, gets the same."""

    result: JsonValue = None
    error: Text | None = None
    unavailable: bool = False


class StepHost(DeskHost):
    def __init__(self, agent: Agent, key: str, tool_call: ToolCall, call: Call | None = None) -> None:
        super().__init__(agent.components, call or Call.of(agent.run.intake, key))
        self._agent = agent
        self._key = key
        self._tool_call = tool_call
        self._loop = asyncio.get_running_loop()
        self._told_at = time.monotonic()

    async def read(self, specialist: str, tool: str, arguments: Arguments) -> JsonValue:
        given: dict[str, JsonValue] = to_jsonable_python(arguments)
        asked = json.dumps([specialist, tool, given, self.call.depth], sort_keys=True)
        digest = hashlib.sha256(asked.encode()).hexdigest()[:16]
        checked = self._agent.run.journal.recall(keys.check(self._key, digest), Checked)
        checked = checked or await self._check(specialist, tool, given, digest)
        if checked.error:
            raise (ToolUnavailable if checked.unavailable else ToolError)(checked.error)
        return checked.result

    def report_progress(self, done: int, total: int) -> None:
        if time.monotonic() - self._told_at >= PROGRESS_SECONDS:
            self._told_at = time.monotonic()
            # A synchronous tool calls this from a thread of its own.
            self._loop.call_soon_threadsafe(self._tell_progress, done, total)

    def _inner(self, call: Call) -> DeskHost:
        return StepHost(self._agent, self._key, self._tool_call, call)

    async def _check(self, specialist: str, tool: str, arguments: dict[str, JsonValue], digest: str) -> Checked:
        journal, place, outer = self._agent.run.journal, self._agent.place, self._tool_call.id
        key, call_id, path = keys.check(self._key, digest), f"check_{digest}", (specialist,)
        if not journal.has(key + keys.ANNOUNCED):
            journal.save(key + keys.ANNOUNCED, Mark())
            called = ToolCalled(
                path=path, call_id=call_id, tool=tool, arguments=arguments, risk=Risk.READ, checks_for=outer
            )
            journal.emit(called, place)
        started = time.perf_counter()
        try:
            checked = Checked(result=await super().read(specialist, tool, arguments))
        except ToolError as error:
            checked = Checked(error=error.text, unavailable=isinstance(error, ToolUnavailable))
        returned = ToolReturned(
            path=path,
            call_id=call_id,
            tool=tool,
            result=bounded(checked.result, RESULT_CHARS),
            error=checked.error[self.call.language] if checked.error else None,
            duration_ms=milliseconds_since(started),
        )
        journal.emit(returned, place)
        return journal.save(key, checked)

    def _tell_progress(self, done: int, total: int) -> None:
        journal, call = self._agent.run.journal, self._tool_call
        if journal.is_open and not journal.has(self._key):
            journal.emit(Progressed(call_id=call.id, tool=call.name, done=done, total=total), self._agent.place)
