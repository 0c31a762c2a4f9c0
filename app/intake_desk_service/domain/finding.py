"""How an agent and a delegation end."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from intake_desk_service.domain.briefing import Briefing
from intake_desk_service.domain.conversation import Value
from intake_desk_service.domain.report import Unhandled
from intake_desk_service.domain.request import Failure

FindingStatus = Literal["completed", "needs_input", "declined", "failed", "cancelled", "uncertain"]


class Finding(BaseModel, frozen=True):
    """How a delegation ended. Checkpointed as JSON: only add fields."""

    specialist: str
    status: FindingStatus
    answer: str
    evidence: tuple[str, ...] = ()
    """The tool results behind the answer. They check its figures and never reach the supervisor."""
    question: str = ""
    delegation_id: str | None = None
    notices: tuple[str, ...] = ()
    """Sentences about writes that a model might leave out. They always reach the caller."""
    unhandled: tuple[Unhandled, ...] = ()
    fruitless: bool = False
    """It ran to its end, but each of its calls was refused or turned down."""
    turned_down: bool = False
    wrote: bool = False
    values: tuple[Value, ...] = ()
    briefing: Briefing | None = None
    error: Failure | None = None
    continuation: str | None = None

    @property
    def answered(self) -> bool:
        """Whether any of what it was asked was done."""
        return self.status == "completed" and not self.fruitless


@dataclass(frozen=True)
class Ending:
    """How an agent's model ended its work."""

    status: Literal["completed", "needs_input", "declined"]
    text: str = ""
    unhandled: tuple[Unhandled, ...] = ()
    briefing: Briefing | None = None
