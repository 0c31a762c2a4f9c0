"""Tools that run under this desk's gate, with what they need to run."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Protocol, TypeVar

import structlog
from pydantic import JsonValue

from intake_desk import Language, Name, Prepared, Risk, Slot, ToolContext, ToolError
from intake_desk_service.domain.refusal import Unavailable
from intake_desk_service.engine.runs.errors import is_cancellation
from intake_desk_service.settings.specialists import Threshold, reaches
from intake_desk_service.store.store import OUTAGES, RETRY_SECONDS

Result = TypeVar("Result")
Arguments = Mapping[str, JsonValue]

log = structlog.get_logger()


class RunnableTool(Protocol):
    """What the engine needs of a tool. `intake_desk.Tool` is one; a remote server's tool is another.

    `ToolError` means that nothing was changed. Any other exception from `run` means that something may have been.
    """

    @property
    def name(self) -> str: ...

    @property
    def risk(self) -> Risk: ...

    @property
    def idempotent(self) -> bool: ...

    @property
    def yields(self) -> Mapping[str, Slot]: ...

    def validate(self, arguments: Arguments) -> dict[str, JsonValue]: ...

    async def authorize(self, arguments: Arguments, context: ToolContext) -> None: ...

    async def prepare(self, arguments: Arguments, context: ToolContext) -> Prepared | None: ...

    async def run(self, arguments: Arguments, context: ToolContext) -> JsonValue: ...

    async def release(self, arguments: Arguments, context: ToolContext) -> None: ...

    def render(self, result: JsonValue, language: Language) -> str | None: ...


class Broken(Exception):
    """A tool was cut off or failed unexpectedly. The message is safe to show; the cause is in the log."""


@dataclass(frozen=True)
class Toolbox:
    tools: Mapping[str, RunnableTool]
    threshold: Threshold
    seconds: float
    tool_thresholds: Mapping[str, Threshold] = field(default_factory=dict)
    instructions: str = ""
    settings: Any = None
    resources: Any = None
    names: Callable[[ToolContext], Awaitable[Sequence[Name]]] | None = None

    def gates(self, tool: RunnableTool) -> bool:
        threshold = self.tool_thresholds.get(tool.name, self.threshold)
        return reaches(tool.risk, threshold)

    async def attempt(self, name: str, work: Callable[[], Awaitable[Result]], *, repeatable: bool) -> Result:
        """Runs a tool or hook within its time. Raises only `ToolError` or `Broken`."""
        deadline = asyncio.timeout(self.seconds)
        try:
            async with deadline:
                for tries in count():
                    try:
                        return await work()
                    except (*OUTAGES, Unavailable) as error:
                        if not repeatable:
                            raise
                        if not tries:
                            log.warning("tool_waits_for_database", tool=name, error=str(error).partition("\n")[0])
                    await asyncio.sleep(RETRY_SECONDS)
                raise AssertionError
        except (ToolError, Broken):
            raise
        except (Exception, asyncio.CancelledError) as error:
            if is_cancellation(error):
                raise
            if deadline.expired():
                raise Broken(f"{name} did not finish within {self.seconds:g} s.") from error
            log.exception("tool_failed", tool=name)
            raise Broken(f"{name} failed with {type(error).__name__}; the desk's log has the details.") from error

    async def known_names(self, context: ToolContext) -> Sequence[Name]:
        if (names := self.names) is None:
            return ()
        try:
            return await self.attempt("names", lambda: names(context), repeatable=True)
        except (ToolError, Broken):
            # Names only sharpen the reading of a request. The tool that needs the same source will say what is wrong.
            return ()
