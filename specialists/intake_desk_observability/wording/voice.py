"""The pieces that every answer is written with."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import floor, log10
from zoneinfo import ZoneInfo

from intake_desk import Language, Locale, Text
from intake_desk_observability.results.basis import Basis, Finding, Gap

TRACES, LOGS, METRICS = Text("traces", es="trazas"), Text("logs", es="logs"), Text("metrics", es="métricas")
DATA = Text("traces, logs or metrics", es="trazas, logs ni métricas")
_MAX_NAME = 120
_BYTES = (("TiB", 2**40), ("GiB", 2**30), ("MiB", 2**20), ("KiB", 2**10))


@dataclass(frozen=True)
class Voice:
    language: Language
    timezone: str = "UTC"

    def __call__(self, en: str, es: str) -> str:
        return es if self.language == "es" else en

    def number(self, value: float, places: int | None = None) -> str:
        return Locale(self.language).number(value, places)

    def figure(self, value: float, digits: int = 3) -> str:
        """To so many significant digits, but with all those before the point."""
        places = max(0, digits - 1 - floor(log10(abs(value)))) if value else 0
        return self.number(round(value, places) if places else round(value))

    def count(self, value: int, en: str, es: str) -> str:
        """For nouns whose plural adds an s."""
        return f"{self.number(value)} {self(en, es)}{'' if value == 1 else 's'}"

    def requests(self, value: int) -> str:
        return Locale(self.language).count(value, Text("request", es="petición"), Text("requests", es="peticiones"))

    def lines(self, value: int) -> str:
        return Locale(self.language).count(
            value, Text("log line", es="línea de log"), Text("log lines", es="líneas de log")
        )

    def part(self, some: int, of: int) -> str:
        return f"{self.number(some)} {self('of', 'de')} {self.number(of)}"

    def percent(self, share: float, places: int = 0) -> str:
        rounded = round(100 * share, places)
        return (self.number(rounded) if rounded % 1 else self.number(int(rounded))) + self("%", "\u00a0%")

    def duration(self, ms: float) -> str:
        return f"{self.number(ms / 1000, 1)} s" if ms >= 999.5 else f"{self.figure(ms, 2)} ms"

    def quantity(self, value: float, unit: str | None) -> str:
        if unit == "ms":
            return self.duration(value)
        if unit and unit.startswith("bytes") and (scales := [each for each in _BYTES if abs(value) >= each[1]]):
            return f"{self.figure(value / scales[0][1])} {unit.replace('bytes', scales[0][0])}"
        return self.figure(value, 4) + ("" if not unit else unit if unit[0] in "%/" else f" {unit}")

    def listed(self, items: Iterable[str]) -> str:
        return Locale(self.language).listed(items)

    def of(self, service: str | None) -> str:
        return self(f" of {service}", f" de {service}") if service else ""

    def see(self, trace_ids: Sequence[str]) -> str:
        return f" {self('See', 'Ver')} {', '.join(trace_ids)}." if trace_ids else ""

    def more(self, omitted: int) -> list[str]:
        count = self.number(omitted)
        return [self(f"{count} more are not listed.", f"Hay {count} más que no se muestran.")] if omitted else []

    def clock(self, moment: datetime, basis: Basis | None = None) -> str:
        """With its day, unless all that the answer rests on is of that day."""
        local = self._local(moment)
        days = {self._local(each).date() for each in (basis.since, basis.until) if each} if basis else set()
        return f"{local:%H:%M}" if days == {local.date()} else f"{local:%H:%M} ({local:%Y-%m-%d})"

    def between(self, since: datetime, until: datetime, basis: Basis) -> str:
        first, last = self.clock(since, basis), self.clock(until, basis)
        return (
            self(f"at {first}", f"a las {first}")
            if first == last
            else self(f"{first} to {last}", f"de {first} a {last}")
        )

    def period(self, since: datetime | None, until: datetime | None) -> str:
        start, end = (self._local(each) if each else None for each in (since, until))
        zone = (start or end or datetime.now(ZoneInfo(self.timezone))).tzname()
        first, last = (f"{each:%Y-%m-%d %H:%M}" if each else "" for each in (start, end))
        if start and end:
            if first == last:
                return self(f"from {first} {zone}", f"del {first} {zone}")
            if start.date() == end.date():
                day, one, other = f"{start:%Y-%m-%d}", f"{start:%H:%M}", f"{end:%H:%M}"
                return self(f"from {one} to {other} {zone} on {day}", f"del {day}, de {one} a {other} {zone}")
            return self(f"from {first} to {last} {zone}", f"del {first} al {last} {zone}")
        if start:
            return self(f"since {first} {zone}", f"desde el {first} {zone}")
        return self(f"up to {last} {zone}", f"hasta el {last} {zone}") if end else self("with no times", "sin fechas")

    def answer(self, finding: Finding, lines: Sequence[str], what: Text = TRACES, *, instead: bool = False) -> str:
        """The lines, between any warning and what they rest on. With `instead`, they are of another period."""
        basis = finding.basis
        unread = [self(basis.unread_attachment.en, basis.unread_attachment.es)] if basis.unread_attachment else []
        held = [
            *([self.count(basis.trace_count, "trace", "traza")] if basis.trace_count else []),
            *([self.lines(basis.log_lines)] if basis.log_lines else []),
            *(
                [self(f"{self.number(n)} metric series", self.count(n, "", "serie") + " de métricas")]
                if (n := basis.metric_series)
                else []
            ),
        ]
        period = self.period(basis.since, basis.until)
        if not held or (basis.empty_window and not instead):
            elsewhere = self(f" The data is {period}.", f" Los datos son {period}.") if held else ""
            return "\n".join([*unread, self.nothing(finding, what) + elsewhere, *self.gaps(basis.gaps)])
        if basis.empty_window:
            shows = self(f"The data is {period}, and shows this:", f"Los datos son {period}, y muestran esto:")
            lines = [f"{self.nothing(finding, what)} {shows}", *lines]
        rests = f"{self.listed(held)} {period}{self._filters(basis)}"
        footing = [
            self(f"Based on {rests}.", f"Me baso en {rests}."),
            *self.repairs(basis.skewed_calls, basis.missing_parents),
        ]
        return "\n".join([*unread, *lines, " ".join(footing), *self.gaps(basis.gaps)])

    def nothing(self, finding: Finding, what: Text) -> str:
        window = finding.basis.empty_window
        when = f" {self.period(window.since, window.until)}" if window else ""
        lacking = f"{what[self.language]}{self.of(finding.service)}{when}{self._filters(finding.basis)}"
        return self(f"There are no {lacking}.", f"No hay {lacking}.")

    def repairs(self, skewed_calls: int, missing_parents: int) -> list[str]:
        notes = []
        if skewed_calls:
            calls = self.count(skewed_calls, "call", "llamada")
            notes.append(self(f"Clock skew was corrected in {calls}.", f"Corregí el desfase de reloj en {calls}."))
        if missing_parents:
            spans = self.count(missing_parents, "span", "span")
            notes.append(self(f"The parent of {spans} is missing.", f"Falta el padre de {spans}."))
        return notes

    def gaps(self, gaps: Iterable[Gap]) -> list[str]:
        return list(dict.fromkeys(self(f"Note: {gap.en}", f"Aviso: {gap.es}") for gap in gaps))

    def _filters(self, basis: Basis) -> str:
        return f", {self('with', 'con')} {self.listed(basis.where)}" if basis.where else ""

    def _local(self, moment: datetime) -> datetime:
        return moment.astimezone(ZoneInfo(self.timezone))


def voice_for(finding: Finding, language: Language) -> Voice:
    return Voice(language, finding.basis.timezone)


def step(service: str, operation: str, within: str | None = None) -> str:
    """An operation, with its service unless that goes without saying."""
    operation = " ".join(operation.split())[:_MAX_NAME] or "?"
    return operation if service in ("", within) else f"{operation} ({service})"
