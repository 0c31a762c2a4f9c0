"""A specialist as the engine sees it, wherever it runs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from intake_desk import Name, Risk
from intake_desk_service.domain.access import Scope
from intake_desk_service.domain.answer import Finding
from intake_desk_service.domain.conversation import Turn
from intake_desk_service.domain.profile import Profile
from intake_desk_service.engine.agents.model_call import Candidate
from intake_desk_service.engine.runs.run import Place, Run
from intake_desk_service.engine.tools.files import FileStore
from intake_desk_service.engine.tools.toolbox import Toolbox
from intake_desk_service.models.builtin import BuiltinModel
from intake_desk_service.settings import Settings
from intake_desk_service.settings.specialists import CommonSettings


@dataclass(frozen=True)
class Subtask:
    """One delegation, as its specialist receives it."""

    components: "Components"
    run: Run
    place: Place
    question: str
    max_risk: Risk
    thread: Sequence[Turn] = ()
    """Only for a request that names its specialist, which then stands in for the supervisor."""
    siblings: int = 1
    """How many delegations run at once, this one included."""


class SpecialistAdapter(Protocol):
    @property
    def settings(self) -> CommonSettings: ...

    @property
    def profile(self) -> Profile: ...

    @property
    def toolbox(self) -> Toolbox | None:
        """Its tools, if they run in this desk's own loop."""
        ...

    async def answer(self, subtask: Subtask) -> Finding:
        """Starts from the top after every pause or crash, and skips what the run's journal holds.

        Raises `Parked` to wait for a person, and `Halt` to fail.
        """
        ...

    async def abandon(self, subtask: Subtask) -> Sequence[str]:
        """Undoes what a stopped delegation reserved. Returns a sentence for each write that it did or may have done.

        A crash can repeat it.
        """
        ...


@dataclass(frozen=True)
class Components:
    """What every run of this process works with."""

    desk_id: str
    settings: Settings
    adapters: Mapping[str, SpecialistAdapter]
    models: Mapping[str | None, Sequence[Candidate]]
    """Each agent's models in order, by specialist; None is the supervisor."""
    builtin: BuiltinModel
    file_store: FileStore

    @property
    def roster(self) -> list[Profile]:
        return [adapter.profile for adapter in self.adapters.values()]

    def offered(self, scope: Scope) -> list[Profile]:
        """The specialists that a caller may use, each without the tools that are too risky for them."""
        return [
            profile.up_to(scope.max_risk)
            for profile in self.roster
            if scope.allows(profile.name) and profile.lowest_risk <= scope.max_risk
        ]

    async def names(self, run: Run, specialist: str, text: str) -> Sequence[Name]:
        adapter = self.adapters.get(specialist)
        if adapter is None or adapter.toolbox is None or not run.intake.principal.scope.allows(specialist):
            return ()
        context = adapter.toolbox.context_in(run, self.file_store, "names")
        return await adapter.toolbox.known_names(replace(context, text=text))
