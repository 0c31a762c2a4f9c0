"""What every run of this process works with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from intake_desk import Workers
from intake_desk_service.domain.access import Scope
from intake_desk_service.domain.profile import Profile
from intake_desk_service.engine.adapter import SpecialistAdapter
from intake_desk_service.engine.agents.model_call import Candidate
from intake_desk_service.engine.tools.files import FileStore
from intake_desk_service.models.builtin import BuiltinModel
from intake_desk_service.settings import Settings


@dataclass(frozen=True)
class Components:
    desk_id: str
    settings: Settings
    adapters: Mapping[str, SpecialistAdapter]
    """The configured specialists."""
    itself: SpecialistAdapter
    """Answers questions about the desk. Only the supervisor sees it."""
    models: Mapping[str | None, Sequence[Candidate]]
    """Each agent's models in order, by specialist; None is the supervisor."""
    builtin: BuiltinModel
    file_store: FileStore
    workers: Workers

    @property
    def roster(self) -> list[Profile]:
        return [adapter.profile for adapter in (*self.adapters.values(), self.itself)]

    def adapter(self, specialist: str) -> SpecialistAdapter | None:
        return self.itself if specialist == self.itself.profile.name else self.adapters.get(specialist)

    def offered(self, scope: Scope) -> list[Profile]:
        """The configured specialists that a caller may use, each without the tools that are too risky for them."""
        profiles = (adapter.profile for name, adapter in self.adapters.items() if scope.allows(name))
        return [profile.up_to(scope.max_risk) for profile in profiles if profile.lowest_risk <= scope.max_risk]
