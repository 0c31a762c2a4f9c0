"""Making, changing and running schedules."""

from collections.abc import Awaitable, Callable
from datetime import datetime

import structlog

from intake_desk_service.domain.access import Principal
from intake_desk_service.domain.cron import Cron
from intake_desk_service.domain.ids import new_id, now
from intake_desk_service.domain.page import Page
from intake_desk_service.domain.refusal import Forbidden, Invalid, NotFound, Refusal, Unavailable
from intake_desk_service.domain.request import Origin, Submission
from intake_desk_service.domain.schedule import NewSchedule, Schedule, StoredSchedule
from intake_desk_service.engine.admission.submission import Submissions
from intake_desk_service.engine.rights import Rights
from intake_desk_service.engine.schedules.owners import owner_of, rights_now
from intake_desk_service.engine.schedules.timer import Timer
from intake_desk_service.store import schedules
from intake_desk_service.store.keyring import Keyring
from intake_desk_service.store.store import patiently

Submit = Callable[[Submission, Principal, Origin], Awaitable[str]]

CATCH_UP_SECONDS = 30

log = structlog.get_logger()


class Schedules:
    def __init__(self, submissions: Submissions, submit: Submit, *, runs: bool) -> None:
        self._submissions = submissions
        self._submit = submit
        self._store = submissions.store
        self._settings = submissions.components.settings
        self._rights = Rights(self._settings.auth, Keyring(self._store))
        self._timer = Timer(self._on_tick) if runs else None

    async def create(self, new: NewSchedule, caller: Principal, key_id: str | None, key: str | None) -> Schedule:
        caller.require("requester")
        limits = self._settings.limits
        cron = Cron(" ".join(new.cron.split()), new.timezone or self._settings.timezone)
        cron.check(now(), limits.schedule_seconds)
        await self._rights.keyring.refresh()
        owner = owner_of(self._rights, caller, key_id)
        schedule_id = new_id("sch")
        fields = new.model_dump(exclude={"cron"}) | {"timezone": cron.timezone}
        wanted = StoredSchedule(
            id=schedule_id,
            submission=Submission.model_validate(fields),
            cron=cron,
            owner=owner,
            created_at=now(),
            settled_until=now(),
        )
        await self._submissions.check(wanted.submission, rights_now(self._rights, owner))
        stored = await self._store.write(schedules.add, wanted, key, limits.schedules)
        if (stored.submission, stored.cron) != (wanted.submission, wanted.cron):
            raise Invalid("This Idempotency-Key was already used with a different body. Use a new key.")
        if self._timer:
            await self._timer.start([stored])
        return self._view(stored)

    async def page(self, caller: Principal, limit: int, cursor: str | None) -> Page[Schedule]:
        owner = None if caller.has("auditor") else caller.id
        found = await self._store.read(schedules.newest, owner, limit + 1, cursor)
        await self._rights.keyring.refresh()
        items = [self._view(each) for each in found[:limit]]
        return Page[Schedule](items=items, next_cursor=items[-1].id if len(found) > limit else None)

    async def get(self, schedule_id: str, caller: Principal) -> Schedule:
        stored = await self._store.read(schedules.get, schedule_id)
        if stored is None or not (stored.owner.principal.id == caller.id or caller.has("auditor")):
            raise NotFound(
                f'No schedule "{schedule_id}". GET /schedules lists yours.',
                es="Esa programación ya no existe, o no puedes verla.",
            )
        await self._rights.keyring.refresh()
        return self._view(stored)

    async def set_paused(self, schedule_id: str, caller: Principal, *, paused: bool) -> Schedule:
        await self._check_may_change(schedule_id, caller)
        await self._store.write(schedules.set_paused, schedule_id, paused, now())
        return await self.get(schedule_id, caller)

    async def delete(self, schedule_id: str, caller: Principal) -> None:
        await self._check_may_change(schedule_id, caller)
        await self._store.write(schedules.remove, schedule_id)
        if self._timer:
            await self._timer.stop(schedule_id)

    async def catch_up(self) -> None:
        """Mends what a crash left between the rows and the timer, and runs the latest tick that an outage missed."""
        assert self._timer is not None
        started = await self._timer.started()
        stored = await self._store.read(schedules.newest, None, None, None)
        if unstarted := [each for each in stored if each.id not in started]:
            await self._timer.start(unstarted)
        for schedule_id in started - {each.id for each in stored}:
            await self._timer.stop(schedule_id)
        for schedule in stored:
            if (tick := schedule.cron.last_before(now())) and tick > schedule.settled_until:
                await self._on_tick(schedule.id, tick)

    async def _on_tick(self, schedule_id: str, tick: datetime) -> None:
        try:
            await patiently(lambda: self._run(schedule_id, tick))
        except Exception:
            log.exception("schedule_failed", schedule=schedule_id)

    async def _run(self, schedule_id: str, tick: datetime) -> None:
        schedule = await self._store.read(schedules.get, schedule_id)
        if schedule is None or schedule.paused or tick <= schedule.settled_until or schedule.cron.is_repeat(tick):
            return
        await self._rights.keyring.refresh()
        submission = schedule.submission
        tagged = submission.model_copy(update={"metadata": submission.metadata | {"schedule": schedule.id}})
        origin = Origin(idempotency_key=f"{schedule.id}-{tick.timestamp():.0f}", gates_writes=True)
        request_id, problem = None, None
        try:
            request_id = await self._submit(tagged, rights_now(self._rights, schedule.owner), origin)
        except Unavailable:
            raise
        except Refusal as refusal:
            problem = refusal.detail
            log.warning("schedule_refused", schedule=schedule.id, problem=problem)
        await self._store.write(schedules.record_tick, schedule.id, tick, request_id, problem)

    async def _check_may_change(self, schedule_id: str, caller: Principal) -> None:
        schedule = await self.get(schedule_id, caller)
        if schedule.owner != caller.id and not caller.has("admin"):
            raise Forbidden(
                "Only a schedule's owner, or an admin, can change it.",
                es="Solo puede cambiar una programación quien la creó, o un administrador.",
            )

    def _view(self, stored: StoredSchedule) -> Schedule:
        try:
            rights_now(self._rights, stored.owner)
        except Forbidden as refusal:
            return Schedule.of(stored, refusal.detail, now())
        return Schedule.of(stored, None, now())
