"""DBOS's scheduler, which gives each tick to one replica."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime

from dbos import DBOS

from intake_desk_service.domain.schedule import StoredSchedule


class Timer:
    """It must be made before DBOS is launched."""

    def __init__(self, on_tick: Callable[[str, datetime], Awaitable[None]]) -> None:
        @DBOS.workflow(name="schedule_tick")
        async def schedule_tick(tick: datetime, schedule_id: str) -> None:
            # The portable serializer hands the time over as text.
            await on_tick(schedule_id, datetime.fromisoformat(str(tick)))

        self._workflow = schedule_tick

    async def start(self, schedules: Sequence[StoredSchedule]) -> None:
        await DBOS.apply_schedules_async(
            [
                {
                    "schedule_name": schedule.id,
                    "workflow_fn": self._workflow,
                    "schedule": schedule.cron.expression,
                    "cron_timezone": schedule.cron.timezone,
                    "context": schedule.id,
                }
                for schedule in schedules
            ]
        )

    async def stop(self, schedule_id: str) -> None:
        await DBOS.delete_schedule_async(schedule_id)

    async def started(self) -> set[str]:
        return {schedule["schedule_name"] for schedule in await DBOS.list_schedules_async()}
