"""A decision that only a person may take."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field, JsonValue

from intake_desk import Risk

ApprovalKind = Literal["permission", "uncertain"]
ApprovalStatus = Literal["pending", "decided", "expired", "cancelled"]
Choice = Literal["approve", "reject", "retry", "mark_done", "abandon"]

CHOICES: dict[ApprovalKind, tuple[Choice, ...]] = {
    "permission": ("approve", "reject"),
    "uncertain": ("retry", "mark_done", "abandon"),
}


class Approval(BaseModel, frozen=True):
    id: str
    kind: ApprovalKind
    request_id: str
    delegation_id: str | None = None
    specialist: str
    tool: str
    arguments: dict[str, JsonValue] = Field(description="Exactly what will run.")
    risk: Risk
    summary: str
    amount_micros: int | None = None
    currency: str | None = None
    attachments: tuple[str, ...] = Field(default=(), description="The ids of the request's files.")
    requested_by: str
    requested_via: str | None = Field(default=None, description="The key that asked on the requester's behalf.")
    status: ApprovalStatus = "pending"
    created_at: datetime
    expires_at: datetime
    decision: Choice | None = None
    decided_by: str | None = None
    decided_via: str | None = None
    decided_at: datetime | None = None
    reason: str | None = None


class Decision(BaseModel, frozen=True, extra="forbid"):
    decision: Choice
    reason: str | None = Field(default=None, max_length=2000)
