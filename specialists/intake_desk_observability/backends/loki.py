"""Loki, as a source of log lines."""

from collections.abc import Collection, Sequence
from datetime import datetime

from intake_desk_observability.analysis.logs import stem
from intake_desk_observability.backends.apis import names_in
from intake_desk_observability.backends.backend import Need, parsed
from intake_desk_observability.backends.link import Link, Session
from intake_desk_observability.backends.matchers import any_of, literal, quoted
from intake_desk_observability.reading import Reader
from intake_desk_observability.records import LogLine, Records, Signal
from intake_desk_observability.services import SERVICE_LABELS
from intake_desk_observability.settings import LokiSettings
from intake_desk_observability.times import instant, nanoseconds

_PAGE = 5000
"""Loki's default max_entries_limit_per_query."""
_ALARMING = quoted("(?i)err|fatal|panic|crit|warn|exception|fail")


class Loki:
    signal: Signal = "logs"

    def __init__(self, settings: LokiSettings, reader: Reader) -> None:
        self.link = Link("Loki", settings)
        self._most = settings.max_lines
        self._reader = reader

    async def services(self, since: datetime, until: datetime) -> Sequence[str]:
        async with self.link.session() as session:
            label = await _service_label(session, since, until)
            return await _listed(session, f"label/{label}/values", since, until) if label else []

    async def fetch(self, services: Collection[str] | None, since: datetime, until: datetime, need: Need) -> Records:
        """The newest lines, and if they are not all, older ones that look like failures."""
        async with self.link.session() as session:
            label = await _service_label(session, since, until)
            if not label or services == set():
                return Records()
            query = f"{{{label}=~{quoted(any_of(services) if services else '.+')}}}"
            if need.text:
                query += f" |~ {quoted('(?i)' + _loosely(stem(need.text)))}"
            start, end = nanoseconds(since), nanoseconds(until)
            if need.trace_id:
                # OTLP puts the id in a line's metadata, and others in its text.
                marked, _ = await self._read(session, f"{query} | trace_id={quoted(need.trace_id)}", start, end)
                lines, whole = (
                    (marked, True)
                    if marked
                    else await self._read(session, f"{query} |= {quoted(need.trace_id)}", start, end)
                )
            else:
                lines, whole = await self._read(session, query, start, end)
            if not whole:
                oldest = min(line.time for line in lines)
                since_then = f"{instant(oldest):%Y-%m-%d %H:%M:%S} UTC"
                session.note(
                    f"has more than max_lines ({self._most}), so counts are complete only since {since_then}",
                    f"tiene más de max_lines ({self._most}), así que solo se cuenta todo desde {since_then}",
                )
                if need.failed or need.over_time:
                    lines += (await self._read(session, f"{query} |~ {_ALARMING}", start, oldest))[0]
            return Records(logs=lines, gaps=session.gaps)

    async def _read(self, session: Session, query: str, start: int, end: int) -> tuple[list[LogLine], bool]:
        """Newest first, a page at a time. Also whether that was all."""
        lines: list[LogLine] = []
        while start < end:
            limit = min(_PAGE, self._most - len(lines))
            asked: dict[str, str | int] = {"query": query, "start": start, "end": end, "limit": limit}
            reply = await session.get("loki/api/v1/query_range", {**asked, "direction": "backward"})
            page = (await parsed(reply, self.link, self._reader)).logs
            if len(page) < limit:
                return [*lines, *page], True
            # The page may have ended among lines of one instant, so those are left to the next.
            oldest = min(line.time for line in page)
            newer = [line for line in page if line.time > oldest]
            if not newer or len(lines) + len(page) >= self._most:
                return [*lines, *page], False
            lines += newer
            end = oldest + 1
        return lines, True


async def _service_label(session: Session, since: datetime, until: datetime) -> str | None:
    labels = await _listed(session, "labels", since, until)
    label = next((each for each in SERVICE_LABELS if each in labels), None)
    if labels and not label:
        known = ", ".join(SERVICE_LABELS)
        session.note(f"has no label that names a service ({known})", f"no tiene etiqueta de servicio ({known})")
    return label


async def _listed(session: Session, path: str, since: datetime, until: datetime) -> list[str]:
    reply = await session.json(f"loki/api/v1/{path}", {"start": nanoseconds(since), "end": nanoseconds(until)})
    return names_in(reply.get("data") or []) if reply["status"] == "success" else []


def _loosely(text: str) -> str:
    """A pattern for the text with any accents, and with the escapes that it has inside a JSON line."""
    accented = {"a": "aáà", "e": "eéè", "i": "ií", "o": "oóò", "u": "uúü", "n": "nñ"}
    forms = {letter: rf"(?:[{each}]|\\u00[c-f].)" for letter, each in accented.items()} | {'"': r'\\?"'}
    return "".join(forms.get(character) or literal(character) for character in text)
