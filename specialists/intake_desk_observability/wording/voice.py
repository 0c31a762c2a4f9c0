"""The pieces that every answer is written with."""

from dataclasses import dataclass
from datetime import datetime

from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from intake_desk import Language
from intake_desk_observability.scope import Finding, Gap, Window

_MAX_NAME = 120


@dataclass(frozen=True)
class Voice:
    language: Language

    def __call__(self, en: str, es: str) -> str:
        return es if self.language == "es" else en

    def number(self, value: int) -> str:
        return format_decimal(value, locale=self.language)

    def count(self, value: int, en: str, es: str) -> str:
        """For nouns whose plural adds an s."""
        return f"{self.number(value)} {self(en, es)}{'' if value == 1 else 's'}"

    def percent(self, share: float) -> str:
        return format_percent(share, locale=self.language)

    def listed(self, items: list[str]) -> str:
        return format_list(items, locale=self.language)

    def period(self, since: datetime | None, until: datetime | None) -> str:
        if since and until:
            first, last = _minute(since), _minute(until)
            if first == last:
                return self(f"from {first} UTC", f"del {first} UTC")
            if since.date() == until.date():
                day, start, end = f"{since:%Y-%m-%d}", f"{since:%H:%M}", f"{until:%H:%M}"
                return self(f"from {start} to {end} UTC on {day}", f"del {day}, de {start} a {end} UTC")
            return self(f"from {first} to {last} UTC", f"del {first} al {last} UTC")
        if since:
            return self(f"since {_minute(since)} UTC", f"desde el {_minute(since)} UTC")
        if until:
            return self(f"up to {_minute(until)} UTC", f"hasta el {_minute(until)} UTC")
        return self("with no times", "sin fechas")

    def answer(self, finding: Finding, lines: list[str]) -> str:
        """The lines, between any warning and what they rest on."""
        basis = finding.basis
        unread = [self(basis.unread_attachment.en, basis.unread_attachment.es)] if basis.unread_attachment else []
        if not basis.trace_count:
            return "\n".join([*unread, self._none(finding.service, basis.empty_window), *self.gaps(basis.gaps)])
        period = self.period(basis.since, basis.until)
        if basis.empty_window:
            instead = self(f"The data is {period}, and shows this:", f"Los datos son {period}, y muestran esto:")
            lines = [f"{self._none(finding.service, basis.empty_window)} {instead}", *lines]
        traces = self.count(basis.trace_count, "trace", "traza")
        repairs = self.repairs(basis.skewed_calls, basis.missing_parents)
        footing = [self(f"Based on {traces} {period}.", f"Me baso en {traces} {period}."), *repairs]
        return "\n".join([*unread, *lines, " ".join(footing), *self.gaps(basis.gaps)])

    def repairs(self, skewed_calls: int, missing_parents: int) -> list[str]:
        notes = []
        if skewed_calls:
            calls = self.count(skewed_calls, "call", "llamada")
            notes.append(self(f"Clock skew was corrected in {calls}.", f"Corregí el desfase de reloj en {calls}."))
        if missing_parents:
            spans = self.count(missing_parents, "span", "span")
            notes.append(self(f"The parent of {spans} is missing.", f"Falta el padre de {spans}."))
        return notes

    def gaps(self, gaps: list[Gap]) -> list[str]:
        return [self(f"Note: {gap.en}", f"Aviso: {gap.es}") for gap in gaps]

    def _none(self, service: str | None, window: Window | None) -> str:
        of = self(f" of {service}", f" de {service}") if service else ""
        when = f" {self.period(window.since, window.until)}" if window else ""
        return self(f"There are no traces{of}{when}.", f"No hay trazas{of}{when}.")


def duration(ms: float) -> str:
    """With a point in both languages, as tracing tools show it."""
    if ms >= 999.5:
        return f"{ms / 1000:.1f} s"
    return f"{ms:.0f} ms" if ms >= 10 else f"{ms:.2g} ms"


def step(service: str, operation: str, within: str | None = None) -> str:
    """An operation, with its service unless that goes without saying."""
    operation = " ".join(operation.split())[:_MAX_NAME] or "?"
    return operation if service in ("", within) else f"{operation} ({service})"


def _minute(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M}"
