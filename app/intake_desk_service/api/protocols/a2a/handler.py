"""A2A's operations on the desk's own requests, so that a task outlives a restart and is the same on every replica."""

import re
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, contextmanager
from datetime import UTC
from typing import NoReturn

import structlog
from a2a import types
from a2a.server.context import ServerCallContext
from a2a.server.events import Event
from a2a.server.request_handlers import RequestHandler, validate_request_params
from a2a.utils import errors
from a2a.utils.constants import DEFAULT_LIST_TASKS_PAGE_SIZE
from a2a.utils.task import apply_history_length, validate_history_length, validate_page_size

from intake_desk_service.api.protocols.a2a import views
from intake_desk_service.api.protocols.a2a.messages import read_message
from intake_desk_service.api.protocols.a2a.tasks import Dialogue, Tasks
from intake_desk_service.api.protocols.report import pending
from intake_desk_service.api.protocols.session import Session, is_id
from intake_desk_service.domain.event import ApprovalDecided, ApprovalRequested, Final
from intake_desk_service.domain.refusal import (
    Conflict,
    Forbidden,
    Invalid,
    NotFound,
    Refusal,
    TooLarge,
    TooMany,
    Unavailable,
)
from intake_desk_service.domain.request import ENDED
from intake_desk_service.engine.desk import RequestFilter

LISTED_REQUESTS = 1000
"""How many requests one page of tasks is chosen from, and so the most that `totalSize` counts."""
WORKING = ("queued", "running")
PAGE_TOKEN = re.compile(r"([0-9]{1,4})\.([A-Za-z0-9_-]{1,80})")

ERRORS: dict[type[Refusal], type[errors.A2AError]] = {
    Invalid: errors.InvalidParamsError,
    TooLarge: errors.InvalidParamsError,
    NotFound: errors.InvalidParamsError,
    Conflict: errors.UnsupportedOperationError,
    Forbidden: errors.InvalidRequestError,
    TooMany: errors.InvalidRequestError,
}

log = structlog.get_logger()


