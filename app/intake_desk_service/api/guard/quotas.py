"""How many calls and open streams each caller may have on this replica."""

import math
import time
from collections import Counter
from collections.abc import Callable

from intake_desk_service.domain.refusal import TooMany, Unavailable

MINUTE = 60
STREAM_RETRY_SECONDS = 5


class Rate:
    """A caller may spend a minute's calls at once, and earns them back evenly."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._spent: dict[str, tuple[float, float]] = {}
        """By caller: the calls not yet earned back, and when that was so."""
        self._tidied_at = clock()

    def count(self, caller: str) -> None:
        now = self._clock()
        if now - self._tidied_at > MINUTE:
            self._spent = {name: spent for name, spent in self._spent.items() if now - spent[1] < MINUTE}
            self._tidied_at = now
        calls, at = self._spent.get(caller, (0, now))
        calls = max(0, calls - (now - at) * self._per_minute / MINUTE) + 1
        if calls > self._per_minute:
            raise TooMany(
                f"{caller} is over {self._per_minute} calls a minute. Wait for Retry-After.",
                retry_after=math.ceil((calls - self._per_minute) * MINUTE / self._per_minute),
            )
        self._spent[caller] = calls, now


class Streams:
    def __init__(self, in_all: int, per_caller: int) -> None:
        self._in_all, self._per_caller = in_all, per_caller
        self._open: Counter[str] = Counter()
        self._total = 0

    def open(self, caller: str) -> None:
        if self._open[caller] >= self._per_caller:
            raise TooMany(f"{caller} has {self._per_caller} streams open. Close one.", STREAM_RETRY_SECONDS)
        if self._total >= self._in_all:
            raise Unavailable(
                f"This replica has {self._in_all} streams open. Try again shortly, or poll.", STREAM_RETRY_SECONDS
            )
        self._open[caller] += 1
        self._total += 1

    def close(self, caller: str) -> None:
        self._total -= 1
        self._open[caller] -= 1
        if not self._open[caller]:
            del self._open[caller]
