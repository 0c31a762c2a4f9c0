"""The circuit breaker: after several failures in a row, calls fail at once instead of each waiting to."""

import time

from intake_desk_service.remote.faults import Fault, Refused, Unreached
from intake_desk_service.settings.specialists import BreakerSettings


class Breaker:
    def __init__(self, settings: BreakerSettings) -> None:
        self._settings = settings
        self._failures = 0
        self._last = ""
        self._next_trial = 0.0

    @property
    def problem(self) -> str | None:
        """Why it is open, until a call may be tried again."""
        if self._failures < self._settings.failures or time.monotonic() >= self._next_trial:
            return None
        pause = self._settings.seconds
        return f"It failed {self._failures} times in a row and is left alone for {pause:g} s. {self._last}"

    def admit(self) -> None:
        """Raises `Unreached` while open. After the pause one call goes through, and the rest wait for its outcome."""
        if problem := self.problem:
            raise Unreached(problem)
        self._next_trial = time.monotonic() + self._settings.seconds

    def worked(self) -> None:
        self._failures = 0

    def failed(self, fault: Fault) -> None:
        # A refusal is about one request. Counting it would let one caller's bad questions shut everyone out.
        if isinstance(fault, Refused) and fault.status != 429:
            self.worked()
            return
        self._failures += 1
        self._last = str(fault)
        self._next_trial = time.monotonic() + self._settings.seconds
