"""A task, and what happens to it, in A2A's own types."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from a2a import types
from a2a.types import TaskState

from intake_desk_service.api.protocols.a2a.tasks import Dialogue, marked
from intake_desk_service.api.protocols.report import Report, brief, narrated, pending, waiting_for
from intake_desk_service.domain.approval import Approval
from intake_desk_service.domain.event import Event
from intake_desk_service.domain.request import Request
from intake_desk_service.domain.usage import Cost

STATES: dict[str, TaskState] = {
    "queued": TaskState.TASK_STATE_SUBMITTED,
    "running": TaskState.TASK_STATE_WORKING,
    # A2A's state for a task that cannot go on until someone authorises it outside the protocol.
    "awaiting_approval": TaskState.TASK_STATE_AUTH_REQUIRED,
    "answered": TaskState.TASK_STATE_COMPLETED,
    "partial": TaskState.TASK_STATE_COMPLETED,
    "needs_input": TaskState.TASK_STATE_INPUT_REQUIRED,
    "declined": TaskState.TASK_STATE_REJECTED,
    "failed": TaskState.TASK_STATE_FAILED,
    "cancelled": TaskState.TASK_STATE_CANCELED,
}
SPOKEN = ("needs_input", "declined")
"""The outcomes whose answer is no result, so it goes in the status and not in an artifact."""


def state_of(task: Dialogue) -> TaskState:
    return STATES["cancelled" if task.dropped else task.latest.outcome or task.latest.status]


def changed_at(task: Dialogue) -> datetime:
    request = task.latest
    return request.finished_at or max(
        [request.created_at, *(each.decided_at or each.created_at for each in request.approvals)]
    )


def shown(task: Dialogue) -> types.Task:
    return types.Task(
        id=task.id,
        context_id=task.latest.thread_id,
        status=_status(task),
        artifacts=_artifacts(task.latest),
        history=_history(task),
        metadata=_metadata(task),
    )


def as_submitted(task: Dialogue) -> Dialogue:
    """As it stood before its latest turn's first step, however quickly that turn ran."""
    blank = dict.fromkeys(("outcome", "answer", "error", "finished_at"))
    empty = dict.fromkeys(("unverified_figures", "approvals", "unhandled", "effects", "results", "files"), ())
    fresh = {**blank, **empty, "status": "queued", "cost": Cost()}
    return Dialogue((*task.turns[:-1], task.latest.model_copy(update=fresh)))


def step_update(task: Dialogue, step: Event, waiting: Sequence[Approval]) -> types.TaskStatusUpdateEvent:
    """One branch may take steps while another waits for approval; the task is then shown as waiting."""
    status = "awaiting_approval" if waiting else "running"
    words = waiting_for(waiting) if waiting else narrated(step)
    return types.TaskStatusUpdateEvent(
        task_id=task.id,
        context_id=task.latest.thread_id,
        status=types.TaskStatus(
            state=STATES[status], message=_said(task, f"{step.request_id}.{step.seq}", words), timestamp=step.at
        ),
        metadata={
            "status": status,
            "pending_approvals": [brief(approval).model_dump(mode="json") for approval in waiting],
            "step": step.model_dump(mode="json", include={"seq", "type", "path"}),
        },
    )


def last_updates(task: Dialogue) -> Iterator[types.TaskArtifactUpdateEvent | types.TaskStatusUpdateEvent]:
    context_id = task.latest.thread_id
    for artifact in _artifacts(task.latest):
        yield types.TaskArtifactUpdateEvent(task_id=task.id, context_id=context_id, artifact=artifact, last_chunk=True)
    yield types.TaskStatusUpdateEvent(
        task_id=task.id, context_id=context_id, status=_status(task), metadata=_metadata(task)
    )


def _status(task: Dialogue) -> types.TaskStatus:
    request, message = task.latest, None
    if waiting := pending(request):
        message = _said(task, f"{request.id}.{waiting[-1].id}", waiting_for(waiting))
    elif request.error:
        message = _said(task, f"{request.id}.error", request.error.message)
    elif request.outcome in SPOKEN and not task.dropped:
        message = _answer(task, request)
    return types.TaskStatus(state=state_of(task), message=message, timestamp=changed_at(task))


def _artifacts(request: Request) -> list[types.Artifact]:
    if not request.answer or request.outcome in SPOKEN:
        return []
    return [types.Artifact(artifact_id=f"{request.id}.answer", name="answer", parts=[_text(request.answer)])]


def _history(task: Dialogue) -> Iterator[types.Message]:
    for turn in task.turns:
        message_id = marked(turn, "message_id") or turn.id
        yield _said(task, message_id, turn.text, types.Role.ROLE_USER)
        if turn.outcome in SPOKEN:
            yield _answer(task, turn)


def _metadata(task: Dialogue) -> dict[str, object]:
    """`cost` is the latest message's alone, so that a caller who adds up its calls counts nothing twice."""
    costs = [turn.cost for turn in task.turns]
    whole = Cost.of(spent for cost in costs for spent in [(None, cost.supervisor), *cost.by_specialist.items()])
    report = Report.of(task.latest).model_dump(mode="json", exclude={"answer", "thread_id"})
    return report | {"task_cost": whole.model_dump(mode="json")}


def _answer(task: Dialogue, turn: Request) -> types.Message:
    return _said(task, f"{turn.id}.answer", turn.answer or "")


def _said(task: Dialogue, message_id: str, words: str, role: types.Role = types.Role.ROLE_AGENT) -> types.Message:
    return types.Message(
        message_id=message_id, task_id=task.id, context_id=task.latest.thread_id, role=role, parts=[_text(words)]
    )


def _text(words: str) -> types.Part:
    return types.Part(text=words, media_type="text/plain")
