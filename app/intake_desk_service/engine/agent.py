"""One agent of a run, the supervisor or a specialist, with all that its steps need."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from intake_desk import Language, Name, Risk
from intake_desk_service.domain.briefing import Briefing
from intake_desk_service.domain.conversation import Turn
from intake_desk_service.engine.components import Components
from intake_desk_service.engine.runs.gate import Gate
from intake_desk_service.engine.runs.journal import Place
from intake_desk_service.engine.runs.run import Run
from intake_desk_service.engine.tools.files import CallerFiles
from intake_desk_service.engine.tools.host import Call, DeskHost
from intake_desk_service.models.protocol import Situation


@dataclass(frozen=True)
class Agent:
    components: Components
    run: Run
    place: Place
    max_risk: Risk

    @property
    def language(self) -> Language:
        return self.run.intake.language

    @property
    def gate(self) -> Gate:
        return Gate(self.run, self.place, self.components.settings.approvals)

    @property
    def files(self) -> CallerFiles:
        intake = self.run.intake
        return CallerFiles(self.components.file_store, intake.principal.id, intake.attachments)

    def situation(self, question: str, thread: Sequence[Turn], briefing: Briefing | None = None) -> Situation:
        intake = self.run.intake
        return Situation(
            question=question,
            language=intake.language,
            attachments=intake.attachments,
            thread=thread,
            roster=self.components.roster,
            specialist=self.place.specialist,
            names=self._names,
            head=self.files.head,
            timezone=intake.timezone,
            now=intake.created_at,
            briefing=briefing,
        )

    async def _names(self, specialist: str, text: str) -> Sequence[Name]:
        intake, adapter = self.run.intake, self.components.adapters.get(specialist)
        if adapter is None or not intake.principal.scope.allows(specialist) or (box := adapter.toolbox) is None:
            return ()
        host = DeskHost(self.components, replace(Call.of(intake, "names"), text=text))
        return await box.known_names(host.context(box))
