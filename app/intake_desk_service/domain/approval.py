"""A decision that only a person may take."""

from datetime import datetime
from typing import Literal, Self

from pydantic import BaseModel, Field, JsonValue, model_validator

from intake_desk import Remark, Risk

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
    call_id: str | None = Field(default=None, description="Of its `tool_call` event.")
    specialist: str
    tool: str
    arguments: dict[str, JsonValue] = Field(description="Exactly what will run.")
    risk: Risk
    summary: str = Field(description="It opens with the warnings.")
    warnings: tuple[Remark, ...] = Field(default=(), description="What the approver should doubt.")
    checks: tuple[Remark, ...] = Field(default=(), description="What was checked and held.")
    amount_micros: int | None = None
    currency: str | None = None
    unbounded: bool = Field(default=False, description="No amount bounds it, so a limited mandate must name its tool.")
    attachments: tuple[str, ...] = Field(default=(), description="The ids of the request's files.")
    document: str | None = Field(default=None, description="The file that the call rests on, as its tool names it.")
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
    replaced_by: str | None = Field(default=None, description="The approval of the call that an edit put in its place.")
    edited_arguments: dict[str, JsonValue] | None = Field(default=None, description="That call's.")
    edited_by: tuple[str, ...] = Field(default=(), description="Who changed these arguments from the requester's.")
    editable: bool = Field(default=False, description="Whether `edit` is a choice.")
    may_decide: bool = Field(default=False, description="Whether this caller may decide it now.")


class Decision(BaseModel, frozen=True, extra="forbid"):
    decision: Choice | Literal["edit"]
    reason: str | None = Field(default=None, max_length=2000)
    arguments: dict[str, JsonValue] | None = Field(default=None, description="For `edit`: all of the new call's.")

    @model_validator(mode="after")
    def _has_arguments_only_to_edit(self) -> Self:
        if (self.decision == "edit") != (self.arguments is not None):
            raise ValueError('"arguments" goes with the decision "edit", which needs them')
        return self
