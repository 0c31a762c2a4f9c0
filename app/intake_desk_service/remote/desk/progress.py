"""What the journal keeps of a delegation to another desk. Checkpointed as JSON: only add fields."""

from pydantic import BaseModel, JsonValue

from intake_desk import Risk
from intake_desk_service.domain.approval import Approval
from intake_desk_service.domain.budget import Budget
from intake_desk_service.domain.report import Unhandled
from intake_desk_service.domain.usage import NOTHING, Usage


class Order(BaseModel, frozen=True):
    """Fixed before it is first sent, because an idempotency key is honoured only with the same body."""

    body: dict[str, JsonValue]
    specialist: str | None
    budget: Budget
    risk: Risk
    carried: bool = False
    """Its files came with an earlier turn."""


class Mirror(BaseModel):
    """One of the remote's open approvals."""

    remote: Approval
    key: str
    refusals: list[str] = []
    """Why the remote refused each decision taken here so far. Each one raises the approval again."""
    delivered: bool = False


class Progress(BaseModel):
    may_have_arrived: bool = False
    remote_id: str | None = None
    cursor: int = 0
    """The last of its events that was taken."""
    by_model: dict[str, Usage] = {}
    """What its events have told."""
    reported: Usage = NOTHING
    """Its total when last asked, which also has what no event tells, such as its own remotes' cost."""
    mirrors: list[Mirror] = []
    writing: list[str] = []
    """Its calls above `read` that have no result yet."""
    written: list[str] = []
    """The tools above `read` that it has run."""
    succeeded: bool = False
    """Whether any of its calls gave a result."""
    errors: list[str] = []
    """What its other calls gave."""
    turned_down: bool = False
    notices: list[str] = []
    """What must reach the caller about its writes."""
    lost_files: list[Unhandled] = []
    """Those that it produced and could not hand over."""
    remarks: list[str] = []
    """Added to its answer."""
