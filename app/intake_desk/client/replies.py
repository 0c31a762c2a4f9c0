"""What a desk returns. Fields and values that a later desk adds are kept, and an older desk's gaps have defaults."""

from datetime import datetime
from decimal import Decimal
from typing import Annotated, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, JsonValue, PlainSerializer

from intake_desk.results import Series, Table, found_in
from intake_desk.risk import Risk
from intake_desk.tools import Remark

Item = TypeVar("Item")


class Reply(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow")


class Page(Reply, Generic[Item]):
    items: list[Item]
    next_cursor: str | None = None


class Usage(Reply):
    model_calls: int
    input_tokens: int
    cached_input_tokens: int
    output_tokens: int
    usd: Annotated[Decimal, PlainSerializer(lambda amount: f"{amount:f}", str, when_used="json")] | None
    """None when no call could be priced."""
    unmetered_calls: int
    unpriced_calls: int


class Cost(Reply):
    supervisor: Usage
    specialists: Usage
    total: Usage
    by_specialist: dict[str, Usage]


class Approval(Reply):
    id: str
    kind: str
    status: str
    request_id: str
    specialist: str
    tool: str
    arguments: dict[str, JsonValue]
    risk: Risk
    summary: str
    warnings: tuple[Remark, ...] = ()
    checks: tuple[Remark, ...] = ()
    amount_micros: int | None = None
    currency: str | None = None
    requested_by: str
    expires_at: datetime
    may_decide: bool | None = None
    editable: bool = False
    decision: str | None = None
    decided_by: str | None = None
    reason: str | None = None
    replaced_by: str | None = None


class Delegation(Reply):
    specialist: str
    question: str
    status: str
    answer: str | None = None


class Unhandled(Reply):
    text: str
    reason: str


class Effect(Reply):
    specialist: str
    tool: str
    summary: str
    status: str
    reason: str | None = None
    warnings: tuple[Remark, ...] = ()


class ToolResult(Reply):
    specialist: str
    tool: str
    result: JsonValue


class StoredFile(Reply):
    """An upload, or a file that a tool produced."""

    id: str
    name: str
    size: int
    sha256: str
    media_type: str | None = None


class Failure(Reply):
    code: str
    message: str


class Request(Reply):
    id: str
    thread_id: str
    text: str
    language: str
    timezone: str = "UTC"
    attachments: tuple[str, ...] = ()
    caller: str
    status: str
    outcome: str | None
    answer: str | None
    unverified_figures: tuple[str, ...] = ()
    unhandled: tuple[Unhandled, ...] = ()
    effects: tuple[Effect, ...] = ()
    results: tuple[ToolResult, ...] = ()
    files: tuple[StoredFile, ...] = ()
    delegations: tuple[Delegation, ...] = ()
    approvals: tuple[Approval, ...] = ()
    cost: Cost
    error: Failure | None = None
    metadata: dict[str, JsonValue] = {}
    created_at: datetime
    finished_at: datetime | None = None

    @property
    def pending(self) -> list[Approval]:
        """The approvals that wait for a person."""
        return [approval for approval in self.approvals if approval.status == "pending"]

    @property
    def tables(self) -> list[Table]:
        """From anywhere inside the results."""
        return [table for each in self.results for table in found_in(each.result, Table)]

    @property
    def series(self) -> list[Series]:
        return [series for each in self.results for series in found_in(each.result, Series)]


class Event(Reply):
    """A step of a request. Which of the optional fields it has depends on its `type`."""

    type: str
    seq: int | None = None
    """None for an `answer_delta`, which is only a preview."""
    request_id: str
    at: datetime
    path: tuple[str, ...] = ()
    text: str | None = None
    offset: int | None = None
    specialist: str | None = None
    question: str | None = None
    status: str | None = None
    tool: str | None = None
    arguments: dict[str, JsonValue] | None = None
    result: JsonValue = None
    error: str | None = None
    done: int | None = None
    total: int | None = None
    usage: Usage | None = None
    approval: Approval | None = None
    request: Request | None = None


class Feedback(Reply):
    request_id: str
    caller: str
    right: bool
    specialist: str | None = None
    comment: str | None = None
    at: datetime


class SpecialistProfile(Reply):
    name: str
    description: str
    kind: str
    risk: Risk
    examples: tuple[str, ...] = ()


class Schedule(Reply):
    id: str
    text: str
    cron: str
    timezone: str
    owner: str
    status: str
    problem: str | None = None
    next_run_at: datetime | None = None
    last_run_at: datetime | None = None
    last_request_id: str | None = None
