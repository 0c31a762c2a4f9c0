"""A2A tasks, read from the desk's own requests.

A task is a request and, while each ends in a question, the request that replies to it. The task has the first one's
id. A reply's idempotency key names the request that it answers: that is the link between them, and it lets the
database admit only one reply to a question, on any number of replicas.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from intake_desk_service.api.protocols.session import SentFile, Session
from intake_desk_service.domain.refusal import Conflict, Forbidden, Invalid, NotFound
from intake_desk_service.domain.request import ENDED, Request, Submission

MARK = "a2a"
"""The entry in a request's metadata that names its message and, for a reply, its task."""


@dataclass(frozen=True)
class Dialogue:
    turns: tuple[Request, ...]
    dropped: bool = False
    """Cancelled while it waited for input, when no request was open to record that."""

    @property
    def id(self) -> str:
        return self.turns[0].id

    @property
    def latest(self) -> Request:
        return self.turns[-1]

    @property
    def asks(self) -> bool:
        return self.latest.outcome == "needs_input" and not self.dropped

    @property
    def is_over(self) -> bool:
        return self.latest.status in ENDED and not self.asks


@dataclass(frozen=True)
class Tasks:
    session: Session

    async def get(self, task_id: str) -> Dialogue:
        turns = [await self.session.request(task_id)]
        while reply := await self._reply_to(turns[-1]):
            turns.append(await self.session.request(reply))
        return Dialogue(tuple(turns), await self.session.desk.is_dropped(turns[-1]))

    async def ending_in(self, request: Request) -> Dialogue | None:
        """The task whose latest turn this is, if there is one."""
        task_id = marked(request, "task_id")
        if task_id is None and request.outcome != "needs_input":
            return Dialogue((request,))
        try:
            task = await self.get(task_id or request.id)
        except NotFound:  # Its first turn is past the retention period.
            return None
        return task if task.latest.id == request.id else None

    async def start(self, message_id: str, submission: Submission, files: Sequence[SentFile]) -> Dialogue:
        key = f"a2a-message:{hashlib.sha256(message_id.encode()).hexdigest()}"
        submission = submission.model_copy(update={"metadata": {MARK: {"message_id": message_id}}})
        try:
            return await self.get(await self.session.submit(submission, files, key))
        except Invalid:
            if await self.session.desk.with_key(self.session.caller.id, key, self.session.caller):
                raise _reused() from None
            raise

    async def reply(
        self, task: Dialogue, message_id: str, submission: Submission, files: Sequence[SentFile]
    ) -> Dialogue:
        if submission.thread_id not in (None, task.latest.thread_id):
            raise Invalid("The task belongs to another context. Send its own contextId, or none.")
        if task.latest.caller != self.session.caller.id:
            raise Forbidden("Only the caller who started a task can reply to it.")
        sent = [marked(turn, "message_id") for turn in task.turns[1:]]
        if message_id not in sent and not task.asks:
            raise Conflict(_why_no_reply(task))
        question = task.turns[sent.index(message_id)] if message_id in sent else task.latest
        known = {
            "thread_id": question.thread_id,
            "metadata": {MARK: {"message_id": message_id, "task_id": task.id}},
        }
        try:
            await self.session.submit(submission.model_copy(update=known), files, _reply_key(question))
        except Invalid:
            if message_id in sent:
                raise _reused() from None
            if await self._reply_to(question):
                raise Conflict("Another message has just answered the task's question. Get the task.") from None
            raise
        if message_id not in sent and await self.session.desk.is_dropped(question):
            return await self.cancel(await self.get(task.id))
        return await self.get(task.id)

    async def cancel(self, task: Dialogue) -> Dialogue:
        # This refuses whoever may not cancel, even when the request has ended.
        latest = await self.session.cancel(task.latest)
        if latest.outcome == "needs_input":
            await self.session.desk.drop_question(latest, self.session.caller)
        task = await self.get(task.id)
        return task if task.latest.id == latest.id else await self.cancel(task)

    async def _reply_to(self, request: Request) -> str | None:
        if request.outcome != "needs_input":
            return None
        return await self.session.desk.with_key(request.caller, _reply_key(request), self.session.caller)


def marked(request: Request, name: str) -> str | None:
    mark = request.metadata.get(MARK)
    value = mark.get(name) if isinstance(mark, dict) else None
    return value if isinstance(value, str) else None


def _reply_key(question: Request) -> str:
    return f"a2a-reply:{question.id}"


def _reused() -> Invalid:
    return Invalid("This messageId was already used for a different message. Give each message an id of its own.")


def _why_no_reply(task: Dialogue) -> str:
    if task.is_over:
        return "The task has ended. To go on, send a message with its contextId and no taskId."
    if task.latest.status == "awaiting_approval":
        return "The task waits for approval, which no message can give. A person decides, with POST /approvals/{id}."
    return "The task is still working and has asked nothing. Subscribe to it, or cancel it."
