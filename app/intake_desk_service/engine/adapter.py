"""The one interface between the engine and a kind of specialist: python, desk, mcp, http or a2a."""

from collections.abc import Sequence
from typing import Protocol

from intake_desk import File, Risk
from intake_desk_service.domain.event import Event
from intake_desk_service.domain.finding import Finding
from intake_desk_service.domain.profile import Profile
from intake_desk_service.domain.report import ProducedFile
from intake_desk_service.domain.request import Failure, Intake
from intake_desk_service.engine import messages
from intake_desk_service.engine.runs import keys
from intake_desk_service.engine.runs.errors import Halt, Parked
from intake_desk_service.engine.runs.gate import Gate
from intake_desk_service.engine.runs.journal import Journal, Mark
from intake_desk_service.engine.runs.meter import Meter
from intake_desk_service.engine.tools.toolbox import Arguments, Broken, Toolbox
from intake_desk_service.settings.specialists import CommonSettings

__all__ = [
    "Arguments",
    "Broken",
    "Halt",
    "Journal",
    "Mark",
    "Parked",
    "SpecialistAdapter",
    "Subtask",
    "Toolbox",
    "keys",
    "messages",
]


class Subtask(Protocol):
    """One delegation, as its specialist receives it."""

    id: str
    """Stable across recovery, so it is also an idempotency key."""
    specialist: str
    question: str
    max_risk: Risk
    intake: Intake
    desks: Sequence[str]
    """Those that the request has passed through, ending with this one."""
    journal: Journal
    gate: Gate
    meter: Meter

    @property
    def wakes(self) -> int:
        """Counts the decisions and cancellations that have reached the request."""
        ...

    @property
    def stopped_by(self) -> Failure | None: ...

    @property
    def has_begun_a_write(self) -> bool: ...

    def key(self, step: str) -> str:
        """Where the journal keeps a step of this delegation."""
        ...

    def emit(self, event: Event) -> None: ...

    def step_ahead(self) -> None:
        """Call it before starting a step. It parks a run that is being handed over or cancelled."""

    async def attachments(self) -> list[File]: ...

    async def store_file(self, file: File) -> ProducedFile:
        """Keeps it under its own id, as one that the request produced."""
        ...

    async def work_with(self, profile: Profile, toolbox: Toolbox) -> Finding:
        """Answers with this desk's own model, loop and gate."""
        ...

    async def abandon_calls(self, toolbox: Toolbox) -> Sequence[str]:
        """`SpecialistAdapter.abandon`, after `work_with`."""
        ...


class SpecialistAdapter(Protocol):
    @property
    def settings(self) -> CommonSettings: ...

    @property
    def profile(self) -> Profile: ...

    @property
    def toolbox(self) -> Toolbox | None:
        """Those of its tools that can be called one by one."""
        ...

    async def answer(self, subtask: Subtask) -> Finding:
        """Starts from the top after every pause or crash, and skips what the journal holds.

        Raises `Parked` to wait for a person, and `Halt` to fail.
        """
        ...

    async def abandon(self, subtask: Subtask) -> Sequence[str]:
        """Undoes what a stopped delegation reserved. Returns a sentence for each write that it did or may have done.

        A crash can repeat it.
        """
        ...
