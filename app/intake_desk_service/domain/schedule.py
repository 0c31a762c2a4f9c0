"""A request that repeats."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field, JsonValue

from intake_desk import Language
from intake_desk_service.domain.access import Principal, Scope
from intake_desk_service.domain.budget import Budget
from intake_desk_service.domain.cron import Cron
from intake_desk_service.domain.request import Submission


class NewSchedule(Submission, frozen=True):
    """The body of `POST /schedules`."""

    cron: str = Field(max_length=200, description="Minute, hour, day, month and weekday.", examples=["0 9 * * MON"])


class Owner(BaseModel, frozen=True):
    """What finds a schedule's rights anew at each tick. Stored as JSON: only add fields."""

    principal: Principal
    """As they were when they made it."""
    key_id: str | None = None
    used_key: bool = False
    """They made it with that key, and not after signing on."""


class StoredSchedule(BaseModel, frozen=True):
    """Stored as JSON: only add fields."""

    id: str
    submission: Submission
    cron: Cron
    owner: Owner
    created_at: datetime
    settled_until: datetime
    """No tick up to this time is owed."""
    paused: bool = False
    problem: str | None = None
    last_run_at: datetime | None = None
    last_request_id: str | None = None


class Schedule(BaseModel, frozen=True):
    id: str
    text: str
    cron: str
    timezone: str
    attachments: tuple[str, ...]
    thread_id: str | None
    specialist: str | None
    budget: Budget | None
    metadata: dict[str, JsonValue]
    language: Language | None
    scope: Scope | None
    owner: str
    status: Literal["active", "paused", "stopped"] = Field(description="Stopped when its owner's key or role is gone.")
    problem: str | None = Field(description="Why it is stopped, or why its last tick made no request.")
    next_run_at: datetime | None
    last_run_at: datetime | None
    last_request_id: str | None
    created_at: datetime

    @classmethod
    def of(cls, stored: StoredSchedule, stopped_by: str | None, now: datetime) -> "Schedule":
        status = "stopped" if stopped_by else "paused" if stored.paused else "active"
        own = {
            "cron": stored.cron.expression,
            "owner": stored.owner.principal.id,
            "status": status,
            "problem": stopped_by or stored.problem,
            "next_run_at": stored.cron.next_after(now) if status == "active" else None,
        }
        return cls.model_validate(dict(stored.submission) | dict(stored) | own)
