"""Liveness and readiness."""

import asyncio
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from intake_desk_service.api.parameters import Desk
from intake_desk_service.domain.refusal import Unavailable
from intake_desk_service.store import facts

router = APIRouter(tags=["operations"])

READY_SECONDS = 3
FAILED_WRITE_SECONDS = 1.5
"""A little over the time between the heartbeats that the desk writes, so that a full or read-only database shows."""


class Health(BaseModel):
    status: Literal["ok"] = "ok"


@router.get("/healthz")
async def live() -> Health:
    """200 while the process runs."""
    return Health()


@router.get("/readyz")
async def ready(desk: Desk) -> Health:
    """503 while the database cannot be reached or written to, and during a shutdown."""
    if desk.store.feed.closing:
        raise Unavailable("This replica is shutting down.", retry_after=1)
    if desk.store.outages.failed_within(FAILED_WRITE_SECONDS) or desk.store.outages.frozen:
        raise Unavailable("The database takes no writes: it is out of reach, read-only or full.", retry_after=2)
    try:
        await asyncio.wait_for(desk.store.read(facts.get, "desk_id"), READY_SECONDS)
    except TimeoutError:
        raise Unavailable(f"The database did not answer within {READY_SECONDS} s.", retry_after=2) from None
    return Health()
