"""The ways in which a branch of a run stops short of its result."""

import asyncio
from datetime import datetime

from intake_desk import Language, Text
from intake_desk_service.domain.request import Failure


class Parked(Exception):
    """The branch cannot go on until someone decides. When every branch has said so the run ends, and holds nothing."""

    def __init__(self, until: datetime | None = None) -> None:
        self.until = until
        """When to look again even if nobody has."""


class Halt(Exception):
    """The agent must stop."""

    def __init__(self, code: str, message: str | Text) -> None:
        self.code = code
        self.message = message

    def failure(self, language: Language) -> Failure:
        return Failure(
            code=self.code, message=self.message if isinstance(self.message, str) else self.message[language]
        )

    @property
    def lacks_a_model_call(self) -> bool:
        """The next model call could not be made or paid for. All earlier work stands."""
        return self.code in ("budget_exceeded", "model_unavailable", "step_limit")


class Superseded(Exception):
    """Another execution has taken the request over."""


def is_cancellation(error: BaseException) -> bool:
    """False for a `CancelledError` that code leaked by awaiting something cancelled: that is a plain fault."""
    task = asyncio.current_task()
    return isinstance(error, asyncio.CancelledError) and task is not None and task.cancelling() > 0
