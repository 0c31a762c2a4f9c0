"""One specialist, opened with no desk around it."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from uuid import uuid4

from pydantic import JsonValue

from intake_desk import Attachment, Caller, File, Language, Specialist, Startup, Tool, ToolContext, ToolError, Workers
from intake_desk.context import Host
from intake_desk_service.store.database import open_database
from intake_desk_service.store.migrate import migrate


class GivenFiles:
    def __init__(self, contents: Mapping[str, bytes]) -> None:
        self.files = {name: File(name, name.rpartition("/")[2], len(data), data) for name, data in contents.items()}

    async def read(self, reference: str) -> File:
        if reference not in self.files:
            raise ToolError(f'No file "{reference}".')
        return self.files[reference]

    async def available(self) -> Sequence[Attachment]:
        return list(self.files.values())


@dataclass
class RecordingHost(Host):
    """Keeps what a call tells the desk, for a test to look at."""

    others: Mapping[str, "Workbench"]
    context: ToolContext
    files: list[File] = field(default_factory=list)
    progress: list[tuple[int, int]] = field(default_factory=list)
    unhandled: list[tuple[str, str]] = field(default_factory=list)

    async def read(self, specialist: str, tool: str, arguments: Mapping[str, JsonValue]) -> JsonValue:
        if other := self.others.get(specialist):
            own = other.context()
            context = replace(self.context, settings=own.settings, resources=own.resources, host=own.host)
            return await other.tool(tool).run(arguments, context)
        return await super().read(specialist, tool, arguments)

    def keep_file(self, file: File) -> str:
        self.files.append(file)
        return file.name

    def report_progress(self, done: int, total: int) -> None:
        self.progress.append((done, total))

    def report_unhandled(self, text: str, reason: str) -> None:
        self.unhandled.append((text, reason))


class Workbench:
    def __init__(
        self,
        specialist: Specialist,
        startup: Startup,
        resources: Any,
        inbox: Mapping[str, bytes],
        others: Mapping[str, "Workbench"],
    ) -> None:
        self._others = others
        self._specialist = specialist
        self._startup = startup
        self._resources = resources
        self._inbox = inbox

    def tool(self, name: str) -> Tool:
        return {each.name: each for each in self._specialist.tools}[name]

    def context(
        self,
        *,
        files: Mapping[str, bytes] | None = None,
        language: Language = "en",
        caller: Caller | None = None,
        idempotency_key: str | None = None,
        text: str = "",
        timezone: str = "UTC",
        approved_by: str | None = None,
    ) -> ToolContext:
        """A context whose attachments are `files`, by name."""
        reader = GivenFiles({**(files or {}), **self._inbox})
        context = ToolContext(
            caller=caller or Caller("test"),
            language=language,
            attachments=[reader.files[name] for name in files or {}],
            files=reader,
            settings=self._startup.settings,
            resources=self._resources,
            idempotency_key=idempotency_key or uuid4().hex,
            text=text,
            timezone=timezone,
            approved_by=approved_by,
            workers=self._startup.workers,
        )
        return replace(context, host=RecordingHost(self._others, context))

    async def call(self, tool: str, context: ToolContext | None = None, /, **arguments: Any) -> Any:
        """Validates, prepares and runs a tool, as if approved, and returns its result as JSON."""
        context = context or self.context()
        valid = self.tool(tool).validate(arguments)
        await self.tool(tool).prepare(valid, context)
        return await self.tool(tool).run(valid, context)


@asynccontextmanager
async def open_workbench(
    specialist: Specialist,
    directory: Path,
    *,
    settings: Mapping[str, Any] | None = None,
    demo: bool = False,
    database_url: str | None = None,
    others: Sequence[Specialist] = (),
) -> AsyncIterator[Workbench]:
    """`others` are the specialists whose `read` tools this one may call."""
    data = specialist.demo if demo else None
    values = {**(data.settings if data else {}), **(settings or {})}
    valid = specialist.settings.model_validate(values) if specialist.settings else None
    async with AsyncExitStack() as stack:
        database = open_database(database_url or f"sqlite:///{directory / 'desk.sqlite'}")
        stack.callback(database.dispose)
        if specialist.migrations:
            migrate(database, specialist.name, specialist.migrations)
        startup, resources = Startup(valid, database, Workers()), None
        if specialist.lifespan:
            resources = await stack.enter_async_context(specialist.lifespan(startup))
        opened = {
            each.name: await stack.enter_async_context(open_workbench(each, directory, database_url=database_url))
            for each in others
        }
        inbox = _contents(data.inbox) if data and data.inbox else {}
        bench = Workbench(specialist, startup, resources, inbox, opened)
        if data and data.load:
            await data.load(bench.context())
        yield bench


def _contents(inbox: Path) -> dict[str, bytes]:
    return {f"/{path.relative_to(inbox).as_posix()}": path.read_bytes() for path in inbox.rglob("*") if path.is_file()}
