"""What can be asked of the desk, and by whom. Every route and protocol comes through here."""

import asyncio
import hashlib
from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import aclosing
from dataclasses import replace
from datetime import UTC, datetime, tzinfo

import structlog
from pydantic import JsonValue

from intake_desk import Language, Risk, ToolError
from intake_desk_service.domain.access import Principal
from intake_desk_service.domain.approval import Approval, Decision
from intake_desk_service.domain.event import AnswerDelta, ApprovalRequested, StoredEvent
from intake_desk_service.domain.feedback import Feedback, Opinion
from intake_desk_service.domain.history import History
from intake_desk_service.domain.ids import new_id, now
from intake_desk_service.domain.page import Page
from intake_desk_service.domain.profile import Profile
from intake_desk_service.domain.refusal import Forbidden, Invalid, NotFound, TooLarge, Unavailable
from intake_desk_service.domain.report import Unhandled
from intake_desk_service.domain.request import ENDED, Failure, Origin, Request, Submission
from intake_desk_service.domain.usage import Usage
from intake_desk_service.engine import following
from intake_desk_service.engine.admission.runner import Runner
from intake_desk_service.engine.admission.submission import Submissions
from intake_desk_service.engine.components import Components
from intake_desk_service.engine.decisions import Decisions
from intake_desk_service.engine.pages import DocumentPage, Pages
from intake_desk_service.engine.schedules.schedules import Schedules
from intake_desk_service.engine.tools.host import Call, DeskHost
from intake_desk_service.engine.tools.toolbox import Broken
from intake_desk_service.store import approvals, events, facts, feedback, files, requests, runs, spend
from intake_desk_service.store.approvals import ApprovalFilter
from intake_desk_service.store.files import Upload
from intake_desk_service.store.requests import RequestFilter, State
from intake_desk_service.store.runs import Ticket
from intake_desk_service.store.store import Store

__all__ = ["ApprovalFilter", "Desk", "DocumentPage", "RequestFilter"]

CANCEL_WAIT_SECONDS = 5

log = structlog.get_logger()


