"""One delegation to another desk: sent once, followed from wherever the journal left off, and withdrawn if stopped."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from httpx_sse import ServerSentEvent
from pydantic import BaseModel, ValidationError

from intake_desk import Risk, Text
from intake_desk_service.domain.access import Scope
from intake_desk_service.domain.event import (
    ApprovalDecided,
    ApprovalRequested,
    Event,
)
from intake_desk_service.domain.finding import Finding
from intake_desk_service.domain.request import ENDED, Submission
from intake_desk_service.engine.adapter import Parked, Subtask, keys, messages
from intake_desk_service.remote import link, metering
from intake_desk_service.remote.cancellations import Cancellation, Cancellations
from intake_desk_service.remote.desk import costs
from intake_desk_service.remote.desk.api import DeskApi, RemoteRequest
from intake_desk_service.remote.desk.findings import finding_of, writes_of
from intake_desk_service.remote.desk.mirrors import Mirrors
from intake_desk_service.remote.desk.progress import Order, Progress
from intake_desk_service.remote.desk.relay import Relay
from intake_desk_service.remote.faults import Fault, Reconnection, Refused, Unreached, Unusable, is_passing

QUIET_SECONDS = 0.15
"""With an approval pending, a stream that is silent for this long has nothing more to tell for now."""
LAST_EVENTS_SECONDS = 3
ONLY_UTC = Text("({name} reads days and times in UTC.)", es="({name} interpreta los días y las horas en UTC.)")


class _Final(BaseModel):
    request: RemoteRequest


class DeskDelegation:
    def __init__(self, subtask: Subtask, api: DeskApi) -> None:
        self._subtask = subtask
        self._api = api
        self._caller = subtask.intake.principal.id
        self._order = subtask.journal.recall(subtask.key(keys.ORDER), Order)
        self._progress = subtask.journal.recall(subtask.key(keys.PROGRESS), Progress) or Progress()
        self._mirrors = Mirrors(subtask, api, self._progress, self._checkpoint)
        self._relay = Relay(subtask, api, self._progress)
        self._reconnection = Reconnection(api.entry.reconnect_seconds)

    @property
    def may_have_arrived(self) -> bool:
        return self._progress.may_have_arrived

    async def submit(self, specialist: str | None, risk: Risk, features: Sequence[str]) -> bool:
        """False if an earlier run had done so."""
        subtask, progress = self._subtask, self._progress
        if progress.remote_id:
            return False
        subtask.step_ahead()
        self._order = order = self._order or await self._draw_up(specialist, risk, features)
        headers = link.lineage(subtask) | ({"Desk-Carried": "true"} if order.carried else {})
        if subtask.intake.origin.gates_writes:
            headers["Desk-Gates-Writes"] = "true"
        while not progress.remote_id:
            before, progress.may_have_arrived = progress.may_have_arrived, True
            self._checkpoint()
            await subtask.journal.flush()
            try:
                progress.remote_id = (await self._api.submit(order.body, subtask.id, self._caller, headers)).id
            except Fault as fault:
                if isinstance(fault, Unreached | Refused) and not before:
                    progress.may_have_arrived = False
                    self._checkpoint()
                    raise
                await self._reconnection.after(fault)
                subtask.step_ahead()
        self._checkpoint()
        return True

    async def follow(self) -> Finding:
        assert self._order is not None
        quiet = QUIET_SECONDS
        while True:
            await self._mirrors.deliver()
            self._subtask.step_ahead()
            try:
                if ended := await self._listen(quiet):
                    break
                if await self._is_parked():
                    raise self._mirrors.backoff()
                quiet = min(quiet * 2, 2)
            except Fault as fault:
                if self._mirrors.waiting and is_passing(fault):
                    raise self._mirrors.backoff() from None
                await self._reconnection.after(fault)
        if self._mirrors.waiting:
            await self._subtask.gate.cancel_pending()
        self._settle(ended)
        return finding_of(self._subtask, self._order, self._progress, ended)

    async def withdraw(self, cancellations: Cancellations) -> Sequence[str]:
        """Cancels it there. Returns a sentence for each write that it did or may have done."""
        subtask, progress = self._subtask, self._progress
        if self._order is None or not progress.may_have_arrived:
            subtask.meter.release_slice(costs.KIND)
            return ()
        owed = Cancellation(delegation_id=subtask.id, remote_id=progress.remote_id, caller=self._caller)
        cancellations.owe(subtask.journal, owed)
        await subtask.journal.flush()
        request = None
        with suppress(Fault, TimeoutError):
            request = await self._api.cancel(owed)
            cancellations.delivered(subtask.journal, owed)
        told_all = request is not None and await self._last_events(request)
        if request and request.status in ENDED:
            self._settle(request)
            if told_all:
                return writes_of(subtask, progress, request)
        else:
            costs.count(subtask, progress, self._order.budget, lost=True)
        doubt = messages.DOUBT[subtask.intake.language].format(tool=subtask.specialist)
        return () if self._order.risk is Risk.READ else [*writes_of(subtask, progress, request), doubt]

    async def _draw_up(self, specialist: str | None, risk: Risk, features: Sequence[str]) -> Order:
        subtask, intake = self._subtask, self._subtask.intake
        uploaded = [
            await self._api.upload(file.name, file.content, self._caller) for file in await subtask.attachments()
        ]
        budget = await subtask.meter.hold_slice(costs.KIND)
        if "timezone" not in features and intake.timezone != "UTC":
            self._progress.remarks.append(ONLY_UTC[intake.language].format(name=subtask.specialist))
        submission = Submission(
            text=subtask.question,
            attachments=tuple(uploaded),
            thread_id=intake.continuations.get(subtask.specialist),
            specialist=specialist,
            budget=budget if budget.limited else None,
            metadata={"request_id": intake.id, "delegation_id": subtask.id},
            language=intake.language,
            # Held to the risk that was shown here, even if it has gained a riskier tool since the last look.
            scope=Scope(max_risk=risk, only=intake.principal.scope.only),
            timezone=intake.timezone if "timezone" in features else None,
        )
        order = Order(
            body=submission.model_dump(mode="json", exclude_defaults=True),
            specialist=specialist,
            budget=budget,
            risk=risk,
            carried=any(each.carried for each in intake.attachments),
        )
        return subtask.journal.save(subtask.key(keys.ORDER), order)

    async def _listen(self, quiet: float) -> RemoteRequest | None:
        """Takes its events until it ends. None if it falls silent with an approval pending, or one is decided here."""
        subtask, progress, loop = self._subtask, self._progress, asyncio.get_running_loop()
        assert progress.remote_id is not None
        wakes = subtask.wakes
        async with self._api.events(progress.remote_id, self._caller, progress.cursor) as stream:
            self._reconnection.regained()
            while True:
                waiting = bool(self._mirrors.waiting)
                if waiting and subtask.wakes != wakes:
                    raise Parked
                try:
                    async with asyncio.timeout_at(loop.time() + quiet if waiting else None):
                        message = await anext(stream, None)
                except TimeoutError:
                    return None
                if message is None:
                    raise Fault("It closed the stream before the end.")
                if message.event == "final":
                    return _ended(message)
                event = await self._take(message, self._mirrors)
                if isinstance(event, ApprovalRequested | ApprovalDecided) and await self._mirrors.tell():
                    return None
                subtask.step_ahead()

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
                self._api.events(request.id, self._caller, self._progress.cursor) as stream,
            ):
                async for message in stream:
                    if message.event == "final":
                        return True
                    await self._take(message, None)
        return False

    async def _take(self, message: ServerSentEvent, mirrors: Mirrors | None) -> Event | None:
        """Stages an event with the cursor that passes it, so that it is told once whatever crashes."""
        cursor, event = self._progress.cursor, await self._relay.take(message, mirrors)
        if self._progress.cursor != cursor:
            self._checkpoint()
        return event

    def _checkpoint(self) -> None:
        self._subtask.journal.save(self._subtask.key(keys.PROGRESS), self._progress)
        costs.count(self._subtask, self._progress, self._order.budget if self._order else None)

    def _settle(self, ended: RemoteRequest) -> None:
        self._progress.reported = metering.believed(ended.cost.total)
        costs.count(self._subtask, self._progress, None)


def _ended(message: ServerSentEvent) -> RemoteRequest:
    try:
        return _Final.model_validate_json(message.data).request
    except ValidationError:
        raise Unusable("Its last event is not an intake desk's.") from None
