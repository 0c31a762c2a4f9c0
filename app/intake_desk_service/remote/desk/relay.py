"""Passing a remote desk's events on, each once, and noting what they say of its cost, calls and files."""

from dataclasses import dataclass

from httpx_sse import ServerSentEvent
from pydantic import ValidationError

from intake_desk import File, Risk
from intake_desk_service.domain.event import (
    EVENT,
    Accepted,
    ApprovalDecided,
    ApprovalRequested,
    Delegated,
    Event,
    ModelCalled,
    ToolCalled,
    ToolReturned,
)
from intake_desk_service.domain.excerpts import one_line, shown_in
from intake_desk_service.domain.ids import new_id
from intake_desk_service.domain.report import ProducedFile, Unhandled
from intake_desk_service.domain.usage import NOTHING, Usage
from intake_desk_service.engine.adapter import Subtask, messages
from intake_desk_service.remote import metering
from intake_desk_service.remote.desk import costs
from intake_desk_service.remote.desk.api import DeskApi
from intake_desk_service.remote.desk.mirrors import Mirrors
from intake_desk_service.remote.desk.progress import Progress
from intake_desk_service.remote.faults import Fault, Unusable, is_passing

MOST_EVENTS = 10_000
MOST_MODELS = 50
MOST_ERRORS = 20
ERROR_CHARS = 2000


@dataclass(frozen=True)
class Relay:
    subtask: Subtask
    api: DeskApi
    progress: Progress

    async def take(self, message: ServerSentEvent, mirrors: Mirrors | None) -> Event | None:
        """Stages an event and moves the cursor past it. The caller stages the progress before it next awaits."""
        progress = self.progress
        # A preview has no id of its own, and so carries the one before it.
        if not message.id.isdecimal() or int(message.id) <= progress.cursor:
            return None
        if int(message.id) > MOST_EVENTS:
            raise Unusable(f"It sent more than {MOST_EVENTS} events.")
        try:
            event = EVENT.validate_json(message.data)
        except ValidationError:
            if message.event.startswith("approval_") and mirrors:
                raise Unusable("It raised an approval that this version of the desk cannot read.") from None
            event = None
        if isinstance(event, ToolReturned) and event.files:
            event.files = tuple([copy for file in event.files if (copy := await self._copied(file, event))]) or None
        progress.cursor = int(message.id)
        match event:
            case ApprovalRequested() if mirrors:
                mirrors.raised(event.approval)
            case ApprovalDecided() if mirrors:
                mirrors.closed(event.approval)
                progress.turned_down |= event.approval.decision == "reject" or event.approval.status == "expired"
            case None | Accepted() | ApprovalRequested() | ApprovalDecided():
                pass
            case _:
                self._note(event)
                self.subtask.emit(event)
        return event

    async def _copied(self, remote: ProducedFile, event: ToolReturned) -> ProducedFile | None:
        subtask = self.subtask
        try:
            content = await self.api.download(remote.id, subtask.intake.principal.id)
        except Fault as fault:
            if is_passing(fault):
                raise
            self.progress.lost_files.append(Unhandled(text=remote.name, reason=str(fault)))
            return None
        own_id = new_id("file")
        for shown in shown_in(event.result, "file"):
            if shown.get("id") == remote.id:
                shown["id"] = own_id
        return await subtask.store_file(File(own_id, remote.name, len(content), content, media_type=remote.media_type))

    def _note(self, event: Event) -> None:
        progress = self.progress
        match event:
            case Delegated():
                event.parent_id = event.parent_id or self.subtask.id
            case ModelCalled():
                model = "".join(filter(str.isprintable, event.model))[:200]
                model = model if model in progress.by_model or len(progress.by_model) < MOST_MODELS else costs.KIND
                event.usage = metering.believed(event.usage)
                progress.by_model[model] = Usage.sum([progress.by_model.get(model, NOTHING), event.usage])
            case ToolCalled() if event.risk and event.risk is not Risk.READ:
                progress.writing.append(f"{event.delegation_id} {event.call_id}")
            case ToolReturned() if not event.call_id.startswith("check_"):
                self._note_result(event)

    def _note_result(self, event: ToolReturned) -> None:
        progress, call = self.progress, f"{event.delegation_id} {event.call_id}"
        if is_write := call in progress.writing:
            progress.writing.remove(call)
        if event.effect:
            event.effect = event.effect.model_copy(update={"specialist": self.subtask.specialist})
        if event.error is None:
            progress.succeeded = True
            progress.written += [event.tool] if is_write else []
            if event.effect and not progress.mirrors:
                sentence = messages.WARNING[self.subtask.intake.language]
                progress.notices += [sentence.format(message=each.message) for each in event.effect.warnings]
        elif len(progress.errors) < MOST_ERRORS:
            progress.errors.append(one_line(event.error, ERROR_CHARS))
            progress.notices += progress.errors[-1:] if is_write and progress.turned_down else []