class Desk:
    def __init__(self, components: Components, store: Store, runner: Runner | None) -> None:
        """With no runner it only reads and records; another process runs the requests."""
        self.components = components
        self.settings = components.settings
        self.store = store
        self.runner = runner
        self._submissions = Submissions(components, store)
        self._decisions = Decisions(components, store, self._offer)
        self.schedules = Schedules(self._submissions, self.submit, runs=runner is not None)

    @property
    def is_closing(self) -> bool:
        return self.store.feed.closing

    async def submit(
        self, submission: Submission, caller: Principal, origin: Origin, history: History | None = None
    ) -> str:
        """Returns the request's id once it is stored. `history` takes the place of a stored thread."""
        if self.is_closing:
            raise Unavailable(
                "This replica is shutting down. Send the request again.",
                retry_after=1,
                es="Esta réplica se está apagando. Envía la solicitud otra vez.",
            )
        request_id, new = await self._submissions.accept(submission, caller, origin, history)
        if new:
            text = {"text": submission.text} if self.settings.logs.request_text else {}
            log.info("request_accepted", request_id=request_id, caller=caller.id, **text)
            self._offer(Ticket(request_id, 1))
        return request_id

    async def request(self, request_id: str, caller: Principal) -> Request:
        request = await self.store.read(requests.get, request_id)
        if request is None or not (_reads(caller, request.caller) or any(map(caller.is_asked, request.approvals))):
            raise _no_request(request_id)
        return self._view(request, caller)

    async def settled(self, request_id: str, caller: Principal, seconds: float) -> Request:
        """The request, once it has ended or awaits approval, or as it stands after `seconds`."""
        await following.wait(self.store, request_id, seconds)
        return await self.request(request_id, caller)

    async def requests(self, caller: Principal, wanted: RequestFilter, limit: int, cursor: str | None) -> Page[Request]:
        if not caller.has("auditor"):
            if wanted.caller not in (None, caller.id):
                return Page[Request](items=[])
            wanted = replace(wanted, caller=caller.id)
        page = await self.store.read(requests.page, wanted, limit, cursor)
        return Page[Request](items=[self._view(each, caller) for each in page.items], next_cursor=page.next_cursor)

    async def with_key(self, owner: str, key: str, caller: Principal) -> str | None:
        """The id of the request that its owner made under an idempotency key."""
        earlier = await self.store.read(requests.with_key, owner, key)
        if earlier and owner != caller.id:
            await self._visible(earlier.id, caller)
        return earlier.id if earlier else None

    async def latest_with_key(self, prefix: str, caller: Principal) -> Request | None:
        return await self.store.read(requests.latest_with_key, caller.id, prefix)

    async def count_recent(self, caller: Principal, key_prefix: str, since: datetime) -> int:
        return await self.store.read(requests.count_recent, caller.id, key_prefix, since)

    async def last_seq(self, request: Request) -> int:
        return await self.store.read(events.last_seq, request.id)

    async def events(self, request_id: str, caller: Principal, after: int, limit: int) -> list[StoredEvent]:
        await self._visible(request_id, caller)
        stored = await self.store.read(requests.events_after, request_id, after, limit)
        return [self._event_view(event, caller) for event in stored]

    async def follow(
        self, request_id: str, caller: Principal, after: int = 0
    ) -> AsyncGenerator[Sequence[StoredEvent | AnswerDelta]] | None:
        """The events after a `seq`, as they happen. None if the request has ended and has none after it."""
        state = await self._visible(request_id, caller)
        if after:
            last = await self.store.read(events.last_seq, request_id)
            if after >= last and state.status in ENDED:
                return None
            if after > last:
                raise Invalid(
                    f"The request has only {last} events so far, so there is no event {after} to resume from."
                )
        return self._followed(request_id, caller, after)

    async def cancel(self, request_id: str, caller: Principal) -> Request:
        state = await self._visible(request_id, caller)
        if state.caller != caller.id and not caller.has("admin"):
            raise Forbidden(
                "Only the caller who made a request, or an admin, can cancel it.",
                es="Solo puede cancelar una solicitud quien la hizo, o un administrador.",
            )
        failure = Failure(code="cancelled", message=f"Cancelled by {caller.id}.")
        self._offer(await self.store.write(runs.stop, request_id, failure, wakes=request_id), urgent=True)
        await following.wait(self.store, request_id, CANCEL_WAIT_SECONDS, for_end=True)
        return await self.request(request_id, caller)

    async def drop_question(self, request: Request, caller: Principal) -> None:
        """Records that a request which ended in a question will get no reply."""
        await self.store.write(facts.settle, _dropped(request), caller.id)

    async def is_dropped(self, request: Request) -> bool:
        return request.outcome == "needs_input" and await self.store.read(facts.get, _dropped(request)) is not None

    async def give_feedback(self, request_id: str, opinion: Opinion, caller: Principal) -> Feedback:
        await self._visible(request_id, caller)
        offered = [profile.name for profile in self.specialists(caller)]
        if opinion.specialist not in (None, *offered, self.components.itself.profile.name):
            raise Invalid(f'No specialist "{opinion.specialist}". The specialists are: {", ".join(offered)}.')
        given = Feedback(**dict(opinion), request_id=request_id, caller=caller.id, at=now())
        await self.store.write(feedback.put, given)
        return given

    async def feedback(self, caller: Principal, limit: int, cursor: str | None) -> Page[Feedback]:
        return await self.store.read(feedback.page, None if caller.has("auditor") else caller.id, limit, cursor)

    async def approval(self, approval_id: str, caller: Principal) -> Approval:
        return self._decisions.view(await self._approval(approval_id, caller), caller)

    async def approval_page(
        self, approval_id: str, page: int | None, caller: Principal, language: Language
    ) -> DocumentPage:
        return await Pages(self.components, self.store).draw(await self._approval(approval_id, caller), page, language)

    async def approvals(
        self, caller: Principal, wanted: ApprovalFilter, limit: int, cursor: str | None
    ) -> Page[Approval]:
        page = await self.store.read(approvals.page, caller, wanted, limit, cursor)
        items = [self._decisions.view(each, caller) for each in page.items]
        return Page[Approval](items=items, next_cursor=page.next_cursor)

    async def decide(self, approval_id: str, decision: Decision, by: Principal) -> Approval:
        by.require("approver")
        approval = await self._approval(approval_id, by)
        return await self._decisions.decide(approval, decision, by)

    async def upload(self, name: str, content: bytes, caller: Principal) -> Upload:
        caller.require("requester")
        name = files.plain_name(name)
        if not content:
            raise Invalid(
                f'The file "{name}" is empty. Check that it was saved, and upload it again.',
                es=f'El archivo "{name}" está vacío. Comprueba que se guardó y súbelo otra vez.',
            )
        if len(content) > (limit := self.settings.limits.file_bytes):
            raise TooLarge(
                f'The file "{name}" has {len(content)} bytes; the limit is {limit}.',
                es=f'El archivo "{name}" tiene {len(content)} bytes; el límite es {limit}.',
            )
        digest = await asyncio.to_thread(hashlib.sha256, content)
        upload = Upload(id=new_id("file"), name=name, size=len(content), sha256=digest.hexdigest(), caller=caller.id)
        await self.store.write_alone(files.add, upload, content)
        return upload

    async def file(self, file_id: str, caller: Principal) -> Upload:
        upload = await self.store.read(files.get, file_id)
        if upload and (_reads(caller, upload.caller) or any(map(caller.is_asked, await self._approvals_on(upload)))):
            return upload
        raise NotFound(
            f'No file "{file_id}". Use the id that POST /files returned.',
            es=f'No existe el archivo "{file_id}", o ya no se conserva.',
        )

    async def content(self, upload: Upload) -> bytes:
        """Of an upload that `file` gave, which checks who may read it."""
        return await self.store.read(files.content, upload.id) or b""

    def specialists(self, caller: Principal) -> list[Profile]:
        return [self._with_gates(profile) for profile in self.components.offered(caller.scope)]

    async def call_tool(
        self,
        specialist: str,
        name: str,
        arguments: Mapping[str, JsonValue],
        caller: Principal,
        language: Language = "en",
        desks: Sequence[str] = (),
    ) -> tuple[JsonValue, Sequence[Unhandled]]:
        """Runs one `read` tool with no model and no request."""
        caller.require("requester")
        adapter = self.components.adapters.get(specialist)
        if adapter is None:
            raise NotFound(f'No specialist "{specialist}". GET /specialists lists them.')
        if not caller.scope.allows(specialist):
            raise Forbidden(f"{caller.id} may not use {specialist}. Ask an operator for access.")
        box = None if adapter.profile.kind == "desk" else adapter.toolbox
        if box is None or (tool := box.tools.get(name)) is None:
            raise NotFound(
                f'{specialist} has no tool "{name}" that this desk can run. GET /specialists lists its tools.'
            )
        if tool.risk is not Risk.READ or box.gates(tool):
            raise Forbidden(
                f"{name} is {tool.risk} or needs approval, so it runs only in a request. Use POST /requests."
            )
        host = DeskHost(self.components, Call(caller, language, self.settings.timezone, new_id("call"), desks=desks))
        try:
            valid = tool.validate(arguments)
            result = await box.attempt(name, lambda: tool.run(valid, host.context(box)), repeatable=False)
        except ToolError as error:
            raise Invalid(error.in_language(language)) from None
        except Broken as error:
            raise Unavailable(str(error), retry_after=5) from None
        await host.store_files()
        return result, host.unhandled

    async def costs(
        self,
        caller: Principal,
        group_by: spend.Grouping,
        since: datetime | None,
        until: datetime | None,
        zone: tzinfo = UTC,
    ) -> list[tuple[str | None, Usage]]:
        whose = None if caller.has("auditor") else caller.id
        return await self.store.read(spend.report, group_by, since, until, whose, zone)

    async def _approval(self, approval_id: str, caller: Principal) -> Approval:
        approval = await self.store.read(approvals.get, approval_id)
        if approval is None or not caller.sees(approval):
            raise NotFound(
                f'No approval "{approval_id}". GET /approvals lists yours.',
                es=f'No existe la aprobación "{approval_id}", o no puedes verla.',
            )
        return approval

    async def _approvals_on(self, upload: Upload) -> Sequence[Approval]:
        """Those of the requests that it was attached to, or of the one that produced it."""
        produced = await self.store.read(approvals.of_request, upload.request_id) if upload.request_id else ()
        return [*produced, *await self.store.read(approvals.with_file, upload.id)]

    def _with_gates(self, profile: Profile) -> Profile:
        """Another desk says for itself which of its tools wait."""
        box = None if profile.kind == "desk" else self.components.adapters[profile.name].toolbox
        if box is None:
            return profile
        gated = {name: box.gates(tool) for name, tool in box.tools.items()}
        tools = tuple(tool.model_copy(update={"needs_approval": gated.get(tool.name)}) for tool in profile.tools)
        return profile.model_copy(update={"tools": tools})

    def _view(self, request: Request, caller: Principal) -> Request:
        if not request.approvals:
            return request
        viewed = tuple(self._decisions.view(each, caller) for each in request.approvals)
        return request.model_copy(update={"approvals": viewed})

    def _event_view(self, event: StoredEvent, caller: Principal) -> StoredEvent:
        if event.type != "approval_requested":
            return event
        asked = ApprovalRequested.model_validate_json(event.data)
        asked.approval = self._decisions.view(asked.approval, caller)
        return StoredEvent.of(asked)

    async def _followed(
        self, request_id: str, caller: Principal, after: int
    ) -> AsyncGenerator[Sequence[StoredEvent | AnswerDelta]]:
        async with aclosing(following.follow(self.store, request_id, after)) as stream:
            async for batch in stream:
                yield [self._event_view(each, caller) if isinstance(each, StoredEvent) else each for each in batch]

    async def _visible(self, request_id: str, caller: Principal) -> State:
        state = await self.store.read(requests.state, request_id)
        if state and (
            _reads(caller, state.caller)
            or any(map(caller.is_asked, await self.store.read(approvals.of_request, request_id)))
        ):
            return state
        raise _no_request(request_id)

    def _offer(self, ticket: Ticket | None, *, urgent: bool = False) -> None:
        if self.runner:
            self.runner.offer(ticket, urgent=urgent)


def _reads(caller: Principal, owner: str) -> bool:
    return caller.id == owner or caller.has("auditor")


def _dropped(question: Request) -> str:
    return f"a2a-cancelled:{question.id}"


def _no_request(request_id: str) -> NotFound:
    return NotFound(
        f'No request "{request_id}". GET /requests lists yours.',
        es=f'No existe la solicitud "{request_id}", o no puedes verla.',
    )
