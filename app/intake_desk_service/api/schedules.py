"""Schedules."""

from typing import Annotated

from fastapi import APIRouter, Header, Request

from intake_desk_service.api.bodies import read_json, validated
from intake_desk_service.api.openapi import json_content
from intake_desk_service.api.parameters import Caller, Cursor, Desk, Id, Limit
from intake_desk_service.domain.page import Page
from intake_desk_service.domain.schedule import NewSchedule, Schedule

router = APIRouter(tags=["schedules"])

EXAMPLES = {
    "Mondays at 9": {"text": "Which invoices are due this week?", "cron": "0 9 * * MON", "timezone": "Europe/Madrid"}
}


@router.post(
    "/schedules",
    status_code=201,
    responses={409: {"description": "The caller has too many schedules."}},
    openapi_extra={"requestBody": {"required": True, "content": json_content(NewSchedule, EXAMPLES)}},
)
async def create_schedule(
    http: Request,
    desk: Desk,
    caller: Caller,
    idempotency_key: Annotated[str | None, Header(pattern=r"^[ -~]{1,255}$", description="Makes a retry safe.")] = None,
) -> Schedule:
    """Makes a request at each tick, with the caller's rights at that time. Its every write waits for a person."""
    new = validated(NewSchedule, await read_json(http))
    return await desk.schedules.create(new, caller, http.state.key_id, idempotency_key)


@router.get("/schedules")
async def list_schedules(desk: Desk, caller: Caller, limit: Limit = 50, cursor: Cursor = None) -> Page[Schedule]:
    """The caller's own or, for an auditor, everyone's. Newest first."""
    return await desk.schedules.page(caller, limit, cursor)


@router.get("/schedules/{schedule_id}")
async def get_schedule(schedule_id: Id, desk: Desk, caller: Caller) -> Schedule:
    """When it runs next, and what its last tick did."""
    return await desk.schedules.get(schedule_id, caller)


@router.post("/schedules/{schedule_id}/pause")
async def pause_schedule(schedule_id: Id, desk: Desk, caller: Caller) -> Schedule:
    """For its owner or an admin."""
    return await desk.schedules.set_paused(schedule_id, caller, paused=True)


@router.post("/schedules/{schedule_id}/resume")
async def resume_schedule(schedule_id: Id, desk: Desk, caller: Caller) -> Schedule:
    """The ticks of the pause are not made up."""
    return await desk.schedules.set_paused(schedule_id, caller, paused=False)


@router.delete("/schedules/{schedule_id}", status_code=204)
async def delete_schedule(schedule_id: Id, desk: Desk, caller: Caller) -> None:
    """The requests that it made stay."""
    await desk.schedules.delete(schedule_id, caller)
