"""What an A2A agent has said so far about one question, gathered from its task, messages and updates."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from a2a.types import Artifact, Part, StreamResponse, Task, TaskState, TaskStatus
from google.protobuf.json_format import MessageToDict  # type: ignore[import-untyped]
from google.protobuf.struct_pb2 import Struct  # type: ignore[import-untyped]
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from intake_desk_service.domain.finding import FindingStatus
from intake_desk_service.domain.report import Effect, Unhandled
from intake_desk_service.domain.usage import Usage
from intake_desk_service.remote import link
from intake_desk_service.remote.evidence import vouched_for
from intake_desk_service.remote.opaque import Reply

ENDINGS: dict[int, FindingStatus] = {
    TaskState.TASK_STATE_COMPLETED: "completed",
    TaskState.TASK_STATE_INPUT_REQUIRED: "needs_input",
    TaskState.TASK_STATE_REJECTED: "declined",
    TaskState.TASK_STATE_FAILED: "failed",
    TaskState.TASK_STATE_CANCELED: "failed",
    TaskState.TASK_STATE_AUTH_REQUIRED: "failed",
}
OUTCOMES: dict[str | None, FindingStatus] = {"partial": "failed", "declined": "declined"}


class Handle(BaseModel, frozen=True):
    """Names a task. As JSON it is also the continuation of one that waits for input."""

    task_id: str
    context_id: str


class _Cost(BaseModel):
    total: Usage


class _Account(BaseModel):
    """What an intake desk puts in a task's metadata."""

    cost: _Cost | None = None
    outcome: str | None = None
    unverified_figures: tuple[str, ...] = ()
    unhandled: tuple[Unhandled, ...] = ()
    effects: tuple[Effect, ...] = ()

    @property
    def did_a_part(self) -> bool:
        """It names what it left undone, and has no write in doubt."""
        return bool(self.unhandled) and all(effect.status != "uncertain" for effect in self.effects)


@dataclass
class Gathered:
    limit: int
    handle: Handle | None = None
    status: TaskStatus = field(default_factory=TaskStatus)
    _artifacts: dict[str, str] = field(default_factory=dict)
    _metadata: dict[str, Any] = field(default_factory=dict)

    @property
    def has_ended(self) -> bool:
        return self.status.state in ENDINGS and not self.awaits_approval

    @property
    def awaits_approval(self) -> bool:
        """An intake desk's task in this state goes on by itself, once a person there has decided."""
        waiting = self._metadata.get("status") == "awaiting_approval"
        return waiting and self.status.state == TaskState.TASK_STATE_AUTH_REQUIRED

    def take(self, event: StreamResponse) -> None:
        if self.status.state == TaskState.TASK_STATE_INPUT_REQUIRED:
            # The task has moved on. What it had made and spent until its question belongs to the turn before.
            self.status, self._artifacts, self._metadata = TaskStatus(), {}, {}
        if event.HasField("task"):
            self.take_task(event.task)
        elif event.HasField("message"):
            self.status = TaskStatus(state=TaskState.TASK_STATE_COMPLETED, message=event.message)
            self._note(event.message.metadata)
        elif event.HasField("status_update"):
            update = event.status_update
            self.handle, self.status = Handle(task_id=update.task_id, context_id=update.context_id), update.status
            self._note(update.metadata)
        elif event.HasField("artifact_update"):
            self._add(event.artifact_update.artifact, append=event.artifact_update.append)

    def take_task(self, task: Task) -> None:
        self.handle, self.status = Handle(task_id=task.id, context_id=task.context_id), task.status
        self._artifacts.clear()
        for artifact in task.artifacts:
            self._add(artifact, append=False)
        self._note(task.metadata)

    def reply(self) -> Reply:
        try:
            account = _Account.model_validate(self._metadata)
        except ValidationError:
            account = _Account()
        status = ENDINGS[self.status.state]
        if status == "completed" and not (account.outcome == "partial" and account.did_a_part):
            status = OUTCOMES.get(account.outcome, status)
        said = [*self._artifacts.values(), _text(self.status.message.parts)]
        if status == "failed" and self.status.state != TaskState.TASK_STATE_COMPLETED:
            said.append(f"(Its task ended as {TaskState.Name(self.status.state).removeprefix('TASK_STATE_').lower()}.)")
        answer = "\n\n".join(dict.fromkeys(filter(None, map(str.strip, said))))
        return Reply(
            status,
            answer,
            account.cost.total if account.cost else None,
            self.handle.model_dump_json() if self.handle and status == "needs_input" else None,
            vouched_for(answer, account.unverified_figures),
            account.unhandled,
        )

    def _add(self, artifact: Artifact, *, append: bool) -> None:
        earlier = self._artifacts.get(artifact.artifact_id, "") if append else ""
        self._artifacts[artifact.artifact_id] = earlier + _text(artifact.parts)
        if sum(map(len, self._artifacts.values())) > self.limit:
            raise link.too_large(self.limit)

    def _note(self, metadata: Struct) -> None:
        self._metadata |= MessageToDict(metadata)


def _text(parts: Iterable[Part]) -> str:
    """Text parts are joined as they are, because a stored artifact keeps each streamed piece as one."""
    return "".join(part.text if part.HasField("text") else f"\n{_described(part)}\n" for part in parts)


def _described(part: Part) -> str:
    if part.HasField("data"):
        return to_json(MessageToDict(part.data)).decode()
    return f"[{' '.join(filter(None, ['File', part.filename, part.url]))}]"
