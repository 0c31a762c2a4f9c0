"""An A2A 1.0 agent as a specialist."""

import asyncio
import mimetypes
from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import AsyncExitStack, aclosing, contextmanager, suppress
from functools import partial
from typing import cast

import httpx
from a2a.client import A2ACardResolver, Client, ClientCallContext, ClientConfig, ClientFactory
from a2a.types import (
    AgentCard,
    CancelTaskRequest,
    GetTaskRequest,
    Message,
    Part,
    Role,
    SendMessageRequest,
    StreamResponse,
    TaskState,
)
from a2a.utils import errors
from a2a.utils.constants import AGENT_CARD_WELL_KNOWN_PATH, TransportProtocol
from google.protobuf.json_format import ParseError  # type: ignore[import-untyped]

from intake_desk_service.domain.finding import Finding
from intake_desk_service.domain.profile import Profile
from intake_desk_service.engine.adapter import Subtask, keys
from intake_desk_service.remote import link
from intake_desk_service.remote.a2a.task import Gathered, Handle
from intake_desk_service.remote.backoff import backoff
from intake_desk_service.remote.cancellations import Cancellation, Cancellations
from intake_desk_service.remote.discovery import DESCRIPTION_CHARS, Discovery
from intake_desk_service.remote.faults import (
    Fault,
    Reconnection,
    Refused,
    Unreached,
    Unusable,
    fault_of,
    is_passing,
    quoted,
)
from intake_desk_service.remote.opaque import OpaqueCall, Reply
from intake_desk_service.settings.specialists import A2aSettings
from intake_desk_service.store.store import Store

BINDINGS = [TransportProtocol.JSONRPC, TransportProtocol.HTTP_JSON]
CALL_SECONDS = 10
"""For a call that only asks about a task, or cancels it."""
LONGEST_POLL_SECONDS = 2
REFUSALS = (
    errors.ContentTypeNotSupportedError,
    errors.ExtensionSupportRequiredError,
    errors.InvalidParamsError,
    errors.InvalidRequestError,
    errors.MethodNotFoundError,
    errors.TaskNotCancelableError,
    errors.TaskNotFoundError,
    errors.UnsupportedOperationError,
    errors.VersionNotSupportedError,
)


async def open_a2a(name: str, entry: A2aSettings, store: Store, stack: AsyncExitStack) -> "A2aAgent":
    agent = A2aAgent(name, entry, link.open_client(entry, stack), store)
    await agent.discovery.watch(stack)
    agent.cancellations.start(stack)
    return agent


