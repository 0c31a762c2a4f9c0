"""One delegation to another desk: sent once, followed from wherever the journal left off, and withdrawn if stopped."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from httpx_sse import ServerSentEvent
from pydantic import BaseModel, ValidationError

from intake_desk import Risk, ToolError
from intake_desk_service.domain.access import Scope
from intake_desk_service.domain.answer import Finding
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
from intake_desk_service.domain.request import ENDED, Submission
from intake_desk_service.domain.usage import NOTHING, Usage
from intake_desk_service.engine.adapter import Subtask
from intake_desk_service.engine.runs.run import Halt, Parked
from intake_desk_service.engine.tools import gate
from intake_desk_service.engine.tools.files import CallerFiles
from intake_desk_service.engine.tools.messages import say
from intake_desk_service.remote import link, metering
from intake_desk_service.remote.cancellations import Cancellation, Cancellations
from intake_desk_service.remote.desk import funds
from intake_desk_service.remote.desk.api import DeskApi, RemoteRequest
from intake_desk_service.remote.desk.findings import finding_of, writes_of
from intake_desk_service.remote.desk.mirrors import Mirrors
from intake_desk_service.remote.desk.progress import Order, Progress
from intake_desk_service.remote.faults import Fault, Patience, Refused, Unreached, Unusable, is_passing

QUIET_SECONDS = 0.15
"""With an approval pending, a stream that is silent for this long has nothing more to tell for now."""
LAST_EVENTS_SECONDS = 3
MOST_EVENTS = 10_000
MOST_MODELS = 50


class _Final(BaseModel):
    request: RemoteRequest


class Referral:
    def __init__(self, subtask: Subtask, api: DeskApi) -> None:
        self._errand = subtask
        self._api = api
        self._run = run = subtask.run
        self._caller = run.intake.principal.id
        self._order = run.recall(f"{subtask.place.key}/order", Order)
        self._progress = run.recall(f"{subtask.place.key}/progress", Progress) or Progress()
        self._mirrors = Mirrors(subtask, api, self._progress, self._checkpoint)
        self._patience = Patience(api.entry.reconnect_seconds)

    @property
    def may_have_arrived(self) -> bool:
        return self._progress.may_have_arrived

    async def submit(self, specialist: str | None, risk: Risk) -> bool:
        """False if an earlier run had done so."""
        run, progress = self._run, self._progress
        if progress.remote_id:
            return False
        run.step_ahead()
        self._order = order = self._order or await self._draw_up(specialist, risk)
        key, lineage = link.delegation_id(self._errand), link.lineage(self._errand)
        while not progress.remote_id:
            before, progress.may_have_arrived = progress.may_have_arrived, True
            self._checkpoint()
            await run.flush()
            try:
                progress.remote_id = (await self._api.submit(order.body, key, self._caller, lineage)).id
            except Fault as fault:
                if isinstance(fault, Unreached | Refused) and not before:
                    progress.may_have_arrived = False
                    self._checkpoint()
                    raise
                await self._patience.after(fault)
                run.step_ahead()
        self._checkpoint()
        return True

    async def follow(self) -> Finding:
        assert self._order is not None
        quiet = QUIET_SECONDS
        while True:
            await self._mirrors.deliver()
            self._run.step_ahead()
            try:
                if ended := await self._listen(quiet):
                    break
                if await self._is_parked():
                    raise self._mirrors.backoff()
                quiet = min(quiet * 2, 2)
            except Fault as fault:
                if self._mirrors.waiting and is_passing(fault):
                    raise self._mirrors.backoff() from None
                await self._patience.after(fault)
        if self._mirrors.waiting:
            await gate.cancel_pending(self._run, self._errand.place)
        self._settle(ended)
        return finding_of(self._errand, self._order, self._progress, ended)

    async def withdraw(self, cancellations: Cancellations) -> Sequence[str]:
        """Cancels it there. Returns a sentence for each write that it did or may have done."""
        subtask, run, progress = self._errand, self._run, self._progress
        if self._order is None or not progress.may_have_arrived:
            funds.release(subtask)
            return ()
        owed = Cancellation(
            delegation_id=link.delegation_id(subtask), remote_id=progress.remote_id, caller=self._caller
        )
        cancellations.owe(run, owed)
        await run.flush()
        request = None
        with suppress(Fault, TimeoutError):
            request = await self._api.cancel(owed)
            cancellations.delivered(run, owed)
        told_all = request is not None and await self._last_events(request)
        if request and request.status in ENDED:
            self._settle(request)
            if told_all:
                return writes_of(subtask, progress, request)
        else:
            funds.count(subtask, progress, self._order.budget, lost=True)
        doubt = say("doubt", run.intake.language, tool=subtask.place.specialist)
        return () if self._order.risk is Risk.READ else [*writes_of(subtask, progress, request), doubt]

    async def _draw_up(self, specialist: str | None, risk: Risk) -> Order:
        subtask, intake = self._errand, self._run.intake
        reader = CallerFiles(subtask.components.file_store, self._caller, intake.attachments)
        uploaded = []
        for attachment in intake.attachments:
            try:
                file = await reader.read(attachment.id)
            except ToolError as error:
                raise Halt("unavailable", error.in_language(intake.language)) from None
            uploaded.append(await self._api.upload(file.name, file.content, self._caller))
        budget = await funds.reserve(subtask)
        submission = Submission(
            text=subtask.question,
            attachments=tuple(uploaded),
            # The supervisor's questions stand by themselves. With no supervisor, the remote needs the conversation.
            thread_id=intake.continuations.get(subtask.place.specialist or "") if intake.specialist else None,
            specialist=specialist,
            budget=budget if budget.limited else None,
            metadata={"request_id": intake.id, "delegation_id": link.delegation_id(subtask)},
            language=intake.language,
            # Held to the risk that was shown here, even if it has gained a riskier tool since the last look.
            scope=Scope(max_risk=risk, only=intake.principal.scope.only),
        )
        body = submission.model_dump(mode="json", exclude_defaults=True)
        return self._run.save(
            f"{subtask.place.key}/order", Order(body=body, specialist=specialist, budget=budget, risk=risk)
        )

    async def _listen(self, quiet: float) -> RemoteRequest | None:
        """Takes its events until it ends. None if it falls silent with an approval pending, or one is decided here."""
        run, progress, loop = self._run, self._progress, asyncio.get_running_loop()
        assert progress.remote_id is not None
        wakes = run.signals.wakes
        async with self._api.events(progress.remote_id, self._caller, progress.cursor) as messages:
            self._patience.regained()
            while True:
                waiting = bool(self._mirrors.waiting)
                if waiting and run.signals.wakes != wakes:
                    raise Parked
                try:
                    async with asyncio.timeout_at(loop.time() + quiet if waiting else None):
                        message = await anext(messages, None)
                except TimeoutError:
                    return None
                if message is None:
                    raise Fault("It closed the stream before the end.")
                if message.event == "final":
                    return _ended(message)
                if isinstance(self._take(message), ApprovalRequested | ApprovalDecided) and await self._mirrors.tell():
                    return None
                run.step_ahead()

    async def _is_parked(self) -> bool:
        assert self._progress.remote_id is not None
        if await self._mirrors.tell() or not self._mirrors.waiting:
            return False
        request = await self._api.request(self._progress.remote_id, self._caller)
        self._progress.reported = metering.believed(request.cost.total)
        self._checkpoint()
        return request.status == "awaiting_approval"

    async def _last_events(self, request: RemoteRequest) -> bool:
        """The steps that it took before it stopped. Its approvals have already been closed here."""
        with suppress(Fault, TimeoutError):
            async with (
                asyncio.timeout(LAST_EVENTS_SECONDS),
                self._api.events(request.id, self._caller, self._progress.cursor) as messages,
            ):
                async for message in messages:
                    if message.event == "final":
                        return True
                    self._take(message, mirrored=False)
        return False

    def _take(self, message: ServerSentEvent, *, mirrored: bool = True) -> Event | None:
        """Stages an event with the cursor that passes it, so that it is told once whatever crashes."""
        progress = self._progress
        # A preview has no id of its own, and so carries the one before it.
        if not message.id.isdecimal() or int(message.id) <= progress.cursor:
            return None
        if int(message.id) > MOST_EVENTS:
            raise Unusable(f"It sent more than {MOST_EVENTS} events.")
        try:
            event = EVENT.validate_json(message.data)
        except ValidationError:
            if message.event.startswith("approval_") and mirrored:
                raise Unusable("It raised an approval that this version of the desk cannot read.") from None
            event = None
        progress.cursor = int(message.id)
        match event:
            case ApprovalRequested() if mirrored:
                self._mirrors.raised(event.approval)
            case ApprovalDecided() if mirrored:
                self._mirrors.closed(event.approval)
            case None | Accepted() | ApprovalRequested() | ApprovalDecided():
                pass
            case _:
                self._note(event)
                self._run.emit(event, self._errand.place)
        self._checkpoint()
        return event

    def _note(self, event: Event) -> None:
        progress = self._progress
        match event:
            case Delegated():
                event.parent_id = event.parent_id or self._errand.place.delegation_id
            case ModelCalled():
                model = "".join(filter(str.isprintable, event.model))[:200]
                model = model if model in progress.by_model or len(progress.by_model) < MOST_MODELS else funds.KIND
                event.usage = metering.believed(event.usage)
                progress.by_model[model] = Usage.sum([progress.by_model.get(model, NOTHING), event.usage])
            case ToolCalled() if event.risk and event.risk is not Risk.READ:
                progress.writing.append(f"{event.delegation_id} {event.call_id}")
            case ToolReturned() if (call := f"{event.delegation_id} {event.call_id}") in progress.writing:
                progress.writing.remove(call)
                if event.error is None:
                    progress.written.append(event.tool)

    def _checkpoint(self) -> None:
        self._run.save(f"{self._errand.place.key}/progress", self._progress)
        funds.count(self._errand, self._progress, self._order.budget if self._order else None)

    def _settle(self, ended: RemoteRequest) -> None:
        self._progress.reported = metering.believed(ended.cost.total)
        funds.count(self._errand, self._progress, None)


def _ended(message: ServerSentEvent) -> RemoteRequest:
    try:
        return _Final.model_validate_json(message.data).request
    except ValidationError:
        raise Unusable("Its last event is not an intake desk's.") from None
