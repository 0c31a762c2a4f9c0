"""One specialist, opened with no desk around it."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any
from uuid import uuid4

from intake_desk import Attachment, Caller, File, Language, Specialist, Startup, Tool, ToolContext, ToolError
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


class Workbench:
    def __init__(self, specialist: Specialist, settings: Any, resources: Any, inbox: Mapping[str, bytes]) -> None:
        self._specialist = specialist
        self._settings = settings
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
    ) -> ToolContext:
        """A context whose attachments are `files`, by name."""
        reader = GivenFiles({**(files or {}), **self._inbox})
        return ToolContext(
            caller=caller or Caller("test"),
            language=language,
            attachments=[reader.files[name] for name in files or {}],
            files=reader,
            settings=self._settings,
            resources=self._resources,
            idempotency_key=idempotency_key or uuid4().hex,
        )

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
) -> AsyncIterator[Workbench]:
    data = specialist.demo if demo else None
    values = {**(data.settings if data else {}), **(settings or {})}
    valid = specialist.settings.model_validate(values) if specialist.settings else None
    async with AsyncExitStack() as stack:
        database = open_database(database_url or f"sqlite:///{directory / 'desk.sqlite'}")
        stack.callback(database.dispose)
        if specialist.migrations:
            migrate(database, specialist.name, specialist.migrations)
        resources = None
        if specialist.lifespan:
            resources = await stack.enter_async_context(specialist.lifespan(Startup(valid, database)))
        bench = Workbench(specialist, valid, resources, _contents(data.inbox) if data and data.inbox else {})
        if data and data.load:
            await data.load(bench.context())
        yield bench


def _contents(inbox: Path) -> dict[str, bytes]:
    return {f"/{path.relative_to(inbox).as_posix()}": path.read_bytes() for path in inbox.rglob("*") if path.is_file()}