class A2aAgent:
    toolbox = None

    def __init__(self, name: str, entry: A2aSettings, http: httpx.AsyncClient, store: Store) -> None:
        self.settings = entry
        self._http = http
        self._found: Client | None = None
        description = entry.description or f"The {name} agent."
        self._configured = Profile(
            name=name, description=description, kind="a2a", risk=entry.risk, examples=entry.examples
        )
        self.discovery = Discovery(self._configured, entry, store, self._discover)
        self.cancellations = Cancellations(name, store, self._cancel)

    @property
    def profile(self) -> Profile:
        return self.discovery.profile

    async def answer(self, subtask: Subtask) -> Finding:
        call = OpaqueCall(subtask, self.discovery)
        return await call.answer(self.settings.approval, partial(self._exchange, call))

    async def abandon(self, subtask: Subtask) -> Sequence[str]:
        if handle := subtask.journal.recall(subtask.key(keys.TASK), Handle):
            owed = Cancellation(delegation_id=subtask.id, remote_id=handle.task_id, caller=subtask.intake.principal.id)
            self.cancellations.owe(subtask.journal, owed)
        return OpaqueCall(subtask, self.discovery).abandon()

    async def _exchange(self, call: OpaqueCall) -> Reply:
        subtask = call.subtask
        gathered = Gathered(self.settings.reply_bytes, subtask.journal.recall(subtask.key(keys.TASK), Handle))
        if gathered.handle:
            return await self._poll(subtask, gathered)
        if call.may_have_arrived:
            raise Fault("The desk restarted before the agent had named its task.")
        message = await _message(subtask)
        try:
            return await call.send(partial(self._send, subtask, message, gathered))
        except Refused:
            if not message.task_id:
                raise
        # The task that waited for this reply has since ended or been forgotten.
        message.ClearField("task_id")
        return await call.send(partial(self._send, subtask, message, gathered))

    async def _send(self, subtask: Subtask, message: Message, gathered: Gathered) -> Reply:
        context = ClientCallContext(service_parameters={"Idempotency-Key": message.message_id, **link.lineage(subtask)})
        try:
            with self._as_faults():
                events = self._client.send_message(SendMessageRequest(message=message), context=context)
                async with aclosing(cast(AsyncGenerator[StreamResponse], events)):
                    async for event in events:
                        gathered.take(event)
                        if gathered.handle and subtask.journal.recall(subtask.key(keys.TASK), Handle) is None:
                            subtask.journal.save(subtask.key(keys.TASK), gathered.handle)
                        # A continued task is first shown as it stood, still asking its old question.
                        stale = event.HasField("task") and gathered.status.state == TaskState.TASK_STATE_INPUT_REQUIRED
                        if gathered.awaits_approval or (gathered.has_ended and not stale):
                            break
        except Fault as fault:
            if gathered.handle is None or isinstance(fault, Unusable):
                raise
            return await self._poll(subtask, gathered)
        if gathered.has_ended:
            return gathered.reply()
        if gathered.handle is None:
            raise Fault("It closed the stream with no answer and no task.")
        return await self._poll(subtask, gathered)

    async def _poll(self, subtask: Subtask, gathered: Gathered) -> Reply:
        """For a task with no stream: its agent offers none, the stream broke, or this desk restarted."""
        assert gathered.handle is not None
        asked = GetTaskRequest(id=gathered.handle.task_id, history_length=0)
        context = ClientCallContext(service_parameters=link.lineage(subtask), timeout=CALL_SECONDS)
        reconnection, pause = Reconnection(self.settings.reconnect_seconds), 0.1
        while True:
            subtask.step_ahead()
            try:
                with self._as_faults():
                    gathered.take_task(await self._client.get_task(asked, context=context))
            except Fault as fault:
                if isinstance(fault, Refused) and not is_passing(fault):
                    raise Fault(f"It lost the task. {fault}") from fault
                try:
                    await reconnection.after(fault)
                except (Unreached, Refused):
                    # The task had started, whatever became of this last call about it.
                    raise Fault(f"It was lost while it worked. {fault}") from fault
                continue
            if gathered.has_ended:
                return gathered.reply()
            if gathered.awaits_approval:
                raise backoff(subtask.intake.created_at)
            reconnection.regained()
            await asyncio.sleep(pause := min(pause * 1.5, LONGEST_POLL_SECONDS))

    async def _cancel(self, owed: Cancellation) -> None:
        asked, context = CancelTaskRequest(id=owed.remote_id), ClientCallContext(timeout=CALL_SECONDS)
        with self._as_faults(), suppress(errors.TaskNotCancelableError, errors.TaskNotFoundError):
            await self._client.cancel_task(asked, context=context)

    async def _discover(self) -> Profile:
        entry, url = self.settings, httpx.URL(self.settings.url)
        base, _, path = entry.url.rpartition("/")
        base, path = (base, path) if url.path.endswith(".json") else (entry.url, AGENT_CARD_WELL_KNOWN_PATH)
        with self._as_faults():
            card = await A2ACardResolver(self._http, base, path).get_agent_card()
            _keep_on(url, card)
        config = ClientConfig(httpx_client=self._http, supported_protocol_bindings=list(BINDINGS))
        try:
            self._found = ClientFactory(config).create(card)
        except ValueError:
            raise Unusable("Its agent card offers neither JSON-RPC nor HTTP+JSON.") from None
        described = " ".join([card.description or card.name, *(skill.description for skill in card.skills)])
        examples = [*entry.examples, *(example for skill in card.skills for example in skill.examples)]
        description = entry.description or described[:DESCRIPTION_CHARS]
        return self._configured.model_copy(update={"description": description, "examples": tuple(examples)})

    @property
    def _client(self) -> Client:
        if self._found is None:
            raise Unreached(self.profile.problem or "Its agent card has not been read.")
        return self._found

    @contextmanager
    def _as_faults(self) -> Iterator[None]:
        try:
            with link.as_faults():
                yield
        except errors.A2AError as error:
            if isinstance(error.__cause__, httpx.HTTPError) and not isinstance(error, REFUSALS):
                raise fault_of(error.__cause__) from error
            said = f"It answered: {quoted(str(error), self.settings)}"
            raise (Refused(said) if isinstance(error, REFUSALS) else Fault(said)) from error
        except (ParseError, ValueError, TypeError, AttributeError, httpx.InvalidURL) as error:
            raise Unusable("Its reply is not valid A2A.") from error


def _keep_on(configured: httpx.URL, card: AgentCard) -> None:
    """A card chooses the path, never the host: the configured credentials go only to the configured address."""
    for interface in card.supported_interfaces:
        if interface.protocol_binding in BINDINGS:
            interface.url = str(configured.copy_with(raw_path=configured.join(interface.url).raw_path))


async def _message(subtask: Subtask) -> Message:
    intake = subtask.intake
    message = Message(message_id=subtask.id, role=Role.ROLE_USER, parts=[Part(text=subtask.question)])
    for file in await subtask.attachments():
        media_type = mimetypes.guess_type(file.name)[0] or "application/octet-stream"
        message.parts.append(Part(raw=file.content, filename=file.name, media_type=media_type))
    if waiting := intake.continuations.get(subtask.specialist):
        with suppress(ValueError):
            handle = Handle.model_validate_json(waiting)
            message.task_id, message.context_id = handle.task_id, handle.context_id
    return message
