"""When a cron expression falls due."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

from croniter import CroniterError, croniter

from intake_desk import Text
from intake_desk_service.domain.refusal import Invalid

FORM = Text(
    'Write minute, hour, day, month and weekday: "0 9 * * MON" is every Monday at 9.',
    es='Escribe minuto, hora, día, mes y día de la semana: "0 9 * * MON" es cada lunes a las 9.',
)
SAMPLED_TICKS = 130
"""Enough to pass through every second or minute that an expression lists."""

# Each replica would draw another random time.
_RANDOM = re.compile(r"(?<![a-z])[rh](?![a-z])", re.I)


@dataclass(frozen=True)
class Cron:
    expression: str
    timezone: str

    def check(self, now: datetime, least_seconds: float) -> None:
        if _RANDOM.search(self.expression) or not self._is_valid():
            raise Invalid(
                f'cron: "{self.expression}" is not a cron expression. {FORM.en}',
                es=f'"{self.expression}" no es una expresión cron. {FORM.es}',
            )
        ticks = list(islice(self._ticks_after(now), SAMPLED_TICKS if len(self.expression.split()) > 5 else 2))
        if not ticks:
            raise Invalid(
                f'cron: "{self.expression}" never falls due. {FORM.en}',
                es=f'"{self.expression}" no llega a cumplirse nunca. {FORM.es}',
            )
        if any(later - earlier < timedelta(seconds=least_seconds) for earlier, later in pairwise(ticks)):
            raise Invalid(
                f'cron: "{self.expression}" repeats within {least_seconds:g} s, which is the limit. {FORM.en}',
                es=f'"{self.expression}" se repite en menos de {least_seconds:g} s, que es el límite. {FORM.es}',
            )

    def next_after(self, moment: datetime) -> datetime | None:
        return next(self._ticks_after(moment), None)

    def last_before(self, moment: datetime) -> datetime | None:
        try:
            return self._first_of(self._from(moment).get_prev(datetime))
        except CroniterError:
            return None

    def is_repeat(self, tick: datetime) -> bool:
        return self._first_of(tick) != tick.astimezone(UTC)

    def _first_of(self, tick: datetime) -> datetime:
        """When clocks go back, an hour comes twice. As in cron, a time of day in it counts once."""
        fields = self.expression.split()
        hours = "*" if self.expression.lower() == "@hourly" else fields[-4] if len(fields) in (5, 6) else ""
        local = tick.astimezone(UTC).astimezone(ZoneInfo(self.timezone))
        return (local if hours == "*" else local.replace(fold=0)).astimezone(UTC)

    def _ticks_after(self, moment: datetime) -> Iterator[datetime]:
        ticks = self._from(moment)
        try:
            while True:
                if not self.is_repeat(tick := ticks.get_next(datetime)):
                    yield tick.astimezone(UTC)
        except CroniterError:
            return

    def _from(self, moment: datetime) -> croniter:
        return croniter(self.expression, moment.astimezone(ZoneInfo(self.timezone)), second_at_beginning=True)

    def _is_valid(self) -> bool:
        is_short = len(self.expression.split()) <= 6 and self.expression.isascii() and self.expression.isprintable()
        return is_short and bool(croniter.is_valid(self.expression, second_at_beginning=True))
