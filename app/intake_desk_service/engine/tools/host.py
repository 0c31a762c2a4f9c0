"""What the desk does for a tool while it runs: its context, its checks, and the files that it returns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import JsonValue

from intake_desk import Attachment, File, Language, Risk, ToolContext, ToolUnavailable
from intake_desk.context import Host
from intake_desk_service.domain.access import Principal
from intake_desk_service.domain.ids import new_id
from intake_desk_service.domain.report import ProducedFile, Unhandled
from intake_desk_service.domain.request import Intake
from intake_desk_service.engine import messages
from intake_desk_service.engine.components import Components
from intake_desk_service.engine.tools.files import CallerFiles
from intake_desk_service.engine.tools.toolbox import Arguments, Broken, RunnableTool, Toolbox
from intake_desk_service.store import files


@dataclass(frozen=True)
class Call:
    """Whom a tool is called for."""

    principal: Principal
    language: Language
    timezone: str
    idempotency_key: str
    text: str = ""
    attachments: Sequence[Attachment] = ()
    request_id: str | None = None
    desks: Sequence[str] = ()
    """Those that it came through."""
    depth: int = 0
    """How many checks it is inside."""

    @classmethod
    def of(cls, intake: Intake, step: str) -> "Call":
        return cls(
            principal=intake.principal,
            language=intake.language,
            timezone=intake.timezone,
            idempotency_key=f"{intake.id}:{step}",
            text=intake.text,
            attachments=intake.attachments,
            request_id=intake.id,
            desks=intake.origin.desks,
        )


class DeskHost(Host):
    """For a call that no journal records."""

    def __init__(self, components: Components, call: Call) -> None:
        self.components = components
        self.call = call
        self.desks = (*call.desks, components.desk_id)
        self.unhandled: list[Unhandled] = []
        self._files: list[File] = []

    def context(self, box: Toolbox, approved_by: str | None = None) -> ToolContext:
        call = self.call
        return ToolContext(
            caller=call.principal.caller,
            language=call.language,
            attachments=call.attachments,
            files=CallerFiles(self.components.file_store, call.principal.id, call.attachments),
            settings=box.settings,
            resources=box.resources,
            idempotency_key=call.idempotency_key,
            text=call.text,
            timezone=call.timezone,
            approved_by=approved_by,
            workers=self.components.workers,
            host=self,
        )

    async def read(self, specialist: str, tool: str, arguments: Arguments) -> JsonValue:
        box, reader = self._reader(specialist, tool)
        inner = self._inner(replace(self.call, depth=self.call.depth + 1))
        valid = reader.validate(arguments)
        try:
            result = await box.attempt(tool, lambda: reader.run(valid, inner.context(box)), repeatable=True)
        except Broken as error:
            raise ToolUnavailable(str(error)) from error
        await inner.store_files()
        return result

    def keep_file(self, file: File) -> str:
        if len(file.content) > (limit := self.components.settings.limits.file_bytes):
            self.report_unhandled(file.name, messages.FILE_TOO_LARGE[self.call.language].format(limit=limit))
            return ""
        self._files.append(kept := replace(file, id=new_id("file"), name=files.plain_name(file.name)))
        return kept.id

    def report_unhandled(self, text: str, reason: str) -> None:
        self.unhandled.append(Unhandled(text=text, reason=reason))

    async def store_files(self) -> tuple[ProducedFile, ...]:
        """Call it before the result that names them is told."""
        store, call = self.components.file_store, self.call
        return tuple([await store.add(file, call.principal.id, call.request_id) for file in self._files])

    def _inner(self, call: Call) -> "DeskHost":
        return DeskHost(self.components, call)

    def _reader(self, specialist: str, tool: str) -> tuple[Toolbox, RunnableTool]:
        name, adapter = f"{specialist}.{tool}", self.components.adapters.get(specialist)
        limits = self.components.settings.limits
        if self.call.depth >= (most := limits.check_depth) or len(self.call.desks) >= limits.depth:
            raise ToolUnavailable(
                f"{name} is more than {most} checks deep.", es=f"{name} está a más de {most} comprobaciones de fondo."
            )
        if not self.call.principal.scope.allows(specialist):
            who = self.call.principal.id
            raise ToolUnavailable(f"{who} may not use {specialist}.", es=f"{who} no puede usar {specialist}.")
        box = adapter.toolbox if adapter else None
        if box is None or (reader := box.tools.get(tool)) is None:
            raise ToolUnavailable(f"This desk has no {name}.", es=f"Esta mesa no tiene {name}.")
        if reader.risk is not Risk.READ or box.gates(reader):
            raise ToolUnavailable(f"{name} writes or needs approval.", es=f"{name} escribe o necesita aprobación.")
        return box, reader
