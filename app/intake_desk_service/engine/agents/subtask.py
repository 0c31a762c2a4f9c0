"""The engine's side of `adapter.Subtask`."""

from collections.abc import Sequence

from pydantic import BaseModel

from intake_desk import File, Risk, ToolError
from intake_desk_service.domain.briefing import Briefing
from intake_desk_service.domain.conversation import Turn
from intake_desk_service.domain.event import Event
from intake_desk_service.domain.finding import Finding
from intake_desk_service.domain.profile import Profile
from intake_desk_service.domain.report import ProducedFile
from intake_desk_service.domain.request import Failure
from intake_desk_service.engine.agent import Agent
from intake_desk_service.engine.agents.specialist import work
from intake_desk_service.engine.components import Components
from intake_desk_service.engine.runs import keys
from intake_desk_service.engine.runs.errors import Halt
from intake_desk_service.engine.runs.journal import Place
from intake_desk_service.engine.runs.meter import Meter
from intake_desk_service.engine.runs.run import Run
from intake_desk_service.engine.tools.tool_call import abandon_calls
from intake_desk_service.engine.tools.toolbox import Toolbox


class Assignment(BaseModel, frozen=True):
    specialist: str
    question: str
    max_risk: Risk
    why: str | None = None
    briefing: Briefing | None = None


class RunningSubtask:
    def __init__(
        self,
        components: Components,
        run: Run,
        key: str,
        assignment: Assignment,
        siblings: int = 1,
        thread: Sequence[Turn] = (),
    ) -> None:
        """`thread` is only for a request that names its specialist, which then stands in for the supervisor."""
        self.id = keys.delegation_id(run.intake.id, key)
        self.specialist = assignment.specialist
        self.question = assignment.question
        self.max_risk = assignment.max_risk
        self.intake = run.intake
        self.desks: Sequence[str] = (*run.intake.origin.desks, components.desk_id)
        self.journal = run.journal
        self.agent = Agent(components, run, Place(key, self.specialist, self.id), self.max_risk)
        self.gate = self.agent.gate
        self.meter = Meter(run, self.agent.place, components.settings.budgets.daily(run.intake.principal), siblings)
        self._briefing = assignment.briefing
        self._thread = thread

    @property
    def wakes(self) -> int:
        return self.agent.run.branches.signals.wakes

    @property
    def stopped_by(self) -> Failure | None:
        return self.journal.recall(self.agent.place.key + keys.STOPPED, Failure)

    @property
    def has_begun_a_write(self) -> bool:
        return bool(self.journal.marked(self.agent.place.key, keys.INTENT))

    def key(self, step: str) -> str:
        return keys.inside(self.agent.place.key, step)

    def emit(self, event: Event) -> None:
        self.journal.emit(event, self.agent.place)

    def step_ahead(self) -> None:
        self.agent.run.branches.step_ahead()

    async def attachments(self) -> list[File]:
        try:
            return [await self.agent.files.read(attachment.id) for attachment in self.intake.attachments]
        except ToolError as error:
            raise Halt("unavailable", error.text) from None

    async def store_file(self, file: File) -> ProducedFile:
        return await self.agent.components.file_store.add(file, self.intake.principal.id, self.intake.id)

    async def work_with(self, profile: Profile, toolbox: Toolbox) -> Finding:
        situation = self.agent.situation(self.question, self._thread, self._briefing)
        return await work(self.agent, situation, profile, toolbox)

    async def abandon_calls(self, toolbox: Toolbox) -> Sequence[str]:
        return await abandon_calls(self.agent, toolbox)