class Handler(RequestHandler):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._tasks = Tasks(session)

    @validate_request_params
    async def on_message_send(self, params: types.SendMessageRequest, context: ServerCallContext) -> types.Task:
        with _as_errors():
            task = await self._send(params)
            if not params.configuration.return_immediately:
                await self._until_settled(task)
                task = await self._task(task.id)
            return apply_history_length(views.shown(task), params.configuration)

    @validate_request_params
    async def on_message_send_stream(
        self, params: types.SendMessageRequest, context: ServerCallContext
    ) -> AsyncGenerator[Event]:
        with _as_errors():
            task = views.as_submitted(await self._send(params))
            yield apply_history_length(views.shown(task), params.configuration)
            async with aclosing(self._updates(task, 0)) as updates:
                async for update in updates:
                    yield update

    @validate_request_params
    async def on_subscribe_to_task(
        self, params: types.SubscribeToTaskRequest, context: ServerCallContext
    ) -> AsyncGenerator[Event]:
        with _as_errors():
            earlier = await self._task(params.id)
            after = await self._session.desk.last_seq(earlier.latest)
            # Read again, so that no step falls between the task that is shown and the updates that follow it.
            task = await self._task(params.id)
            if task.is_over:
                raise errors.UnsupportedOperationError("The task has ended, so nothing more will happen. Get it.")
            yield views.shown(task)
            if task.latest.status not in ENDED:
                async with aclosing(
                    self._updates(task, after if task.latest.id == earlier.latest.id else 0)
                ) as updates:
                    async for update in updates:
                        yield update

    @validate_request_params
    async def on_get_task(self, params: types.GetTaskRequest, context: ServerCallContext) -> types.Task:
        with _as_errors():
            validate_history_length(params)
            return apply_history_length(views.shown(await self._task(params.id)), params)

    @validate_request_params
    async def on_cancel_task(self, params: types.CancelTaskRequest, context: ServerCallContext) -> types.Task:
        with _as_errors():
            task = await self._tasks.cancel(await self._task(params.id))
            if task.is_over and views.state_of(task) != types.TaskState.TASK_STATE_CANCELED:
                raise errors.TaskNotCancelableError("The task has already ended. Get it to see how.")
            return views.shown(task)

    @validate_request_params
    async def on_list_tasks(
        self, params: types.ListTasksRequest, context: ServerCallContext
    ) -> types.ListTasksResponse:
        with _as_errors():
            size = params.page_size if params.HasField("page_size") else DEFAULT_LIST_TASKS_PAGE_SIZE
            validate_page_size(size)
            validate_history_length(params)
            if not (token := PAGE_TOKEN.fullmatch(params.page_token)) and params.page_token:
                raise Invalid("That is not one of this desk's page tokens. Send an earlier page's nextPageToken.")
            found, further = await self._matching(params, token[2] if token else None)
            total = int(token[1]) if token else len(found)
            cursor = found[size - 1].latest.id if len(found) > size else further
            return types.ListTasksResponse(
                tasks=[apply_history_length(views.shown(task), params) for task in found[:size]],
                next_page_token=f"{total}.{cursor}" if cursor else "",
                page_size=size,
                total_size=total,
            )

    async def on_get_extended_agent_card(self, params: object, context: ServerCallContext) -> NoReturn:
        raise errors.UnsupportedOperationError("The desk has one card, at /.well-known/agent-card.json.")

    async def _no_push(self, params: object, context: ServerCallContext) -> NoReturn:
        """The desk calls no address that a caller chooses."""
        raise errors.PushNotificationNotSupportedError

    on_create_task_push_notification_config = on_get_task_push_notification_config = _no_push
    on_list_task_push_notification_configs = on_delete_task_push_notification_config = _no_push

    async def _task(self, task_id: str) -> Dialogue:
        try:
            return await self._tasks.get(task_id)
        except NotFound:
            raise errors.TaskNotFoundError("No task has that id. ListTasks lists yours.") from None

    async def _until_settled(self, task: Dialogue) -> None:
        """A2A lets a blocking call return only once the task has ended or waits for someone."""
        desk, caller = self._session.desk, self._session.caller
        while (await desk.settled(task.latest.id, caller, desk.settings.server.wait_seconds)).status in WORKING:
            if desk.is_closing:
                raise Unavailable("This replica is shutting down. The task goes on: send the message again.", 1)

    async def _send(self, params: types.SendMessageRequest) -> Dialogue:
        validate_history_length(params.configuration)
        message, (submission, files) = params.message, read_message(params)
        if message.task_id:
            return await self._tasks.reply(await self._task(message.task_id), message.message_id, submission, files)
        return await self._tasks.start(message.message_id, submission, files)

    async def _updates(self, task: Dialogue, after: int) -> AsyncGenerator[Event]:
        """Stays open through an approval, because the task goes on by itself once that is decided."""
        waiting = {approval.id: approval for approval in pending(task.latest)}
        async with aclosing(self._session.steps(task.latest.id, after)) as steps:
            async for step in steps:
                match step:
                    case Final():
                        for update in views.last_updates(Dialogue((*task.turns[:-1], step.request))):
                            yield update
                        return
                    case ApprovalRequested():
                        waiting[step.approval.id] = step.approval
                    case ApprovalDecided():
                        waiting.pop(step.approval.id, None)
                yield views.step_update(task, step, list(waiting.values()))
        raise Unavailable("This replica is shutting down. The task goes on: subscribe to it again.", retry_after=1)

    async def _matching(self, params: types.ListTasksRequest, cursor: str | None) -> tuple[list[Dialogue], str | None]:
        """Tasks by their latest message, newest first, and where to look for more."""
        if params.context_id and not is_id(params.context_id):
            return [], None
        session, since = self._session, params.status_timestamp_after.ToDatetime(UTC)
        in_context = RequestFilter(thread_id=params.context_id or None)
        page = await session.desk.requests(session.caller, in_context, LISTED_REQUESTS, cursor)
        tasks = [task for request in page.items if (task := await self._tasks.ending_in(request))]
        wanted = [task for task in tasks if not params.status or views.state_of(task) == params.status]
        return [task for task in wanted if views.changed_at(task) >= since], page.next_cursor


@contextmanager
def _as_errors() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        data = {"status": str(refusal.status)} | (
            {"retryAfter": str(refusal.retry_after)} if refusal.retry_after else {}
        )
        raise ERRORS.get(type(refusal), errors.InternalError)(refusal.detail, data) from None
    except errors.A2AError:
        raise
    except Exception as error:
        # The SDK would send the exception's own words to the caller.
        log.exception("a2a_call_failed")
        raise errors.InternalError(f"The desk failed with {type(error).__name__}. Its log has the details.") from error
