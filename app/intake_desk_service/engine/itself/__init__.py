"""The desk as a specialist on itself. Only the supervisor sees it."""

from collections.abc import Callable

from intake_desk import Specialist
from intake_desk_service.domain.profile import Profile
from intake_desk_service.engine.agents.python_specialist import PythonSpecialist
from intake_desk_service.engine.desk import Desk
from intake_desk_service.engine.itself.tools import TOOLS
from intake_desk_service.engine.tools.toolbox import Toolbox
from intake_desk_service.settings import Settings
from intake_desk_service.settings.specialists import CommonSettings

DESCRIPTION = "This desk itself: what it can do, what waits for approval, what requests have cost, and cancelling one."


def open_itself(settings: Settings, desk: Callable[[], Desk]) -> PythonSpecialist:
    """`desk` is called only once a request runs, because the desk is made of this specialist too."""
    name = "this_desk" if "desk" in settings.specialists else "desk"
    # Its one write only stops the caller's own request, which `POST /requests/{id}/cancel` does with no approval.
    box = Toolbox({tool.name: tool for tool in TOOLS}, "never", settings.limits.tool_seconds, resources=desk)
    return PythonSpecialist(CommonSettings(), Profile.of(Specialist(name, DESCRIPTION, TOOLS)), box)
